#include "support/unit.h"

#include <string.h>

#include "base/memory.h"
#include "explore/progress.h"

typedef struct {
    kl_progress_job jobs[4];
    kl_progress progress;
    char *text;
    size_t length;
} fixture;

/* The job of no cost came from the cache. */
static void open_fixture(fixture *test, bool on_terminal)
{
    *test = (fixture){.jobs = {{.cost = 100}, {.cost = 0}, {.cost = 1000}, {.cost = 10}}};
    test->progress = (kl_progress){open_memstream(&test->text, &test->length),
                                   on_terminal,
                                   test->jobs,
                                   KL_COUNT(test->jobs),
                                   2,
                                   0};
}

static const char *text_of(fixture *test)
{
    fflush(test->progress.stream);
    return test->text;
}

static void close_fixture(fixture *test)
{
    fclose(test->progress.stream);
    free(test->text);
}

TEST(time_left_follows_the_pace_and_the_longest_job)
{
    fixture test;
    open_fixture(&test, false);
    kl_progress_start(&test.progress, 0, 0);
    kl_progress_finish(&test.progress, 0, "first", 300);
    /* A third as fast as guessed, and a second core cannot help the job of 1000. */
    assert_in_range((uintmax_t)kl_progress_seconds_left(&test.progress, 300), 2800, 3000);
    kl_progress_start(&test.progress, 2, 300);
    assert_in_range((uintmax_t)kl_progress_seconds_left(&test.progress, 1300), 1800, 2000);
    /* A job that is overdue is never said to be as good as done. */
    assert_true(kl_progress_seconds_left(&test.progress, 9000) > 1000);
    close_fixture(&test);
}

TEST(a_log_gets_whole_lines_and_few)
{
    fixture test;
    open_fixture(&test, false);
    kl_progress_start(&test.progress, 3, 0);
    kl_progress_finish(&test.progress, 3, "small: ok", 10);
    kl_progress_start(&test.progress, 2, 10);
    for (int second = 10; second < 60; second++) {
        kl_progress_tick(&test.progress, second);
    }
    assert_string_equal(text_of(&test), "[1/3] small: ok (10 s; about 17 min left)\n"
                                        "1 of 3 done, 1 running, about 16 min left\n");
    close_fixture(&test);
}

TEST(a_terminal_gets_one_line_that_is_redrawn)
{
    fixture test;
    open_fixture(&test, true);
    kl_progress_tick(&test.progress, 0);
    kl_progress_tick(&test.progress, 1);
    assert_contains(text_of(&test), "min left\r\033[K[");
    assert_null(strchr(text_of(&test), '\n'));
    close_fixture(&test);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(time_left_follows_the_pace_and_the_longest_job),
        cmocka_unit_test(a_log_gets_whole_lines_and_few),
        cmocka_unit_test(a_terminal_gets_one_line_that_is_redrawn),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
