#include "explore/executor.h"

#include <signal.h>
#include <stdlib.h>
#include <sys/prctl.h>

#include "base/stop_signals.h"
#include "explore/worker.h"

typedef struct {
    const kl_batch *batch;
    kl_worker *workers; /* one for each core */
    uint32_t free_cores;
    size_t next;
} pool;

static void start_next(pool *running, kl_worker *worker)
{
    const kl_batch *batch = running->batch;
    const size_t waiting = batch->job_count - running->next;
    const size_t job = batch->jobs[running->next++];
    /* With more cores than jobs, the jobs share out the spare ones. */
    const uint32_t threads = (uint32_t)((running->free_cores + waiting - 1) / waiting);
    *worker = (kl_worker){.job = job, .threads = threads};
    if (batch->started) {
        batch->started(batch->context, job);
    }
    kl_job_outcome refusal = {.messages = ""};
    if (kl_worker_start(worker, batch, &refusal.error)) {
        running->free_cores -= threads;
    } else {
        batch->finished(batch->context, job, &refusal);
    }
}

static void start_jobs(pool *running)
{
    kl_worker *worker = running->workers;
    while (running->free_cores > 0 && running->next < running->batch->job_count) {
        while (worker->process != 0) {
            worker++;
        }
        start_next(running, worker);
    }
}

static void collect_jobs(pool *running)
{
    for (uint32_t i = 0; i < running->batch->cores; i++) {
        if (kl_worker_has_ended(&running->workers[i])) {
            running->free_cores += running->workers[i].threads;
            kl_worker_collect(&running->workers[i], running->batch);
        }
    }
}

/* The workers are outside the terminal's process group, so Ctrl-Z reaches them through us. */
static void suspend(const pool *running)
{
    for (uint32_t i = 0; i < running->batch->cores; i++) {
        kl_worker_signal(&running->workers[i], SIGSTOP);
    }
    raise(SIGSTOP);
    for (uint32_t i = 0; i < running->batch->cores; i++) {
        kl_worker_signal(&running->workers[i], SIGCONT);
    }
}

static int run_until_done(pool *running, const sigset_t *signals)
{
    const kl_batch *batch = running->batch;
    for (start_jobs(running); running->free_cores < batch->cores; start_jobs(running)) {
        if (batch->tick) {
            batch->tick(batch->context);
        }
        const int received = sigtimedwait(signals, NULL, &(struct timespec){.tv_sec = 1});
        collect_jobs(running);
        if (received == SIGTSTP) {
            suspend(running);
        } else if (received > 0 && received != SIGCHLD) {
            return received;
        }
    }
    return 0;
}

int kl_execute_locally(const kl_batch *batch)
{
    sigset_t signals = kl_stop_signals();
    sigaddset(&signals, SIGCHLD);
    sigaddset(&signals, SIGTSTP);
    sigset_t earlier_mask;
    sigprocmask(SIG_BLOCK, &signals, &earlier_mask);
    /* If our parent left SIGCHLD ignored, the system would discard the children's statuses. */
    signal(SIGCHLD, SIG_DFL);
    /* A dead job's orphans come to us, so that we can wait until they are gone. */
    prctl(PR_SET_CHILD_SUBREAPER, 1);

    pool running = {batch, kl_alloc(batch->cores, sizeof(kl_worker)), batch->cores, 0};
    const int stopped_by = run_until_done(&running, &signals);
    for (uint32_t i = 0; i < batch->cores; i++) {
        kl_worker_abandon(&running.workers[i]);
    }
    free(running.workers);

    prctl(PR_SET_CHILD_SUBREAPER, 0);
    /* `timeout` and impatient users signal twice, which must not cut the caller's writing short. */
    if (stopped_by == 0) {
        sigprocmask(SIG_SETMASK, &earlier_mask, NULL);
    }
    return stopped_by;
}
