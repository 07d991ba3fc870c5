/* One child process that does one job, and the process group of all that it starts. */
#ifndef KL_EXPLORE_WORKER_H
#define KL_EXPLORE_WORKER_H

#include <sys/types.h>

#include "explore/executor.h"

typedef struct {
    pid_t process; /* 0 when idle */
    size_t job;
    uint32_t threads;
    int reply_file; /* files in memory: unlike pipes, they never fill up and block the child */
    int message_file;
} kl_worker;

/* Starts `worker->job` with `worker->threads`. */
bool kl_worker_start(kl_worker *worker, const kl_batch *batch, kl_error *error);
bool kl_worker_has_ended(const kl_worker *worker);
/* Signals the worker and all that it started. */
void kl_worker_signal(const kl_worker *worker, int signal_number);
/* Hands the outcome of a worker that has ended to the batch, and makes the worker idle. */
void kl_worker_collect(kl_worker *worker, const kl_batch *batch);
/* Kills the worker, waits until nothing of it is left, and makes it idle. */
void kl_worker_abandon(kl_worker *worker);

#endif
