/* The comment in a circuit's text format. */
#ifndef KL_LOGIC_SBOX_COMMENT_LINES_H
#define KL_LOGIC_SBOX_COMMENT_LINES_H

#include "base/text.h"

/* Adds each line behind a "#". `comment` may be NULL. */
void kl_add_comment_lines(kl_text *text, const char *comment);

#endif
