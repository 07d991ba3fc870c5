#include "explore/worker.h"

#include <errno.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

static void kill_own_group(int signal_number)
{
    (void)signal_number;
    kill(0, SIGKILL);
}

/* Even after `kill -9` of the parent, the tools that this job started, and theirs, must end. */
static void die_with(pid_t parent)
{
    if (setpgid(0, 0) != 0) {
        _exit(KL_SYSTEM_FAILED);
    }
    signal(SIGHUP, kill_own_group);
    prctl(PR_SET_PDEATHSIG, SIGHUP);
    sigset_t no_signals;
    sigemptyset(&no_signals);
    sigprocmask(SIG_SETMASK, &no_signals, NULL);
    if (getppid() != parent) {
        _exit(KL_SYSTEM_FAILED);
    }
}

static _Noreturn void do_job(const kl_worker *worker, const kl_batch *batch)
{
    dup2(worker->message_file, STDOUT_FILENO);
    dup2(worker->message_file, STDERR_FILENO);
    kl_error error = {0};
    json_t *result = batch->work(batch->context, worker->job, worker->threads, &error);
    json_t *reply = result ? json_pack("{s:o}", "result", result)
                           : json_pack("{s:i, s:o}", "status", (int)error.status, "message",
                                       kl_json_text(error.message));
    kl_text text = {0};
    kl_json_format(&text, reply);
    const bool sent = dprintf(worker->reply_file, "%s", kl_text_string(&text)) >= 0;
    fflush(stdout);
    _exit(sent ? KL_OK : KL_SYSTEM_FAILED);
}

static void make_idle(kl_worker *worker)
{
    close(worker->reply_file);
    close(worker->message_file);
    *worker = (kl_worker){0};
}

bool kl_worker_start(kl_worker *worker, const kl_batch *batch, kl_error *error)
{
    worker->reply_file = memfd_create("reply", MFD_CLOEXEC);
    worker->message_file = memfd_create("messages", MFD_CLOEXEC);
    fflush(NULL);
    const pid_t parent = getpid();
    worker->process = worker->reply_file < 0 || worker->message_file < 0 ? -1 : fork();
    if (worker->process == 0) {
        die_with(parent);
        do_job(worker, batch);
    }
    if (worker->process < 0) {
        kl_error_set(error, KL_SYSTEM_FAILED, "cannot start a process: %s; try a lower -j",
                     strerror(errno));
        make_idle(worker);
        return false;
    }
    /* Both sides do this, so that the group exists whichever runs first. */
    setpgid(worker->process, worker->process);
    return true;
}

bool kl_worker_has_ended(const kl_worker *worker)
{
    /* It is not reaped yet, so its number cannot pass to a stranger before we kill its group. */
    siginfo_t change = {0};
    return worker->process != 0 &&
           waitid(P_PID, (id_t)worker->process, &change, WEXITED | WNOHANG | WNOWAIT) == 0 &&
           change.si_pid != 0;
}

void kl_worker_signal(const kl_worker *worker, int signal_number)
{
    if (worker->process != 0) {
        kill(-worker->process, signal_number);
    }
}

/* Returns the worker's own wait status. */
static int reap_group(const kl_worker *worker)
{
    kl_worker_signal(worker, SIGKILL);
    int own_status = 0;
    int status = 0;
    pid_t ended = 0;
    while ((ended = waitpid(-worker->process, &status, 0)) > 0 || errno == EINTR) {
        own_status = ended == worker->process ? status : own_status;
    }
    return own_status;
}

static kl_text content_of(int file)
{
    kl_text content = {0};
    char chunk[1 << 14];
    ssize_t length = 0;
    while ((length = pread(file, chunk, sizeof chunk, (off_t)content.length)) > 0) {
        kl_text_append(&content, chunk, (size_t)length);
    }
    return content;
}

static void explain_death(int status, kl_text *messages, kl_error *error)
{
    if (WIFSIGNALED(status) && WTERMSIG(status) == SIGKILL) {
        kl_error_set(error, KL_SYSTEM_FAILED,
                     "killed by signal 9, as when the system runs out of memory; try a lower -j");
    } else if (WIFSIGNALED(status)) {
        kl_error_set(error, KL_SYSTEM_FAILED, "ended by signal %d (%s)", WTERMSIG(status),
                     strsignal(WTERMSIG(status)));
    } else {
        while (messages->length > 0 && messages->bytes[messages->length - 1] == '\n') {
            messages->bytes[--messages->length] = '\0';
        }
        const char *last_break = strrchr(kl_text_string(messages), '\n');
        kl_error_set(error, KL_SYSTEM_FAILED, "ended with status %d and no result: %s",
                     WEXITSTATUS(status), last_break ? last_break + 1 : kl_text_string(messages));
    }
}

void kl_worker_collect(kl_worker *worker, const kl_batch *batch)
{
    const int status = reap_group(worker);
    kl_text reply_text = content_of(worker->reply_file);
    kl_text messages = content_of(worker->message_file);
    json_t *reply = status == 0 ? json_loads(kl_text_string(&reply_text), 0, NULL) : NULL;
    kl_job_outcome outcome = {.result = json_object_get(reply, "result")};
    if (!reply) {
        explain_death(status, &messages, &outcome.error);
    } else if (!outcome.result) {
        kl_error_set(&outcome.error, (kl_status)kl_json_number(reply, "status"), "%s",
                     kl_json_string(reply, "message"));
    }
    outcome.messages = kl_text_string(&messages);
    batch->finished(batch->context, worker->job, &outcome);
    json_decref(reply);
    kl_text_free(&messages);
    kl_text_free(&reply_text);
    make_idle(worker);
}

void kl_worker_abandon(kl_worker *worker)
{
    if (worker->process != 0) {
        reap_group(worker);
        make_idle(worker);
    }
}
