/* A command of the keylathe program: its help, its flags and the function that runs it. */
#ifndef KL_CLI_COMMAND_H
#define KL_CLI_COMMAND_H

#include <stdint.h>

#include "base/memory.h"

typedef struct {
    const char *name;       /* without dashes; NULL ends a table */
    char letter;            /* the short form, or 0 */
    const char *value_name; /* NULL for no value; a shell completes FILE, DIR and "a|b" */
    const char *help;
} kl_flag;

typedef struct {
    const kl_flag *flag;
    const char *value;
} kl_given_flag;

typedef struct {
    KL_LIST(const char *) operands;
    KL_LIST(kl_given_flag) flags;      /* in the order given */
    const struct kl_shard_set *shards; /* NULL unless `merge` calls the command */
} kl_arguments;

enum {
    KL_MAX_FLAG_TABLES = 12
};

typedef struct kl_command_group kl_command_group;

typedef struct {
    const char *name;
    const char *usage;   /* what follows the name */
    const char *summary; /* one line */
    const char *details; /* lines of at most 80 columns, each ending in a newline */
    const char *example;
    size_t min_operands;
    size_t max_operands;
    const kl_flag *flag_tables[KL_MAX_FLAG_TABLES];
    const char *may_be_empty; /* the flags whose value may be "", between spaces, or NULL */
    bool takes_secrets;       /* a misplaced word may be a key, so messages hide long hex */
    /* False exits with the error's status, after printing its message. */
    bool (*run)(const kl_arguments *arguments, kl_error *error);
    const kl_command_group *group; /* for a command that only hands over to others */
} kl_command;

/* Parses the command's words, answers --help, and runs it. `words[0]` is the command's name, and
 * they end with NULL. */
bool kl_command_run(const kl_command *command, char **words, kl_error *error);

bool kl_flag_given(const kl_arguments *arguments, const char *name);
/* Fails with "--NAME REASON" when a flag of the table, which may be NULL, was given. */
bool kl_refuse_flags(const kl_arguments *arguments, const kl_flag *table, const char *reason,
                     kl_error *error);
/* The last value given, or NULL. */
const char *kl_flag_text(const kl_arguments *arguments, const char *name);
/* These leave `value` alone when the flag was not given. */
bool kl_flag_integer(const kl_arguments *arguments, const char *name, uint64_t lowest,
                     uint64_t highest, uint64_t *value, kl_error *error);
bool kl_flag_positive(const kl_arguments *arguments, const char *name, double *value,
                      kl_error *error);

#endif
