#include "logic/sbox/comment_lines.h"

#include <string.h>

void kl_add_comment_lines(kl_text *text, const char *comment)
{
    while (comment && *comment) {
        const size_t length = strcspn(comment, "\r\n");
        kl_text_printf(text, "# %.*s\n", (int)length, comment);
        comment += length + (comment[length] != '\0');
    }
}
