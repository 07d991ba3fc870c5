/* Declared in table.h. */
#include <strings.h>

#include "logic/numbers/table.h"

bool kl_radix_parse(const char *text, kl_radix *radix, kl_error *error)
{
    static const struct {
        const char *name;
        kl_radix radix;
    } names[] = {{"hex", KL_RADIX_HEX},         {"hexadecimal", KL_RADIX_HEX},
                 {"16", KL_RADIX_HEX},          {"dec", KL_RADIX_DECIMAL},
                 {"decimal", KL_RADIX_DECIMAL}, {"10", KL_RADIX_DECIMAL}};
    *radix = KL_RADIX_UNKNOWN;
    for (size_t i = 0; text && i < KL_COUNT(names); i++) {
        if (strcasecmp(text, names[i].name) == 0) {
            *radix = names[i].radix;
        }
    }
    return !text || *radix ||
           KL_FAIL(error, KL_BAD_INPUT, "the radix is hex or dec, not '%s'", text);
}
