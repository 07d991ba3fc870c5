/* Splits an unfinished command line as a shell would, but expands nothing. */
#ifndef KL_CLI_COMPLETION_SHELL_WORDS_H
#define KL_CLI_COMPLETION_SHELL_WORDS_H

#include "base/arena.h"

typedef KL_LIST(const char *) kl_shell_words;

/* The last word is the one at the end of the line, and may be empty. Free the list's items. */
kl_shell_words kl_split_shell_words(const char *line, kl_arena *arena);

#endif
