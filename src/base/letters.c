#include "base/letters.h"

#include <ctype.h>

void kl_text_add_capitals(kl_text *text, const char *string)
{
    for (; *string; string++) {
        kl_text_printf(text, "%c", toupper((unsigned char)*string));
    }
}

void kl_replace_controls(char *string, char stand_in)
{
    for (; *string; string++) {
        if (iscntrl((unsigned char)*string)) {
            *string = stand_in;
        }
    }
}
