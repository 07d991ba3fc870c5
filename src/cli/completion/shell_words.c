#include "cli/completion/shell_words.h"

#include <string.h>

#include "base/text.h"

static const char *skip_blanks(const char *at)
{
    while (*at == ' ' || *at == '\t' || *at == '\n' || kl_starts_with(at, "\\\n")) {
        at++;
    }
    return at;
}

/* Returns where the word ends. */
static const char *read_word(const char *at, kl_text *word)
{
    char quote = 0;
    for (; *at && (quote || skip_blanks(at) == at); at++) {
        if (*at == quote) {
            quote = 0;
        } else if (!quote && (*at == '\'' || *at == '"')) {
            quote = *at;
        } else {
            at += *at == '\\' && quote != '\'' && at[1];
            kl_text_append(word, at, 1);
        }
    }
    return at;
}

kl_shell_words kl_split_shell_words(const char *line, kl_arena *arena)
{
    kl_shell_words words = {0};
    do {
        kl_text word = {0};
        line = read_word(skip_blanks(line), &word);
        KL_PUSH(words, kl_arena_string(arena, kl_text_string(&word)));
        kl_text_free(&word);
    } while (*line);
    return words;
}
