#include "base/name_list.h"

#include <string.h>

bool kl_name_is_among(const char *name, const char *const *names)
{
    while (*names && strcmp(*names, name) != 0) {
        names++;
    }
    return *names != NULL;
}

bool kl_name_is_listed(const char *name, const char *list)
{
    for (const char *item = list; *item; item += strspn(item, ", ")) {
        const size_t length = strcspn(item, ", ");
        if (length == strlen(name) && strncmp(item, name, length) == 0) {
            return true;
        }
        item += length;
    }
    return false;
}
