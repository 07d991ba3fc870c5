/* What the files behind array.h share: where each task of a run stands.
 *
 * Nothing of it is saved. A job's name, keylathe-FOLDER-CALL-OFFSET, holds digests of the folder
 * and of all that was submitted, and the task at index 0. So the queue itself tells a later call
 * which jobs to adopt and which to cancel. */
#ifndef KL_CLUSTER_TRACKER_H
#define KL_CLUSTER_TRACKER_H

#include "cluster/array.h"
#include "cluster/client.h"

typedef enum {
    KL_TASK_DUE,
    KL_TASK_SUBMITTED,
    KL_TASK_DONE,
    KL_TASK_GIVEN_UP,
    KL_TASK_STAGES
} kl_task_stage;

typedef struct {
    kl_task_stage stage;
    uint32_t failures;
    uint64_t job;              /* the array of its latest try */
    const kl_queued_job *seen; /* in the latest listing, or NULL */
    double ended_at;           /* when we found that the try was over, or 0 */
} kl_tracked_task;

typedef struct {
    const kl_task_array *array;
    kl_slurm slurm;
    const char *script_path;
    const char *folder_name; /* how the names of all the folder's jobs start */
    const char *call_name;   /* and those that do this call's tasks */
    kl_tracked_task *tasks;
    kl_queue queue;
    uint32_t most_indices;   /* of an array, as far as we know */
    uint32_t most_submitted; /* likewise for the limit on jobs, which also counts others */
    double limit_met_at;
    bool submission_in_doubt; /* the latest got no answer, and may yet show in the queue */
    /* Progress */
    bool on_terminal;
    double last_line_at;
    kl_text last_line;
    kl_text told_reasons;
} kl_tracker;

static inline uint32_t kl_tasks_at(const kl_tracker *run, kl_task_stage stage)
{
    uint32_t count = 0;
    for (uint32_t i = 0; i < run->array->task_count; i++) {
        count += run->tasks[i].stage == stage;
    }
    return count;
}

/* review.c: finds each task in a new listing, and adopts the jobs of tasks that are due. */
void kl_match_jobs(kl_tracker *run);
/* Settles the tasks that have ended. False fails the run. */
bool kl_review_tasks(kl_tracker *run, kl_error *error);

/* submit.c: submits tasks that are due, as far as the limits allow. */
kl_slurm_answer kl_submit_tasks(kl_tracker *run, kl_error *error);

/* news.c: a line on standard error, and the line that says how far the run has come. */
void kl_tell_news(const kl_tracker *run, const char *format, ...) KL_PRINTF(2);
void kl_show_standing(kl_tracker *run);

#endif
