/* Changes to the letters of a string. */
#ifndef KL_BASE_LETTERS_H
#define KL_BASE_LETTERS_H

#include "base/text.h"

void kl_text_add_capitals(kl_text *text, const char *string);
/* Keeps a string on one line, in place. */
void kl_replace_controls(char *string, char stand_in);

#endif
