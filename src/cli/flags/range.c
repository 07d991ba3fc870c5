#include "cli/flags/range.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

/* Moves `text` past the number. */
static bool read_bound(const char **text, int32_t *bound)
{
    char *end = NULL;
    errno = 0;
    const long long number = strtoll(*text, &end, 10);
    const bool ok = end != *text && errno == 0 && number > INT32_MIN && number < INT32_MAX;
    *bound = ok ? (int32_t)number : 0;
    *text = end;
    return ok;
}

bool kl_read_range_flag(const kl_arguments *arguments, const char *name, bool *given,
                        int32_t *first, int32_t *last, kl_error *error)
{
    const char *text = kl_flag_text(arguments, name);
    if (!text) {
        return true;
    }
    const char *rest = text;
    bool ok = read_bound(&rest, first);
    *last = *first;
    if (ok && *rest == ':') {
        rest++;
        ok = read_bound(&rest, last);
    }
    *given = true;
    return (ok && *rest == '\0' && *first <= *last) ||
           KL_FAIL(error, KL_BAD_INPUT,
                   "--%s needs a first and a last %.*s, such as 10:20, not '%s'", name,
                   (int)strlen(name) - 1, name, text);
}
