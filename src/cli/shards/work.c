#include "cli/shards/work.h"

#include "cli/shards/call.h"
#include "cli/shards/executor_flags.h"
#include "cli/shards/on_slurm.h"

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
