/* A tool leaves nothing running, and leaves the process that runs it as it was. */
#include "support/unit.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/file.h"
#include "base/parallel.h"
#include "base/process.h"
#include "base/time_limit.h"

/* Leaves a daemon in another session, with a child of its own. All of them hold the pipe open. */
#define START_FAMILY "exec 9>lifeline; setsid sh -c 'sleep 600 & echo >&9; wait' & "

static kl_process_ending run_shell(const char *script, const char *log, int *exit_code,
                                   kl_error *error)
{
    char *folder = kl_path_folder(log);
    const kl_process shell = {.arguments = (const char *const[]){"sh", "-c", script, NULL},
                              .folder = folder,
                              .log_path = log};
    const kl_process_ending ending = kl_process_supervise(&shell, 0, exit_code, error);
    free(folder);
    return ending;
}

static void assert_logged(const char *log, const char *wanted)
{
    kl_text content = {0};
    kl_error error;
    REQUIRE_OK(kl_read_file(log, &content, &error), error);
    assert_string_equal(kl_text_string(&content), wanted);
    kl_text_free(&content);
}

static int open_lifeline(void)
{
    unlink(scratch_path("lifeline"));
    REQUIRE(mkfifo(scratch_path("lifeline"), 0600) == 0);
    const int lifeline = open(scratch_path("lifeline"), O_RDONLY | O_NONBLOCK | O_CLOEXEC);
    REQUIRE(lifeline >= 0);
    return lifeline;
}

/* 1 for the sign that the family is up, 0 when all of it is gone, and -1 when it just lives on. */
static ssize_t listen_to(int lifeline, int milliseconds)
{
    poll(&(struct pollfd){.fd = lifeline, .events = POLLIN}, 1, milliseconds);
    char sign = 0;
    return read(lifeline, &sign, 1);
}

TEST(nothing_survives_the_tool)
{
    const int lifeline = open_lifeline();
    int exit_code = 0;
    kl_error error;
    const char *script = START_FAMILY "read sign <lifeline; echo done; exit 5";
    assert_int_equal(run_shell(script, scratch_path("log"), &exit_code, &error), KL_PROCESS_ENDED);
    assert_int_equal(exit_code, 5);
    assert_logged(scratch_path("log"), "done\n");
    assert_int_equal(listen_to(lifeline, 0), 0);
    close(lifeline);
}

static void kill_owner(int signal_number, bool with_group)
{
    const int lifeline = open_lifeline();
    const char *log = scratch_path("log");
    const pid_t owner = fork();
    if (owner == 0) {
        setpgid(0, 0);
        signal(SIGINT, SIG_DFL);
        int exit_code = 0;
        kl_error error;
        run_shell("trap '' INT TERM; " START_FAMILY "wait", log, &exit_code, &error);
        _exit(0);
    }
    assert_int_equal(listen_to(lifeline, 60000), 1);
    assert_int_equal(listen_to(lifeline, 0), -1);
    kill(with_group ? -owner : owner, signal_number);
    REQUIRE(waitpid(owner, NULL, 0) == owner);
    assert_int_equal(listen_to(lifeline, 60000), 0);
    close(lifeline);
}

TEST(nothing_survives_the_owner)
{
    const int signals[] = {SIGINT, SIGTERM, SIGKILL};
    for (size_t i = 0; i < KL_COUNT(signals); i++) {
        kill_owner(signals[i], false);
        kill_owner(signals[i], true);
    }
}

TEST(a_hung_tool_is_stopped_whether_or_not_it_talks)
{
    const char *const scripts[] = {"exec >&- 2>&-; sleep 600", "while echo; do sleep 0.02; done"};
    int exit_code = 0;
    kl_error error;
    setenv(KL_TIME_LIMIT_VARIABLE, "1", 1);
    for (size_t i = 0; i < KL_COUNT(scripts); i++) {
        assert_int_equal(run_shell(scripts[i], scratch_path("log"), &exit_code, &error),
                         KL_PROCESS_TIMED_OUT);
        assert_error(&error, KL_SYSTEM_FAILED, "sh was stopped after 1 s");
    }
    setenv(KL_TIME_LIMIT_VARIABLE, "1h", 1);
    assert_int_equal(run_shell("true", scratch_path("log"), &exit_code, &error), KL_PROCESS_FAILED);
    assert_error(&error, KL_BAD_INPUT, "not '1h'");
    setenv(KL_TIME_LIMIT_VARIABLE, "0", 1);
    assert_int_equal(run_shell("sleep 0.1", scratch_path("log"), &exit_code, &error),
                     KL_PROCESS_ENDED);
    unsetenv(KL_TIME_LIMIT_VARIABLE);
}

TEST(a_suspension_does_not_use_up_the_time)
{
    kl_time_limit limit = {.seconds = 3};
    kl_time_limit_poll(&limit, NULL, 0);
    assert_true(limit.used > 0);
    limit.last_poll /= 2; /* as if for half of the time since the machine started */
    kl_time_limit_poll(&limit, NULL, 0);
    assert_false(kl_time_is_up(&limit));
}

TEST(output_that_the_log_cannot_take_is_a_failure)
{
    int exit_code = 0;
    kl_error error;
    assert_int_equal(run_shell("echo warning; true", "/dev/full", &exit_code, &error),
                     KL_PROCESS_FAILED);
    assert_error(&error, KL_SYSTEM_FAILED, "No space left");
}

static int count_descriptors(void)
{
    int count = 0;
    for (int descriptor = 0; descriptor < 256; descriptor++) {
        count += fcntl(descriptor, F_GETFD) >= 0;
    }
    return count;
}

typedef struct {
    const char *log;
    int exit_code;
} job;

static void list_own_descriptors(void *jobs, size_t index, uint32_t worker)
{
    (void)worker;
    job *own = (job *)jobs + index;
    char *script = kl_format("ls /proc/$$/fd; exit %zu", index);
    kl_error error;
    if (run_shell(script, own->log, &own->exit_code, &error) != KL_PROCESS_ENDED) {
        own->exit_code = -1;
    }
    free(script);
}

static void run_from_threads(void)
{
    job jobs[12];
    for (size_t i = 0; i < KL_COUNT(jobs); i++) {
        jobs[i].log = scratch_path((const char[]){(char)('a' + i), '\0'});
    }
    kl_parallel_for(4, KL_COUNT(jobs), list_own_descriptors, jobs);
    for (size_t i = 0; i < KL_COUNT(jobs); i++) {
        assert_int_equal(jobs[i].exit_code, i);
        assert_logged(jobs[i].log, "0\n1\n2\n");
    }
}

TEST(the_caller_keeps_its_children_descriptors_and_signals)
{
    const pid_t callers_child = fork();
    if (callers_child == 0) {
        _exit(42);
    }
    const int inheritable = open("/dev/null", O_RDONLY);
    const int descriptors = count_descriptors();
    struct sigaction before[SIGSYS];
    for (int number = 1; number < SIGSYS; number++) {
        sigaction(number, NULL, &before[number]);
    }
    run_from_threads();
    sigset_t blocked;
    sigprocmask(SIG_BLOCK, NULL, &blocked);
    assert_false(sigismember(&blocked, SIGTERM));
    for (int number = 1; number < SIGSYS; number++) {
        struct sigaction after;
        sigaction(number, NULL, &after);
        assert_true(after.sa_handler == before[number].sa_handler);
    }
    assert_int_equal(count_descriptors(), descriptors);
    int status = 0;
    assert_int_equal(wait(&status), callers_child);
    assert_int_equal(WEXITSTATUS(status), 42);
    assert_true(wait(NULL) < 0 && errno == ECHILD);
    close(inheritable);
}

TEST(a_caller_may_ignore_its_children)
{
    signal(SIGCHLD, SIG_IGN);
    run_from_threads();
    signal(SIGCHLD, SIG_DFL);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(nothing_survives_the_tool),
        cmocka_unit_test(nothing_survives_the_owner),
        cmocka_unit_test(a_hung_tool_is_stopped_whether_or_not_it_talks),
        cmocka_unit_test(a_suspension_does_not_use_up_the_time),
        cmocka_unit_test(output_that_the_log_cannot_take_is_a_failure),
        cmocka_unit_test(the_caller_keeps_its_children_descriptors_and_signals),
        cmocka_unit_test(a_caller_may_ignore_its_children),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
