#include "base/wrap.h"

#include <string.h>

enum {
    COLUMNS = 100
};

/* How much of `words` goes on a line with this much room. A long word is never broken. */
static size_t line_length(const char *words, size_t room)
{
    size_t length = strcspn(words, " ");
    while (words[length] != '\0') {
        const size_t longer = length + 1 + strcspn(words + length + 1, " ");
        if (longer > room) {
            break;
        }
        length = longer;
    }
    return length;
}

void kl_text_add_wrapped(kl_text *text, const char *first_prefix, const char *next_prefix,
                         const char *words)
{
    const char *prefix = first_prefix;
    do {
        const size_t length = line_length(words, COLUMNS - strlen(prefix));
        kl_text_printf(text, "%s%.*s\n", prefix, (int)length, words);
        words += length + strspn(words + length, " ");
        prefix = next_prefix;
    } while (*words != '\0');
}
