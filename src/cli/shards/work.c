#include "cli/shards/work.h"

#include <stdio.h>
#include <stdlib.h>

#include "cli/shards/call.h"
#include "cli/shards/executor_flags.h"
#include "cli/shards/on_slurm.h"

const kl_flag kl_shard_flags[] = {
    {"shard", 0, "I/N", "do only part I of N, into a file for 'keylathe merge'"},
    {"executor", 0, "local|slurm", "slurm: do the work in shards, as Slurm job arrays"},
    {"shards", 0, "N", "with slurm: how many (default 16; explore: one a point)"},
    {"sbatch", 0, "FLAG", "with slurm: such as partition=short or time=30; repeatable"},
    {"max-running", 0, "N", "with slurm: the most shards at a time (default: no limit)"},
    {"retries", 0, "N", "with slurm: further tries of a shard that fails (default 2)"},
    {"file-wait", 0, "SECONDS", "with slurm: how late shared files may show (default 90)"},
    {0},
};

const kl_flag kl_round_flags[] = {
    {"after", 0, "DIR", "with --shard: go on from the round of shards in this folder"},
    {0},
};

bool kl_check_shard_flags(const kl_arguments *arguments, kl_error *error)
{
    static const kl_flag single_runs[] = {{.name = "replay"}, {.name = "vcd"}, {0}};
    static const kl_flag whole_sets[] = {{.name = "save-traces"}, {0}};
    const char *text = kl_flag_text(arguments, "shard");
    kl_shard_place place;
    if (!kl_check_executor_flags(arguments, error) ||
        (!text && !kl_refuse_flags(arguments, kl_round_flags, "needs --shard I/N", error))) {
        return false;
    }
    return !text ||
           (kl_shard_place_parse(text, &place, error) &&
            kl_refuse_flags(arguments, single_runs,
                            "is about a single run, which cannot be divided; leave out --shard",
                            error) &&
            kl_refuse_flags(arguments, whole_sets,
                            "writes all traces, and a shard has only some; leave out --shard",
                            error));
}

static json_t *identity_of(const kl_arguments *arguments, const kl_divisible_work *work,
                           kl_error *error)
{
    json_t *run = json_pack("{s:s}", "--seed", "1");
    kl_identify_flags(arguments, run);
    if (!work->identify(work->context, run, error)) {
        json_decref(run);
        return NULL;
    }
    return run;
}

static bool take_shards(const kl_shard_set *shards, const kl_divisible_work *work,
                        const json_t *run, kl_error *error)
{
    kl_text differences = {0};
    const bool ok = !kl_shard_runs_differ(kl_shard_set_header(shards)->run, run, &differences) ||
                    KL_FAIL(error, KL_BAD_INPUT,
                            "the shards and the inputs found now differ in %s; give the folder "
                            "with the shards' own inputs as --inputs DIR, or run the shards again",
                            kl_text_string(&differences));
    kl_text_free(&differences);
    return ok && kl_shard_set_visit(shards, work->take_part, work->context, error);
}

static bool do_divided(const kl_arguments *arguments, const kl_divisible_work *work, json_t *run,
                       kl_error *error)
{
    if (arguments->shards) {
        return take_shards(arguments->shards, work, run, error);
    }
    return kl_is_one_shard(arguments) ? kl_do_one_shard(arguments, work, run, error)
                                      : kl_do_work_on_slurm(arguments, work, run, error);
}

bool kl_do_work(const kl_arguments *arguments, const kl_divisible_work *work, kl_error *error)
{
    if (!arguments->shards && !kl_is_one_shard(arguments) && !kl_asks_for_slurm(arguments)) {
        return work->do_whole(work->context, error);
    }
    json_t *run = identity_of(arguments, work, error);
    const bool ok = run && do_divided(arguments, work, run, error);
    json_decref(run);
    return ok;
}
