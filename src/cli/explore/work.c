#include "cli/explore/work.h"

#include <stdio.h>

#include "base/stop_signals.h"
#include "cli/shards/executor_flags.h"
#include "cli/shards/work.h"
#include "explore/parts.h"

static bool identify(void *run, json_t *identity, kl_error *error)
{
    json_object_del(identity, "--where"); /* every point is measured, whatever the budget */
    return kl_identify_sweep(run, identity, error);
}

static bool do_whole(void *run, kl_error *error)
{
    return kl_sweep_run_measure(run, (kl_shard_place){1, 1}, error);
}

static bool do_part(void *context, kl_shard_place place, kl_shard_writer *shard, kl_error *error)
{
    kl_sweep_run *run = context;
    if (!kl_sweep_run_measure(run, place, error)) {
        return false;
    }
    if (run->stopped_by != 0) {
        return KL_FAIL(error, KL_SYSTEM_FAILED, "interrupted; the same command resumes");
    }
    kl_write_sweep_part(run, place, shard);
    return true;
}

static bool take_part(void *run, kl_shard_reader *shard, kl_error *error)
{
    return kl_read_sweep_part(run, shard, error);
}

static bool is_sound(void *run, kl_shard_place place)
{
    return kl_sweep_part_is_sound(run, place);
}

static void lose(void *run, kl_shard_place place, const kl_error *cause)
{
    kl_lose_sweep_part(run, place, cause);
}

/* A verdict on a point is for the merge to give. A crash is not one: a scheduler may retry it. */
static bool check_for_crashes(const kl_sweep_run *run, kl_error *error)
{
    for (size_t i = 0; i < run->point_count; i++) {
        if (run->outcomes[i].status == KL_SYSTEM_FAILED) {
            return KL_FAIL(error, KL_SYSTEM_FAILED, "#%zu %s: %s", i + 1,
                           run->sweep->points.items[i].title, run->outcomes[i].reason);
        }
    }
    return true;
}

bool kl_do_sweep_work(const kl_arguments *arguments, kl_sweep_run *run, kl_error *error)
{
    const kl_separate_parts separate = {is_sound, lose, &run->stopped_by};
    const kl_divisible_work work = {
        .command = "explore",
        .piece_count = run->point_count,
        .context = run,
        .identify = identify,
        .do_whole = do_whole,
        .do_part = do_part,
        .take_part = take_part,
        .separate = &separate,
    };
    /* Bad input then shows before anything is submitted, and cached points need no job. */
    if (kl_asks_for_slurm(arguments) && !kl_sweep_run_look_up(run, error)) {
        return false;
    }
    const bool ok = run->stopped_by != 0 || kl_do_work(arguments, &work, error);
    if (kl_is_one_shard(arguments) && run->stopped_by != 0) {
        fprintf(stderr, "keylathe: %s\n", error->message);
        kl_end_by_signal(run->stopped_by);
    }
    return ok && (!kl_is_one_shard(arguments) || check_for_crashes(run, error));
}
