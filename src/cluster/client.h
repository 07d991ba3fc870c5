/* Runs Slurm's commands. Jobs are only ever named together with their owner and their name, so a
 * number that has passed to another job cannot mislead us. */
#ifndef KL_CLUSTER_CLIENT_H
#define KL_CLUSTER_CLIENT_H

#include "cluster/queue.h"

typedef struct {
    const char *log_path;            /* for what the commands print */
    const char *const *sbatch_flags; /* the user's, each as --NAME or --NAME=VALUE; NULL ends */
} kl_slurm;

/* With any answer but the first, the error quotes the command. */
typedef enum {
    KL_SLURM_AGREED,
    KL_SLURM_AWAY,            /* no answer; the request may still have arrived */
    KL_SLURM_ARRAY_TOO_LARGE, /* MaxArraySize */
    KL_SLURM_QUEUE_FULL,      /* a limit on submitted jobs */
    KL_SLURM_REFUSED,
} kl_slurm_answer;

bool kl_slurm_is_installed(kl_error *error);

/* Drops the variables by which users filter squeue and scancel, or make sbatch wait. */
void kl_slurm_clear_environment(void);

/* All of the user's jobs that the controller remembers. `queue` starts empty. */
kl_slurm_answer kl_slurm_list(const kl_slurm *slurm, kl_queue *queue, kl_error *error);

typedef struct {
    const char *name;
    const char *indices; /* as --array takes them */
    uint32_t cores;
    const char *script;
    const char *argument;
} kl_submission;

kl_slurm_answer kl_slurm_submit(const kl_slurm *slurm, const kl_submission *array, uint64_t *job,
                                kl_error *error);

/* Cancels the user's jobs of this name, or only `task` among them, as JOB_INDEX, if it is given.
 * Only the next listing tells whether it worked. */
void kl_slurm_cancel(const kl_slurm *slurm, const char *name, const char *task);

#endif
