/* Runs numbered tasks as Slurm job arrays over a shared folder. It knows nothing of their work. */
#ifndef KL_CLUSTER_ARRAY_H
#define KL_CLUSTER_ARRAY_H

#include "base/memory.h"

typedef struct {
    const char *const *sbatch_flags; /* each as --NAME or --NAME=VALUE; NULL ends them */
    uint32_t cores;                  /* of each task */
    uint32_t most_running;           /* 0 for no limit */
    uint32_t retries;                /* of each task */
    uint32_t file_wait_seconds;      /* how late the shared folder may show a file */
} kl_cluster_settings;

typedef enum {
    KL_RESULT_TAKEN,
    KL_RESULT_ABSENT, /* as yet */
    KL_RESULT_WRONG,
} kl_result_check;

/* Tasks count from 0 here, and from 1 in commands, logs and messages. */
typedef struct {
    kl_cluster_settings settings;
    const char *folder;     /* absolute, and locked by the caller; its other jobs are cancelled */
    const char *run_folder; /* within it, for this run's script and logs */
    /* The program's absolute path and its words, to which each task adds one: "I/N". It runs in our
     * working folder. Exit statuses 1 and 2 are final, and other failures are retried. */
    const char *const *command;
    uint32_t task_count;
    void *context;
    /* Whether an earlier call has left nothing for the task to do. */
    bool (*is_finished)(void *context, uint32_t task);
    /* Asked, repeatedly if need be, after a task has ended. The error says what is wrong. */
    kl_result_check (*take_result)(void *context, uint32_t task, kl_error *error);
    /* Optional: hears of a task that failed for good. Without it, that fails the run. */
    void (*give_up)(void *context, uint32_t task, const kl_error *cause);
} kl_task_array;

/* Returns when every task has finished, the run has failed, or a stop signal has come, which it
 * puts in `stopped_by`; further ones then wait for kl_end_by_signal(). In each case it cancels the
 * jobs that remain. Progress goes to standard error. The caller has no other threads. */
bool kl_run_on_slurm(const kl_task_array *array, int *stopped_by, kl_error *error);

#endif
