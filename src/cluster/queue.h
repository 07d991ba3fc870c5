/* What squeue says of jobs, and what that means. It needs no accounting. */
#ifndef KL_CLUSTER_QUEUE_H
#define KL_CLUSTER_QUEUE_H

#include "base/arena.h"
#include "base/text.h"

/* Without a width, no field is cut short. */
#define KL_QUEUE_FORMAT "ArrayJobID:|,ArrayTaskID:|,State:|,exit_code:|,BatchHost:|,Name:|,Reason:"

typedef enum {
    KL_JOB_PENDING,
    KL_JOB_RUNNING, /* and every state that we do not know */
    KL_JOB_LEAVING,
    KL_JOB_ENDED,
} kl_job_phase;

typedef struct {
    uint64_t job; /* the array's number */
    /* Tasks that were cancelled before they started share one line, which has no index. */
    bool has_index;
    uint32_t index;
    kl_job_phase phase;
    const char *state; /* such as TIMEOUT */
    int exit_status;
    int signal_number;
    const char *node;
    const char *name;
    const char *reason; /* such as Resources */
} kl_queued_job;

/* Start from {0}. */
typedef struct {
    kl_text listing;
    KL_LIST(kl_queued_job) jobs; /* they point into the listing */
} kl_queue;

/* False when the listing lacks its heading, and so cannot be told from a lost one. */
bool kl_queue_parse(kl_queue *queue);
void kl_queue_free(kl_queue *queue);

/* It is pending for a reason that waiting will not change. */
bool kl_job_can_never_run(const kl_queued_job *job);
/* Slurm could not start it, and holds it. */
bool kl_job_failed_to_launch(const kl_queued_job *job);
/* It is pending for some other reason than its turn. */
bool kl_job_is_blocked(const kl_queued_job *job);

#endif
