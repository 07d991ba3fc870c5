#include "cluster/array.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#include "base/clock.h"
#include "base/digest.h"
#include "base/file.h"
#include "base/progress.h"
#include "base/stop_signals.h"
#include "cluster/script.h"
#include "cluster/tracker.h"

enum {
    USUAL_MOST_INDICES = 1000, /* Slurm's default MaxArraySize allows it */
    SILENCE_SECONDS = 600,     /* for which we bear a controller that does not answer */
    CANCEL_SECONDS = 60,
    LATE_REQUEST_SECONDS = 2
};

typedef struct {
    kl_tracker run;
    kl_arena arena;
    sigset_t signals;
    int stopped_by;
    bool has_listed;
    double began_at;
    double silent_since; /* 0 while the controller answers */
} driver;

static const char *call_digest(const kl_task_array *array, kl_text *script, kl_arena *arena)
{
    kl_text_printf(script, "%u", array->settings.most_running);
    for (const char *const *flag = array->settings.sbatch_flags; *flag; flag++) {
        kl_text_printf(script, "\n%s", *flag);
    }
    return kl_arena_string(arena, kl_digest_of(script->bytes, script->length).hex);
}

static bool write_script_and_names(driver *state, kl_error *error)
{
    kl_tracker *run = &state->run;
    kl_arena *arena = &state->arena;
    const kl_task_array *array = run->array;
    char *path = kl_script_path(array);
    kl_text script = {0};
    const bool ok = kl_compose_script(array, &script, error) && kl_write_text(path, &script, error);
    run->script_path = kl_arena_string(arena, path);
    run->slurm = (kl_slurm){kl_arena_format(arena, "%s/client.log", array->folder),
                            array->settings.sbatch_flags};
    run->folder_name = kl_arena_format(arena, "keylathe-%.12s-",
                                       kl_digest_of(array->folder, strlen(array->folder)).hex);
    run->call_name =
        kl_arena_format(arena, "%s%.12s-", run->folder_name, call_digest(array, &script, arena));
    kl_text_free(&script);
    free(path);
    return ok;
}

static kl_slurm_answer list_jobs(kl_tracker *run, kl_error *error)
{
    kl_queue_free(&run->queue);
    return kl_slurm_list(&run->slurm, &run->queue, error);
}

/* Cancels the folder's listed jobs, but for those whose names start with `spared`, which may be
 * NULL. Returns whether there were any. */
static bool cancel_listed(const kl_tracker *run, const char *spared)
{
    kl_text names = {0};
    for (size_t i = 0; i < run->queue.jobs.count; i++) {
        const kl_queued_job *job = &run->queue.jobs.items[i];
        if (job->phase > KL_JOB_RUNNING || !kl_starts_with(job->name, run->folder_name) ||
            (spared && kl_starts_with(job->name, spared))) {
            continue;
        }
        char *entry = kl_format("%s\n", job->name);
        if (!strstr(kl_text_string(&names), entry)) {
            kl_text_add(&names, entry);
            kl_slurm_cancel(&run->slurm, job->name, NULL);
        }
        free(entry);
    }
    const bool found = names.length > 0;
    kl_text_free(&names);
    return found;
}

/* It follows the first listing, so that no task can finish unseen between the two. */
static void take_up_earlier_work(kl_tracker *run)
{
    const kl_task_array *array = run->array;
    for (uint32_t i = 0; i < array->task_count; i++) {
        if (run->tasks[i].stage == KL_TASK_DUE && array->is_finished(array->context, i)) {
            run->tasks[i].stage = KL_TASK_DONE;
        }
    }
    kl_tell_news(run, "%u of %u shards are done already; the files are in %s",
                 kl_tasks_at(run, KL_TASK_DONE), array->task_count, array->run_folder);
}

static kl_slurm_answer advance(driver *state, kl_error *error)
{
    kl_tracker *run = &state->run;
    if (list_jobs(run, error) != KL_SLURM_AGREED) {
        return KL_SLURM_AWAY;
    }
    if (cancel_listed(run, run->call_name)) {
        kl_tell_news(run, "cancelled other jobs, which an earlier call left in this folder");
    }
    kl_match_jobs(run);
    if (!state->has_listed) {
        take_up_earlier_work(run);
    }
    state->has_listed = true;
    return kl_review_tasks(run, error) ? kl_submit_tasks(run, error) : KL_SLURM_REFUSED;
}

/* A controller that never answered is more likely missing than restarting. */
static bool bear_silence(driver *state, kl_error *error)
{
    if (state->silent_since == 0 && state->has_listed) {
        state->silent_since = kl_seconds_now();
        kl_tell_news(&state->run, "waiting for the controller, since %s", error->message);
    }
    if (state->has_listed && kl_seconds_now() - state->silent_since < SILENCE_SECONDS) {
        return true;
    }
    error->status = KL_SYSTEM_FAILED;
    kl_error_prefix(error, "cannot reach Slurm");
    return false;
}

/* Each look costs the controller, which others share, so a long run looks less often. */
static void pause_between_looks(driver *state)
{
    const double seconds = fmin(fmax((kl_seconds_now() - state->began_at) / 10, 0.5), 30);
    const struct timespec pause = {(time_t)seconds, (long)(fmod(seconds, 1) * 1e9)};
    const int received = sigtimedwait(&state->signals, NULL, &pause);
    state->stopped_by = KL_MAX(received, 0);
}

static bool follow_tasks(driver *state, kl_error *error)
{
    kl_tracker *run = &state->run;
    for (; state->stopped_by == 0; pause_between_looks(state)) {
        const kl_slurm_answer answer = advance(state, error);
        if (kl_stop_is_pending()) {
            continue; /* the signal may be why a command failed */
        }
        if (answer == KL_SLURM_REFUSED ||
            (answer == KL_SLURM_AWAY && !bear_silence(state, error))) {
            return false;
        }
        if (answer == KL_SLURM_AGREED) {
            state->silent_since = 0;
            if (kl_tasks_at(run, KL_TASK_DUE) + kl_tasks_at(run, KL_TASK_SUBMITTED) == 0) {
                break;
            }
            kl_show_standing(run);
        }
    }
    return true;
}

/* Only a listing without them shows that the jobs are gone. */
static void cancel_remaining(kl_tracker *run)
{
    if (run->submission_in_doubt) {
        nanosleep(&(struct timespec){.tv_sec = LATE_REQUEST_SECONDS}, NULL);
    }
    const double deadline = kl_seconds_now() + CANCEL_SECONDS;
    kl_error ignored;
    while (list_jobs(run, &ignored) != KL_SLURM_AGREED || cancel_listed(run, NULL)) {
        if (kl_seconds_now() > deadline) {
            kl_tell_news(run, "could not cancel the jobs named %s*; the same command adopts them",
                         run->folder_name);
            return;
        }
        nanosleep(&(struct timespec){.tv_nsec = 500L * 1000 * 1000}, NULL);
    }
}

static bool drive(driver *state, kl_error *error)
{
    kl_tracker *run = &state->run;
    /* Ctrl-C also ends a `tee` behind us, and our next message must not end us before the jobs. */
    sigaddset(&state->signals, SIGPIPE);
    sigset_t earlier_mask;
    sigprocmask(SIG_BLOCK, &state->signals, &earlier_mask);
    const bool ok = follow_tasks(state, error);
    if (state->has_listed) {
        cancel_remaining(run);
        kl_tell_news(run, "%u of %u shards done", kl_tasks_at(run, KL_TASK_DONE),
                     run->array->task_count);
    }
    if (state->stopped_by == 0) {
        sigprocmask(SIG_SETMASK, &earlier_mask, NULL);
    }
    return ok;
}

bool kl_run_on_slurm(const kl_task_array *array, int *stopped_by, kl_error *error)
{
    driver state = {
        .run = {.array = array,
                .tasks = kl_alloc(array->task_count, sizeof(kl_tracked_task)),
                .most_indices = USUAL_MOST_INDICES,
                .most_submitted = UINT32_MAX,
                .on_terminal = kl_progress_line_begin("shards", 0).on_terminal,
                .last_line_at = kl_seconds_now()},
        .signals = kl_stop_signals(),
        .began_at = kl_seconds_now(),
    };
    kl_slurm_clear_environment();
    const bool ok = write_script_and_names(&state, error) && drive(&state, error);
    *stopped_by = state.stopped_by;
    kl_text_free(&state.run.told_reasons);
    kl_text_free(&state.run.last_line);
    kl_queue_free(&state.run.queue);
    free(state.run.tasks);
    kl_arena_free(&state.arena);
    return ok;
}
