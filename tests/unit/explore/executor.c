#include "support/unit.h"

#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/stop_signals.h"
#include "explore/executor.h"

enum {
    SUCCEEDS,
    FAILS,
    CRASHES,
    IS_KILLED,
    EXITS,
    SAYS_MUCH,
    JOB_KINDS,
    MUCH = 1 << 20 /* more than a pipe holds */
};

typedef struct {
    json_t *results[JOB_KINDS];
    kl_error errors[JOB_KINDS];
    size_t message_lengths[JOB_KINDS];
    size_t finished_count;
    int pipe_ends[2];
    int signal_to_parent;
} record;

static json_t *do_job(void *context, size_t job, uint32_t threads, kl_error *error)
{
    (void)context;
    if (job == FAILS) {
        kl_error_set(error, KL_BAD_INPUT, "no such thing");
        return NULL;
    }
    if (job == CRASHES) {
        signal(SIGUSR1, SIG_DFL);
        raise(SIGUSR1);
    } else if (job == IS_KILLED) {
        raise(SIGKILL);
    } else if (job == EXITS) {
        fputs("earlier\nout of memory\n", stderr);
        _exit(3);
    } else if (job == SAYS_MUCH) {
        fprintf(stderr, "%*s", MUCH, "");
    }
    return json_integer(threads);
}

static void note(void *context, size_t job, const kl_job_outcome *outcome)
{
    record *seen = context;
    seen->results[job] = json_incref(outcome->result);
    seen->errors[job] = outcome->error;
    seen->message_lengths[job] = strlen(outcome->messages);
    seen->finished_count++;
}

static void forget(record *seen)
{
    for (size_t i = 0; i < JOB_KINDS; i++) {
        json_decref(seen->results[i]);
    }
}

TEST(a_job_that_dies_loses_only_itself)
{
    const size_t jobs[] = {CRASHES, IS_KILLED, EXITS, FAILS, SUCCEEDS, SAYS_MUCH};
    record seen = {0};
    const kl_batch batch = {jobs, JOB_KINDS, 2, &seen, do_job, NULL, note, NULL};
    assert_int_equal(kl_execute_locally(&batch), 0);
    assert_int_equal(seen.finished_count, JOB_KINDS);
    for (size_t job = 0; job < JOB_KINDS; job++) {
        assert_int_equal(seen.results[job] != NULL, job == SUCCEEDS || job == SAYS_MUCH);
    }
    assert_error(&seen.errors[FAILS], KL_BAD_INPUT, "no such thing");
    assert_error(&seen.errors[CRASHES], KL_SYSTEM_FAILED, "ended by signal");
    assert_error(&seen.errors[IS_KILLED], KL_SYSTEM_FAILED, "runs out of memory");
    assert_error(&seen.errors[EXITS], KL_SYSTEM_FAILED, "status 3 and no result: out of memory");
    assert_int_equal(seen.message_lengths[SAYS_MUCH], MUCH);
    forget(&seen);
}

TEST(few_jobs_share_out_many_cores)
{
    const size_t jobs[] = {SUCCEEDS, SAYS_MUCH};
    record seen = {0};
    assert_int_equal(kl_execute_locally(&(kl_batch){jobs, 2, 7, &seen, do_job, NULL, note, NULL}),
                     0);
    assert_int_equal(json_integer_value(seen.results[SUCCEEDS]), 4);
    assert_int_equal(json_integer_value(seen.results[SAYS_MUCH]), 3);
    forget(&seen);
}

/* Starts a tool that would outlive the job, and then signals the executor's process. */
static json_t *start_tool_and_signal(void *context, size_t job, uint32_t threads, kl_error *error)
{
    const record *seen = context;
    if (fork() != 0) {
        kill(getppid(), seen->signal_to_parent);
    }
    sleep(60);
    return do_job(context, job, threads, error);
}

/* Every descendant inherits the pipe, so it reads as ended only when all of them are gone. */
static int status_after(int signal_number)
{
    record seen = {.signal_to_parent = signal_number};
    REQUIRE(pipe(seen.pipe_ends) == 0);
    const pid_t executor = fork();
    if (executor == 0) {
        const size_t jobs[] = {SUCCEEDS, SUCCEEDS, SUCCEEDS};
        const int stopped_by = kl_execute_locally(
            &(kl_batch){jobs, 3, 2, &seen, start_tool_and_signal, NULL, note, NULL});
        if (stopped_by == 0 || seen.finished_count > 0) {
            _exit(1);
        }
        kl_end_by_signal(stopped_by);
    }
    close(seen.pipe_ends[1]);
    char byte = 0;
    alarm(20);
    assert_int_equal(read(seen.pipe_ends[0], &byte, 1), 0);
    alarm(0);
    close(seen.pipe_ends[0]);
    int status = 0;
    assert_int_equal(waitpid(executor, &status, 0), executor);
    return status;
}

TEST(nothing_outlives_a_signal)
{
    const int signals[] = {SIGINT, SIGTERM, SIGKILL};
    for (size_t i = 0; i < KL_COUNT(signals); i++) {
        const int status = status_after(signals[i]);
        assert_true(WIFSIGNALED(status));
        assert_int_equal(WTERMSIG(status), signals[i]);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_job_that_dies_loses_only_itself),
        cmocka_unit_test(few_jobs_share_out_many_cores),
        cmocka_unit_test(nothing_outlives_a_signal),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
