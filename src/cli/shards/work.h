/* The long part of a command: done whole, done in part into a shard file, or taken from shards. */
#ifndef KL_CLI_SHARDS_WORK_H
#define KL_CLI_SHARDS_WORK_H

#include "cli/command.h"
#include "shard/set.h"
#include "shard/writer.h"

/* --shard */
extern const kl_flag kl_shard_flags[];
/* --after, for work that goes in rounds */
extern const kl_flag kl_round_flags[];

typedef struct {
    const char *command;
    uint64_t piece_count; /* shards beyond so many have nothing to do */
    void *context;
    /* Adds what the flags leave open to the run's identity: digests of the inputs, above all. */
    bool (*identify)(void *context, json_t *run, kl_error *error);
    bool (*do_whole)(void *context, kl_error *error);
    /* NULL, unless the work goes in rounds. It comes after take_part on the round before, and
     * before do_part, which adds to that round's payload. */
    bool (*begin_part)(void *context, kl_shard_place place, bool *leaves_more, kl_error *error);
    bool (*do_part)(void *context, kl_shard_place place, kl_shard_writer *shard, kl_error *error);
    /* Called on every shard in order, it leaves the context as do_whole would. */
    kl_shard_visitor *take_part;
} kl_divisible_work;

/* Checks --shard and the flags beside it, so that a mistake shows before synthesis. */
bool kl_check_shard_flags(const kl_arguments *arguments, kl_error *error);

bool kl_do_work(const kl_arguments *arguments, const kl_divisible_work *work, kl_error *error);

/* one_shard.c: the part of that for --shard. */
bool kl_do_one_shard(const kl_arguments *arguments, const kl_divisible_work *work, json_t *run,
                     kl_error *error);

/* Whether the command is over after kl_do_work(), and must give no result. */
static inline bool kl_is_one_shard(const kl_arguments *arguments)
{
    return kl_flag_given(arguments, "shard");
}

#endif
