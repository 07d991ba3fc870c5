/* Runs independent jobs, each in a child process of its own. It knows nothing of sweeps. */
#ifndef KL_EXPLORE_EXECUTOR_H
#define KL_EXPLORE_EXECUTOR_H

#include "base/json.h"

typedef struct {
    json_t *result;       /* borrowed; NULL when the job failed, crashed or was killed */
    kl_error error;       /* why there is no result */
    const char *messages; /* all that the job printed */
} kl_job_outcome;

typedef struct {
    const size_t *jobs; /* the caller's numbers for them, in the order to start them */
    size_t job_count;
    uint32_t cores;
    void *context;
    /* Called in the child. It may keep `threads` cores busy. */
    json_t *(*work)(void *context, size_t job, uint32_t threads, kl_error *error);
    /* These are called in our own process. Only `finished` is required. */
    void (*started)(void *context, size_t job);
    void (*finished)(void *context, size_t job, const kl_job_outcome *outcome);
    void (*tick)(void *context); /* about once a second */
} kl_batch;

/* Returns 0 when every job has finished. After SIGINT, SIGTERM or SIGHUP it kills the jobs that
 * are running, and returns that signal; further ones then wait for kl_end_by_signal(). No job, and
 * nothing that a job started, outlives the call or our process. The caller has no other threads. */
int kl_execute_locally(const kl_batch *batch);

#endif
