/* A command whose first word names one of several, each with its own flags and help. */
#ifndef KL_CLI_COMMAND_GROUP_H
#define KL_CLI_COMMAND_GROUP_H

#include "cli/command.h"

struct kl_command_group {
    const char *noun;    /* for that word, such as "kind" */
    const char *request; /* when it is missing, such as "say what to optimise" */
    /* Each is named "COMMAND WORD". The list ends with NULL. */
    const kl_command *const *members;
};

/* The word that chooses a command: its name, or the end of a member's. */
const char *kl_word_of(const kl_command *command);

/* As kl_command_run(), for a command that has a group. */
bool kl_command_group_run(const kl_command *command, int word_count, char **words, kl_error *error);

#endif
