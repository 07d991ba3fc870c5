#include <errno.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>

#include "base/descriptor.h"
#include "base/hex.h"
#include "base/text.h"
#include "cli/command_group.h"
#include "cli/commands.h"
#include "cli/completion/completion.h"

static void print_overview(FILE *stream)
{
    fputs("Keylathe takes a cipher to a verified, measured and assessed implementation.\n\n"
          "Usage: keylathe COMMAND [ARGUMENT...]\n"
          "       keylathe COMMAND --help\n"
          "       keylathe --version\n\n"
          "Commands:\n",
          stream);
    for (const kl_command *const *command = kl_commands; *command; command++) {
        fprintf(stream, "  %-10s %s\n", (*command)->name, (*command)->summary);
    }
    fputs("\nExample:\n  keylathe explore kalyna -o results\n", stream);
}

static bool run_command(int word_count, char **words, kl_error *error)
{
    for (const kl_command *const *command = kl_commands; *command; command++) {
        if (strcmp((*command)->name, words[0]) == 0) {
            return (*command)->group ? kl_command_group_run(*command, word_count, words, error)
                                     : kl_command_run(*command, words, error);
        }
    }
    kl_text names = {0};
    for (const kl_command *const *command = kl_commands; *command; command++) {
        kl_text_add_item(&names, (*command)->name);
    }
    kl_error_set(error, KL_BAD_INPUT, "unknown command '%s'; the commands are %s", words[0],
                 kl_text_string(&names));
    kl_hide_long_hex(error->message); /* the word may be a misplaced --key=HEX */
    kl_text_free(&names);
    return false;
}

static bool run(int word_count, char **words, kl_error *error)
{
    const char *first = words[0];
    if (strcmp(first, "--help") == 0 || strcmp(first, "-h") == 0 || strcmp(first, "help") == 0) {
        print_overview(stdout);
        return true;
    }
    if (strcmp(first, "--version") == 0) {
        puts("keylathe " KL_VERSION);
        return true;
    }
    if (strcmp(first, "--complete") == 0) {
        return kl_complete(error);
    }
    return run_command(word_count, words, error);
}

static void mask_broken_pipes(int how)
{
    sigset_t only;
    sigemptyset(&only);
    sigaddset(&only, SIGPIPE);
    sigprocmask(how, &only, NULL);
}

int main(int argc, char **argv)
{
    kl_reserve_standard_descriptors();
    if (argc < 2) {
        print_overview(stderr);
        return KL_BAD_INPUT;
    }
    /* Let a write past `ulimit -f` fail as on a full disk, with a message. */
    signal(SIGXFSZ, SIG_IGN);
    /* A reader that leaves, such as head, ends us only once the files of -o are written. */
    mask_broken_pipes(SIG_BLOCK);
    kl_error error = {0};
    bool ok = run(argc - 1, argv + 1, &error);
    if ((fflush(stdout) != 0 || ferror(stdout)) && ok) {
        ok = KL_FAIL(&error, KL_SYSTEM_FAILED, "cannot write the output: %s", strerror(errno));
    }
    mask_broken_pipes(SIG_UNBLOCK);
    if (!ok) {
        fprintf(stderr, "keylathe: %s\n", error.message);
        return (int)error.status;
    }
    return KL_OK;
}
