#ifndef KL_BASE_WRAP_H
#define KL_BASE_WRAP_H

#include "base/text.h"

/* Adds `words` as lines of at most 100 columns, broken at spaces. The first line starts with
 * `first_prefix` and the others with `next_prefix`. */
void kl_text_add_wrapped(kl_text *text, const char *first_prefix, const char *next_prefix,
                         const char *words);

#endif
