/* The flags of a command that shards can divide. Declared in work.h. */
#include "cli/shards/executor_flags.h"
#include "cli/shards/work.h"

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

bool kl_read_divisible_flags(const kl_arguments *arguments, kl_analysis_settings *analysis,
                             kl_error *error)
{
    if (!kl_check_shard_flags(arguments, error) ||
        !kl_read_analysis_flags(arguments, analysis, error)) {
        return false;
    }
    analysis->output = kl_is_one_shard(arguments) ? NULL : analysis->output;
    return true;
}
