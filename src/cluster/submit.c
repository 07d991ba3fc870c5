/* Packs the tasks that are due into arrays. The cluster's limits are learnt from its refusals,
 * since some of them only its accounting knows. */
#include <inttypes.h>
#include <stdlib.h>

#include "base/clock.h"
#include "base/stop_signals.h"
#include "cluster/tracker.h"

enum {
    /* The user's other jobs end too, so a limit that we met is tried again after a while. */
    LIMIT_MEMORY_SECONDS = 120
};

/* The tasks that are due from `first` up to `end`. */
typedef struct {
    uint32_t first;
    uint32_t end;
    uint32_t count;
} batch;

static batch next_batch(const kl_tracker *run, uint32_t room)
{
    batch next = {0};
    for (uint32_t i = 0; i < run->array->task_count && next.count < room; i++) {
        if (next.count > 0 && i - next.first >= run->most_indices) {
            break;
        }
        if (run->tasks[i].stage == KL_TASK_DUE) {
            next = (batch){next.count > 0 ? next.first : i, i + 1, next.count + 1};
        }
    }
    return next;
}

/* Such as 0-3,7%2 */
static void add_indices(const kl_tracker *run, batch tasks, kl_text *indices)
{
    for (uint32_t first = tasks.first, end = 0; first < tasks.end; first = end + 1) {
        end = first;
        while (end < tasks.end && run->tasks[end].stage == KL_TASK_DUE) {
            end++;
        }
        if (end > first) {
            kl_text_printf(indices, "%s%u", indices->length > 0 ? "," : "", first - tasks.first);
        }
        if (end > first + 1) {
            kl_text_printf(indices, "-%u", end - 1 - tasks.first);
        }
    }
    if (run->array->settings.most_running > 0) {
        kl_text_printf(indices, "%%%u", run->array->settings.most_running);
    }
}

static void note_submitted(kl_tracker *run, batch tasks, uint64_t job)
{
    for (uint32_t i = tasks.first; i < tasks.end; i++) {
        kl_tracked_task *task = &run->tasks[i];
        if (task->stage == KL_TASK_DUE) {
            *task = (kl_tracked_task){KL_TASK_SUBMITTED, task->failures, .job = job};
        }
    }
    kl_tell_news(run, "submitted job %" PRIu64 ", with %u shard%s", job, tasks.count,
                 tasks.count == 1 ? "" : "s");
}

static kl_slurm_answer submit_batch(kl_tracker *run, batch tasks, kl_error *error)
{
    kl_text indices = {0};
    add_indices(run, tasks, &indices);
    char *name = kl_format("%s%u", run->call_name, tasks.first);
    char *offset = kl_format("%u", tasks.first);
    const kl_submission array = {name, kl_text_string(&indices), run->array->settings.cores,
                                 run->script_path, offset};
    uint64_t job = 0;
    const kl_slurm_answer answer = kl_slurm_submit(&run->slurm, &array, &job, error);
    run->submission_in_doubt = answer == KL_SLURM_AWAY;
    if (answer == KL_SLURM_AGREED) {
        note_submitted(run, tasks, job);
    }
    free(offset);
    free(name);
    kl_text_free(&indices);
    return answer;
}

/* Slurm caps each array by itself, so one that the cap binds has to run alone. */
static batch allowed_batch(const kl_tracker *run)
{
    const uint32_t submitted = kl_tasks_at(run, KL_TASK_SUBMITTED);
    const uint32_t cap = run->array->settings.most_running;
    const uint32_t most =
        cap > 0 && submitted > 0 ? KL_MIN(cap, run->most_submitted) : run->most_submitted;
    return next_batch(run, most > submitted ? most - submitted : 0);
}

static void learn_job_limit(kl_tracker *run, batch refused)
{
    if (run->limit_met_at == 0) {
        kl_tell_news(run, "the cluster limits submitted jobs, so shards follow as there is room");
    }
    run->most_submitted = KL_MAX(kl_tasks_at(run, KL_TASK_SUBMITTED) + refused.count / 2, 1);
    run->limit_met_at = kl_seconds_now();
}

kl_slurm_answer kl_submit_tasks(kl_tracker *run, kl_error *error)
{
    if (kl_seconds_now() - run->limit_met_at > LIMIT_MEMORY_SECONDS) {
        run->most_submitted = UINT32_MAX;
    }
    for (batch tasks = allowed_batch(run); tasks.count > 0 && !kl_stop_is_pending();
         tasks = allowed_batch(run)) {
        const kl_slurm_answer answer = submit_batch(run, tasks, error);
        if (answer == KL_SLURM_ARRAY_TOO_LARGE && tasks.count > 1) {
            run->most_indices = (tasks.end - tasks.first + 1) / 2;
        } else if (answer == KL_SLURM_QUEUE_FULL) {
            learn_job_limit(run, tasks);
            if (tasks.count == 1) {
                break;
            }
        } else if (answer == KL_SLURM_AWAY) {
            return answer;
        } else if (answer != KL_SLURM_AGREED) {
            error->status = KL_BAD_INPUT;
            return KL_SLURM_REFUSED;
        }
    }
    return KL_SLURM_AGREED;
}
