#include "cli/shards/executor_flags.h"

#include <string.h>

#include "base/text.h"
#include "cli/flags/analysis.h"
#include "cluster/client.h"
#include "shard/place.h"

enum {
    USUAL_RETRIES = 2,
    MOST_RETRIES = 1000,
    USUAL_FILE_WAIT_SECONDS = 90, /* NFS remembers a folder for up to 60 s by default */
    MOST_FILE_WAIT_SECONDS = 24 * 60 * 60
};

static const struct {
    const char *name;
    const char *reason;
} reserved_sbatch_flags[] = {
    {"array", "use --shards and --max-running"},
    {"cpus-per-task", "use -j"},
    {"job-name", "Keylathe knows its jobs by their names"},
    {"wait", "Keylathe waits for the jobs itself"},
    {"wrap", "Keylathe writes the script"},
    {"test-only", "it would submit nothing"},
};

bool kl_asks_for_slurm(const kl_arguments *arguments)
{
    const char *executor = kl_flag_text(arguments, "executor");
    return executor && strcmp(executor, "slurm") == 0;
}

/* `flag` has lost its dashes. A stray word would be taken by sbatch for the script. */
static bool check_sbatch_flag(const char *flag, kl_error *error)
{
    const size_t length = strspn(flag, "abcdefghijklmnopqrstuvwxyz-");
    if (length < 2 || flag[0] == '-' || (flag[length] != '\0' && flag[length] != '=') ||
        strstr(flag, " --")) {
        return KL_FAIL(error, KL_BAD_INPUT,
                       "each --sbatch takes one of sbatch's long flags, as in --sbatch "
                       "partition=short --sbatch time=30, not '%s'",
                       flag);
    }
    for (size_t i = 0; i < KL_COUNT(reserved_sbatch_flags); i++) {
        const char *name = reserved_sbatch_flags[i].name;
        if (strncmp(flag, name, length) == 0) { /* sbatch takes abbreviations */
            return KL_FAIL(error, KL_BAD_INPUT, "--sbatch cannot pass on --%s: %s", name,
                           reserved_sbatch_flags[i].reason);
        }
    }
    return true;
}

static const char *const *read_sbatch_flags(const kl_arguments *arguments, kl_arena *arena,
                                            kl_error *error)
{
    const char **flags = kl_arena_alloc(arena, arguments->flags.count + 1, sizeof *flags);
    size_t count = 0;
    for (size_t i = 0; i < arguments->flags.count; i++) {
        const kl_given_flag *given = &arguments->flags.items[i];
        if (strcmp(given->flag->name, "sbatch") != 0) {
            continue;
        }
        const char *flag = given->value + (kl_starts_with(given->value, "--") ? 2 : 0);
        if (!check_sbatch_flag(flag, error)) {
            return NULL;
        }
        flags[count++] = kl_arena_format(arena, "--%s", flag);
    }
    return flags;
}

bool kl_read_executor_flags(const kl_arguments *arguments, kl_arena *arena,
                            kl_executor_settings *settings, kl_error *error)
{
    uint64_t shards = 0;
    uint64_t most_running = 0;
    uint64_t retries = USUAL_RETRIES;
    uint64_t file_wait = USUAL_FILE_WAIT_SECONDS;
    kl_analysis_settings analysis;
    if (!kl_read_analysis_flags(arguments, &analysis, error) ||
        !kl_flag_integer(arguments, "shards", 1, KL_MAX_SHARDS, &shards, error) ||
        !kl_flag_integer(arguments, "max-running", 1, KL_MAX_SHARDS, &most_running, error) ||
        !kl_flag_integer(arguments, "retries", 0, MOST_RETRIES, &retries, error) ||
        !kl_flag_integer(arguments, "file-wait", 0, MOST_FILE_WAIT_SECONDS, &file_wait, error)) {
        return false;
    }
    *settings = (kl_executor_settings){
        .cluster = {.sbatch_flags = read_sbatch_flags(arguments, arena, error),
                    /* This machine's number of cores says nothing of the nodes. */
                    .cores = kl_flag_given(arguments, "jobs") ? analysis.jobs : 1,
                    .most_running = (uint32_t)most_running,
                    .retries = (uint32_t)retries,
                    .file_wait_seconds = (uint32_t)file_wait},
        .shard_count = (uint32_t)shards,
    };
    return settings->cluster.sbatch_flags != NULL;
}

static bool check_for_slurm(const kl_arguments *arguments, kl_error *error)
{
    static const kl_flag undivided[] = {
        {.name = "shard"}, {.name = "replay"}, {.name = "save-traces"}, {0}};
    kl_arena arena = {0};
    kl_executor_settings settings;
    const bool ok = kl_refuse_flags(arguments, undivided,
                                    "needs a single process; leave out --executor slurm", error) &&
                    kl_read_executor_flags(arguments, &arena, &settings, error) &&
                    kl_slurm_is_installed(error);
    kl_arena_free(&arena);
    return ok;
}

bool kl_check_executor_flags(const kl_arguments *arguments, kl_error *error)
{
    static const kl_flag for_slurm[] = {{.name = "shards"},      {.name = "sbatch"},
                                        {.name = "max-running"}, {.name = "retries"},
                                        {.name = "file-wait"},   {0}};
    if (kl_asks_for_slurm(arguments)) {
        return check_for_slurm(arguments, error);
    }
    const char *executor = kl_flag_text(arguments, "executor");
    if (executor && strcmp(executor, "local") != 0) {
        return KL_FAIL(error, KL_BAD_INPUT,
                       "--executor takes local or slurm, not '%s'; other schedulers can run "
                       "--shard I/N",
                       executor);
    }
    return kl_refuse_flags(arguments, for_slurm, "needs --executor slurm", error);
}
