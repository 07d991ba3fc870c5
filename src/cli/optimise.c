/* keylathe optimise: hands over to the optimiser that its first word names. */
#include <stdio.h>
#include <string.h>

#include "base/text.h"
#include "cli/commands.h"

static const char prefix[] = "optimise ";

/* Each is named "optimise WORD", and has its own flags and help. */
static const kl_command *const optimisers[] = {
    &kl_optimise_xor_command,
    &kl_optimise_sbox_command,
    NULL,
};

const kl_command kl_optimise_command = {
    .name = "optimise",
    .summary = "search for a small circuit for a matrix or an S-box",
};

static const char *word_of(const kl_command *optimiser)
{
    return optimiser->name + strlen(prefix);
}

static void print_help(void)
{
    puts("Usage: keylathe optimise KIND FILE [FLAG...]\n"
         "       keylathe optimise KIND --help\n\n"
         "Kinds:");
    for (const kl_command *const *optimiser = optimisers; *optimiser; optimiser++) {
        printf("  %-6s %s\n", word_of(*optimiser), (*optimiser)->summary);
    }
    puts("\nExample:");
    for (const kl_command *const *optimiser = optimisers; *optimiser; optimiser++) {
        printf("  %s\n", (*optimiser)->example);
    }
}

static bool refuse_kind(const char *word, kl_error *error)
{
    kl_text kinds = {0};
    for (const kl_command *const *optimiser = optimisers; *optimiser; optimiser++) {
        kl_text_add_item(&kinds, word_of(*optimiser));
    }
    if (word) {
        kl_error_set(error, KL_BAD_INPUT, "unknown kind '%s'; optimise takes one of %s first", word,
                     kl_text_string(&kinds));
    } else {
        kl_error_set(error, KL_BAD_INPUT, "say what to optimise: one of %s",
                     kl_text_string(&kinds));
    }
    kl_text_free(&kinds);
    return false;
}

bool kl_optimise_run(int word_count, char **words, kl_error *error)
{
    if (word_count < 2) {
        return refuse_kind(NULL, error);
    }
    if (strcmp(words[1], "--help") == 0 || strcmp(words[1], "-h") == 0) {
        print_help();
        return true;
    }
    for (const kl_command *const *optimiser = optimisers; *optimiser; optimiser++) {
        if (strcmp(words[1], word_of(*optimiser)) == 0) {
            return kl_command_run(*optimiser, word_count - 1, words + 1, error);
        }
    }
    return refuse_kind(words[1], error);
}
