/* Reads the fate of each task from the queue and its log, and decides whether it is tried again. */
#include <dirent.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "base/clock.h"
#include "cluster/script.h"
#include "cluster/tracker.h"

static void match_job(kl_tracker *run, const kl_queued_job *job)
{
    const uint64_t offset = strtoull(job->name + strlen(run->call_name), NULL, 10);
    for (uint64_t i = offset; !job->has_index && i < run->array->task_count; i++) {
        if (run->tasks[i].job == job->job && !run->tasks[i].seen) {
            run->tasks[i].seen = job;
        }
    }
    if (!job->has_index || offset + job->index >= run->array->task_count) {
        return;
    }
    kl_tracked_task *task = &run->tasks[offset + job->index];
    if (task->stage == KL_TASK_DUE && job->phase <= KL_JOB_RUNNING) {
        *task = (kl_tracked_task){KL_TASK_SUBMITTED, task->failures, .job = job->job};
    }
    if (task->job == job->job) {
        task->seen = job;
    }
}

void kl_match_jobs(kl_tracker *run)
{
    const uint32_t known = kl_tasks_at(run, KL_TASK_SUBMITTED);
    for (uint32_t i = 0; i < run->array->task_count; i++) {
        run->tasks[i].seen = NULL;
    }
    for (size_t i = 0; i < run->queue.jobs.count; i++) {
        if (kl_starts_with(run->queue.jobs.items[i].name, run->call_name)) {
            match_job(run, &run->queue.jobs.items[i]);
        }
    }
    const uint32_t adopted = kl_tasks_at(run, KL_TASK_SUBMITTED) - known;
    if (adopted > 0) {
        kl_tell_news(run, "adopted %u shard%s from the queue", adopted, adopted == 1 ? "" : "s");
    }
}

/* How a try ended. */
typedef struct {
    const kl_queued_job *job; /* NULL when the controller has forgotten it */
    const char *node;
    char *log_path;
    int exit_status; /* the script's, or -1 when it is not known or the script did not finish */
    kl_text last_words;
} ending;

static ending ending_of(const kl_tracker *run, uint32_t index)
{
    const kl_tracked_task *task = &run->tasks[index];
    const kl_queued_job *job = task->seen;
    ending end = {job, job ? job->node : "its node", kl_task_log_path(run->array, index, task->job),
                  .exit_status = -1};
    const int logged = kl_read_task_log(end.log_path, &end.last_words);
    if (!job) {
        end.exit_status = logged;
    } else if (strcmp(job->state, "COMPLETED") == 0) {
        end.exit_status = 0;
    } else if (strcmp(job->state, "FAILED") == 0 && job->exit_status != 0) {
        end.exit_status = job->exit_status;
    }
    return end;
}

static const char *advice_for(const char *state)
{
    if (strcmp(state, "TIMEOUT") == 0) {
        return "; ask for more with --sbatch time=..., or give more --shards";
    }
    return strcmp(state, "OUT_OF_MEMORY") == 0 ? "; ask for more with --sbatch mem=..." : "";
}

static void explain_failure(const kl_tracker *run, const ending *end, kl_error *cause)
{
    const int status = end->exit_status;
    const char *words = kl_text_string(&end->last_words);
    words += kl_starts_with(words, "keylathe: ") ? strlen("keylathe: ") : 0;
    if (status == KL_NODE_LACKS_FOLDER) {
        kl_error_set(cause, KL_SYSTEM_FAILED,
                     "%s cannot enter the working folder or write in %s; both must be on a file "
                     "system that all nodes share, under the same paths",
                     end->node, run->array->folder);
    } else if (status == KL_NODE_LACKS_PROGRAM) {
        kl_error_set(cause, KL_SYSTEM_FAILED,
                     "%s has no program %s; install it where all nodes find it under that path",
                     end->node, run->array->command[0]);
    } else if (status > 0) {
        const bool is_final = status == KL_CHECK_FAILED || status == KL_BAD_INPUT;
        kl_error_set(cause, is_final ? (kl_status)status : KL_SYSTEM_FAILED,
                     "exit status %d on %s%s%s", status, end->node, *words ? ": " : "", words);
    } else if (strcmp(end->job->state, "FAILED") == 0) {
        kl_error_set(cause, KL_SYSTEM_FAILED, "ended on %s by signal %d (%s)", end->node,
                     end->job->signal_number, end->job->reason);
    } else {
        kl_error_set(cause, KL_SYSTEM_FAILED, "Slurm ended it as %s%s", end->job->state,
                     advice_for(end->job->state));
    }
}

/* A shared folder may show a file long after another machine wrote it. */
static kl_result_check await_result(const kl_tracker *run, uint32_t index, const ending *end,
                                    kl_error *cause)
{
    const kl_task_array *array = run->array;
    const kl_result_check check = array->take_result(array->context, index, cause);
    const uint32_t patience = array->settings.file_wait_seconds;
    if (check != KL_RESULT_ABSENT || kl_seconds_now() - run->tasks[index].ended_at < patience) {
        return check;
    }
    kl_error_set(cause, KL_SYSTEM_FAILED,
                 "%s, and no result showed within %u s; if the shared folder is slower than that, "
                 "raise --file-wait",
                 end->exit_status == 0 ? "it ended well" : "Slurm has forgotten it", patience);
    return KL_RESULT_WRONG;
}

static bool count_failure(kl_tracker *run, uint32_t index, const ending *end, kl_error *cause)
{
    const kl_task_array *array = run->array;
    kl_tracked_task *task = &run->tasks[index];
    task->failures++;
    if (cause->status == KL_SYSTEM_FAILED && task->failures <= array->settings.retries) {
        kl_tell_news(run, "trying shard %u again: %s", index + 1, cause->message);
        task->stage = KL_TASK_DUE;
        return true;
    }
    const bool has_log = end->exit_status != KL_NODE_LACKS_FOLDER;
    const kl_error last = *cause;
    kl_error_set(cause, last.status, "shard %u of %u failed %u time%s: %.1000s%s%s", index + 1,
                 array->task_count, task->failures, task->failures == 1 ? "" : "s", last.message,
                 has_log ? "; its log is " : "", has_log ? end->log_path : "");
    task->stage = KL_TASK_GIVEN_UP;
    /* Where the cluster is not set up for the run, every other task would fail alike. */
    if (!array->give_up || !has_log || end->exit_status == KL_NODE_LACKS_PROGRAM) {
        return false;
    }
    array->give_up(array->context, index, cause);
    return true;
}

static bool settle(kl_tracker *run, uint32_t index, kl_error *error)
{
    kl_tracked_task *task = &run->tasks[index];
    task->ended_at = task->ended_at > 0 ? task->ended_at : kl_seconds_now();
    ending end = ending_of(run, index);
    kl_result_check check = KL_RESULT_WRONG;
    if (end.exit_status == 0 || (end.exit_status < 0 && !end.job)) {
        check = await_result(run, index, &end, error);
    } else {
        explain_failure(run, &end, error);
    }
    if (check == KL_RESULT_TAKEN) {
        task->stage = KL_TASK_DONE;
    }
    const bool ok = check != KL_RESULT_WRONG || count_failure(run, index, &end, error);
    free(end.log_path);
    kl_text_free(&end.last_words);
    return ok;
}

static bool check_queued(const kl_tracker *run, const kl_queued_job *job, kl_error *error)
{
    if (kl_job_failed_to_launch(job)) {
        /* The next listing shows it as cancelled, which counts as a failure. */
        char *task = kl_format("%" PRIu64 "_%u", job->job, job->index);
        kl_slurm_cancel(&run->slurm, job->name, task);
        free(task);
    }
    return !kl_job_can_never_run(job) ||
           KL_FAIL(error, KL_BAD_INPUT,
                   "Slurm can never start job %" PRIu64 ", for the reason %s; check -j and the "
                   "--sbatch flags against the cluster's limits",
                   job->job, job->reason);
}

/* Opening a folder makes an NFS client ask whether it has changed. */
static void refresh_folder(const char *path)
{
    DIR *folder = opendir(path);
    if (folder) {
        closedir(folder);
    }
}

bool kl_review_tasks(kl_tracker *run, kl_error *error)
{
    refresh_folder(run->array->run_folder);
    bool ok = true;
    for (uint32_t i = 0; ok && i < run->array->task_count; i++) {
        kl_tracked_task *task = &run->tasks[i];
        if (task->stage != KL_TASK_SUBMITTED) {
            continue;
        }
        if (task->seen && task->seen->phase != KL_JOB_ENDED) {
            task->ended_at = 0;
            ok = check_queued(run, task->seen, error);
        } else {
            ok = settle(run, i, error);
        }
    }
    return ok;
}
