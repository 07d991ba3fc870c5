/* Says how far a batch of jobs has come, and how long the rest will take. */
#ifndef KL_EXPLORE_PROGRESS_H
#define KL_EXPLORE_PROGRESS_H

#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>

typedef struct {
    double cost; /* a guess in seconds, of which the ratios matter; 0 when there is nothing to do */
    bool started;
    bool finished;
    double start_time;
    double end_time;
} kl_progress_job;

/* Times are in seconds, on any one clock. */
typedef struct {
    FILE *stream;
    bool on_terminal; /* keep a status line up to date; a log gets one every half minute */
    kl_progress_job *jobs;
    size_t job_count;
    uint32_t cores;
    double last_line_time;
} kl_progress;

void kl_progress_start(kl_progress *progress, size_t job, double now);
/* Prints a line with the count, `news`, the job's duration and the time left. */
void kl_progress_finish(kl_progress *progress, size_t job, const char *news, double now);
void kl_progress_tick(kl_progress *progress, double now);
/* Takes the status line off the terminal, to make way for other text. */
void kl_progress_clear(const kl_progress *progress);

double kl_progress_seconds_left(const kl_progress *progress, double now);

#endif
