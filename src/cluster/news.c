/* What the user is told while the jobs run. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/clock.h"
#include "base/progress.h"
#include "cluster/tracker.h"

enum {
    LOG_INTERVAL_SECONDS = 30
};

void kl_tell_news(const kl_tracker *run, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    char *line = kl_vformat(format, arguments);
    va_end(arguments);
    fprintf(stderr, "%sslurm: %s\n", run->on_terminal ? KL_ERASE_LINE : "", line);
    free(line);
}

/* A hold or a node that is down can last for ever, so each such reason is told, once. */
static void tell_obstacle(kl_tracker *run, const kl_queued_job *job)
{
    if (kl_job_is_blocked(job) && !strstr(kl_text_string(&run->told_reasons), job->reason)) {
        kl_text_add_item(&run->told_reasons, job->reason);
        kl_tell_news(run, "job %llu waits for: %s", (unsigned long long)job->job, job->reason);
    }
}

void kl_show_standing(kl_tracker *run)
{
    uint32_t running = 0;
    for (uint32_t i = 0; i < run->array->task_count; i++) {
        const kl_tracked_task *task = &run->tasks[i];
        if (task->stage == KL_TASK_SUBMITTED && task->seen) {
            running += task->seen->phase != KL_JOB_PENDING;
            tell_obstacle(run, task->seen);
        }
    }
    const uint32_t left = kl_tasks_at(run, KL_TASK_DUE) + kl_tasks_at(run, KL_TASK_SUBMITTED);
    char *line =
        kl_format("%u of %u shards done, %u running, %u waiting", kl_tasks_at(run, KL_TASK_DONE),
                  run->array->task_count, running, left - running);
    const bool is_news = strcmp(line, kl_text_string(&run->last_line)) != 0 &&
                         kl_seconds_now() - run->last_line_at >= LOG_INTERVAL_SECONDS;
    if (run->on_terminal) {
        fprintf(stderr, KL_ERASE_LINE "slurm: %s", line);
    } else if (is_news) {
        kl_tell_news(run, "%s", line);
        kl_text_free(&run->last_line);
        kl_text_add(&run->last_line, line);
        run->last_line_at = kl_seconds_now();
    }
    free(line);
}
