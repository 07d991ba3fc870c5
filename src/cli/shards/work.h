/* The long part of a command: done whole, done in part into a shard file, or taken from shards. */
#ifndef KL_CLI_SHARDS_WORK_H
#define KL_CLI_SHARDS_WORK_H

#include "cli/flags/analysis.h"
#include "shard/set.h"
#include "shard/writer.h"

/* --shard, and --executor with its own. */
extern const kl_flag kl_shard_flags[];
/* --after, for work that goes in rounds */
extern const kl_flag kl_round_flags[];

/* For work such as a sweep, whose shards can be taken in any order and more than once, and which
 * has a result even when some are lost. */
typedef struct {
    /* Whether the context has all of the shard's results, and none is a failure. */
    bool (*is_sound)(void *context, kl_shard_place place);
    void (*lose)(void *context, kl_shard_place place, const kl_error *cause);
    int *stopped_by; /* gets the signal that cut the work short */
} kl_separate_parts;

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
    const kl_separate_parts *separate; /* or NULL */
} kl_divisible_work;

/* Checks these and the flags beside them, so that a mistake shows before synthesis. */
bool kl_check_shard_flags(const kl_arguments *arguments, kl_error *error);

/* That and kl_read_analysis_flags(). A shard gets no `output`: it has no result to put there, and
 * must leave one that is there alone. */
bool kl_read_divisible_flags(const kl_arguments *arguments, kl_analysis_settings *analysis,
                             kl_error *error);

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
