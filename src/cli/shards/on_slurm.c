#include "cli/shards/on_slurm.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "base/file.h"
#include "base/stop_signals.h"
#include "cli/shards/call.h"
#include "cli/shards/executor_flags.h"
#include "cluster/folder.h"

#define OWN_PROGRAM "/proc/self/exe"

enum {
    USUAL_SHARD_COUNT = 16
};

typedef struct {
    const kl_arguments *arguments;
    const kl_divisible_work *work;
    kl_shard_header wanted; /* of every shard, but for its number */
    const char *program;
    const char *earlier_round; /* its folder, or NULL */
    kl_task_array array;
    kl_arena arena;
} campaign;

static kl_shard_place place_of(const campaign *state, uint32_t task)
{
    return (kl_shard_place){task + 1, state->array.task_count};
}

static char *path_of(const campaign *state, uint32_t task)
{
    return kl_shard_path(state->array.run_folder, state->work->command, place_of(state, task));
}

static bool check_shard(const campaign *state, uint32_t task, const kl_shard_reader *shard,
                        kl_error *error)
{
    const kl_shard_header *header = kl_shard_reader_header(shard);
    kl_text differences = {0};
    if (header->place.number != task + 1) {
        kl_text_add_item(&differences, "its number");
    }
    kl_shard_headers_differ(header, &state->wanted, &differences);
    const bool ok = differences.length == 0 ||
                    KL_FAIL(error, KL_SYSTEM_FAILED,
                            "its result and this run differ in %s; the inputs have changed since "
                            "the start, or the node has other tools",
                            kl_text_string(&differences));
    kl_text_free(&differences);
    return ok;
}

/* A file that is damaged may be one that the shared folder shows only in part as yet. */
static kl_result_check take_result(void *context, uint32_t task, kl_error *error)
{
    const campaign *state = context;
    const kl_divisible_work *work = state->work;
    char *path = path_of(state, task);
    kl_shard_reader *shard = kl_shard_reader_open(path, error);
    free(path);
    if (!shard) {
        return KL_RESULT_ABSENT;
    }
    const bool ok = check_shard(state, task, shard, error) &&
                    (!work->separate || work->take_part(work->context, shard, error));
    kl_shard_reader_close(shard);
    return ok ? KL_RESULT_TAKEN : KL_RESULT_WRONG;
}

static bool has_sound_part(const campaign *state, uint32_t task)
{
    return state->work->separate->is_sound(state->work->context, place_of(state, task));
}

static bool is_finished(void *context, uint32_t task)
{
    const campaign *state = context;
    const kl_separate_parts *separate = state->work->separate;
    kl_error ignored;
    if (separate && has_sound_part(state, task)) {
        return true;
    }
    if (take_result(context, task, &ignored) == KL_RESULT_TAKEN &&
        (!separate || has_sound_part(state, task))) {
        return true;
    }
    /* What is left of the file must not pass for the new task's. */
    char *path = path_of(state, task);
    unlink(path);
    free(path);
    return false;
}

static void give_up(void *context, uint32_t task, const kl_error *cause)
{
    const campaign *state = context;
    kl_error ignored;
    take_result(context, task, &ignored); /* some of its points may have passed */
    state->work->separate->lose(state->work->context, place_of(state, task), cause);
}

/* The budget only sorts a sweep's points afterwards, so jobs for another one can be adopted. */
static bool is_for_tasks(const kl_flag *flag)
{
    return kl_is_recorded_flag(flag->name) && strcmp(flag->name, "where") != 0;
}

static const char *const *command_of_tasks(campaign *state)
{
    const kl_arguments *arguments = state->arguments;
    KL_LIST(const char *) words = {0};
    KL_PUSH(words, state->program);
    KL_PUSH(words, state->work->command);
    for (size_t i = 0; i < arguments->flags.count; i++) {
        const kl_given_flag *given = &arguments->flags.items[i];
        if (is_for_tasks(given->flag)) {
            KL_PUSH(words, kl_arena_format(&state->arena, "--%s%s%s", given->flag->name,
                                           given->flag->value_name ? "=" : "",
                                           given->flag->value_name ? given->value : ""));
        }
    }
    if (state->earlier_round) {
        KL_PUSH(words, kl_arena_format(&state->arena, "--after=%s", state->earlier_round));
    }
    KL_PUSH(words, kl_arena_format(&state->arena, "--jobs=%u", state->array.settings.cores));
    KL_PUSH(words, kl_arena_format(&state->arena, "--output=%s", state->array.run_folder));
    for (size_t i = 0; i < arguments->operands.count; i++) {
        const char *operand = arguments->operands.items[i]; /* with a dash, it is a path */
        KL_PUSH(words, kl_arena_format(&state->arena, operand[0] == '-' ? "./%s" : "%s", operand));
    }
    KL_PUSH(words, "--shard");
    KL_PUSH(words, NULL);
    const char *const *kept =
        kl_arena_duplicate(&state->arena, words.items, words.count, sizeof *words.items);
    free(words.items);
    return kept;
}

/* Runs that differ in anything, even in the build of the program, get folders of their own. */
static bool name_run_folder(campaign *state, kl_error *error)
{
    kl_text identity = {0};
    const bool ok = kl_read_file(OWN_PROGRAM, &identity, error);
    char *run = json_dumps(state->wanted.run, JSON_SORT_KEYS);
    kl_text_printf(&identity, "%s %u", run ? run : "", state->array.task_count);
    state->array.run_folder =
        kl_arena_format(&state->arena, "%s/%s-%.16s", state->array.folder, state->work->command,
                        kl_digest_of(identity.bytes, identity.length).hex);
    free(run);
    kl_text_free(&identity);
    return ok;
}

static bool find_program(campaign *state, kl_error *error)
{
    char *path = realpath(OWN_PROGRAM, NULL);
    if (!path) {
        return KL_FAIL(error, KL_SYSTEM_FAILED, "cannot find this program for the nodes: %s",
                       strerror(errno));
    }
    state->program = kl_arena_string(&state->arena, path);
    free(path);
    return true;
}

static bool read_settings(campaign *state, kl_error *error)
{
    const kl_divisible_work *work = state->work;
    kl_executor_settings settings;
    if (!kl_read_executor_flags(state->arguments, &state->arena, &settings, error)) {
        return false;
    }
    const uint32_t usual = work->separate ? KL_MAX_SHARDS : USUAL_SHARD_COUNT;
    const uint64_t asked = settings.shard_count > 0 ? settings.shard_count : usual;
    const uint32_t count = (uint32_t)KL_MIN(asked, KL_MAX(work->piece_count, 1));
    state->wanted.place = (kl_shard_place){1, count};
    state->array = (kl_task_array){
        .settings = settings.cluster,
        .task_count = count,
        .context = state,
        .is_finished = is_finished,
        .take_result = take_result,
        .give_up = work->separate ? give_up : NULL,
    };
    return true;
}

static bool run_tasks(campaign *state, kl_error *error)
{
    state->array.command = command_of_tasks(state);
    int stopped_by = 0;
    const bool ok = kl_run_on_slurm(&state->array, &stopped_by, error);
    if (state->work->separate) {
        *state->work->separate->stopped_by = stopped_by;
    } else if (stopped_by != 0) {
        fputs("keylathe: interrupted; the same command resumes\n", stderr);
        kl_end_by_signal(stopped_by);
    }
    return ok;
}

/* A finished round must not go to Slurm, which would cancel a later round's surviving jobs. */
static bool round_leads_on(const campaign *state)
{
    kl_error ignored;
    kl_shard_set *shards = kl_shard_set_open(&state->array.run_folder, 1, &ignored);
    kl_text differences = {0};
    const bool leads_on =
        shards && kl_shard_set_header(shards)->more &&
        !kl_shard_headers_differ(kl_shard_set_header(shards), &state->wanted, &differences);
    kl_text_free(&differences);
    kl_shard_set_close(shards);
    return leads_on;
}

/* Leaves the last round's folder as the array's. */
static bool run_rounds(campaign *state, kl_error *error)
{
    const char *first_folder = state->array.run_folder;
    for (;;) {
        if (!round_leads_on(state)) {
            const bool ok = run_tasks(state, error);
            if (!ok || !round_leads_on(state)) {
                return ok;
            }
        }
        state->earlier_round = state->array.run_folder;
        state->array.run_folder = kl_arena_format(&state->arena, "%s/round-%u", first_folder,
                                                  ++state->wanted.earlier_rounds + 1);
    }
}

static bool merge_shards(const campaign *state, kl_error *error)
{
    kl_shard_set *shards = kl_shard_set_open(&state->array.run_folder, 1, error);
    const bool ok =
        shards && kl_shard_set_visit(shards, state->work->take_part, state->work->context, error);
    kl_shard_set_close(shards);
    return ok;
}

static const char *job_folder_of(campaign *state)
{
    const char *output = kl_flag_text(state->arguments, "output");
    return output ? kl_arena_format(&state->arena, "%s/slurm", output)
                  : kl_arena_format(&state->arena, "keylathe-%s/slurm", state->work->command);
}

bool kl_do_work_on_slurm(const kl_arguments *arguments, const kl_divisible_work *work, json_t *run,
                         kl_error *error)
{
    campaign state = {arguments, work, .wanted = {work->command, KL_VERSION, .run = run}};
    kl_job_folder folder;
    bool ok = kl_job_folder_open(&folder, job_folder_of(&state), error) &&
              read_settings(&state, error) && find_program(&state, error);
    state.array.folder = folder.path;
    ok = ok && name_run_folder(&state, error) &&
         (work->begin_part ? run_rounds(&state, error) : run_tasks(&state, error)) &&
         (work->separate || merge_shards(&state, error));
    kl_job_folder_close(&folder);
    kl_arena_free(&state.arena);
    return ok;
}
