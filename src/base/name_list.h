/* Whether a name is in a short, fixed list. */
#ifndef KL_BASE_NAME_LIST_H
#define KL_BASE_NAME_LIST_H

#include <stdbool.h>

/* `names` ends with NULL. */
bool kl_name_is_among(const char *name, const char *const *names);

/* `list` has commas or spaces between its names. */
bool kl_name_is_listed(const char *name, const char *list);

#endif
