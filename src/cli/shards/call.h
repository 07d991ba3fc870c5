/* How a shard's command was called, so that `merge` can take the run up where the shards left it.
 *
 * Only flags that shape the result are recorded, and only those are accepted from a file. So a
 * shard can name inputs, but never an output or a program. */
#ifndef KL_CLI_SHARDS_CALL_H
#define KL_CLI_SHARDS_CALL_H

#include "base/arena.h"
#include "base/json.h"
#include "cli/command.h"

bool kl_is_recorded_flag(const char *name);

/* A new object, for the header's `call`. */
json_t *kl_record_call(const kl_arguments *arguments);
/* Sets "--NAME" in a run's identity for each recorded flag that was given, unless it is a path. */
void kl_identify_flags(const kl_arguments *arguments, json_t *run);

typedef struct {
    const kl_command *command;
    bool operands_are_paths;
    const char *inputs; /* the folder in which to look for inputs first, or NULL */
    kl_arena *arena;    /* keeps the words */
} kl_call_recall;

/* Appends the recorded operands and flags, with each path as it can be found from here. */
bool kl_recall_call(const kl_call_recall *recall, const json_t *call, kl_arguments *arguments,
                    kl_error *error);

/* NULL when the command has no such flag. */
const kl_flag *kl_command_flag(const kl_command *command, const char *name);

#endif
