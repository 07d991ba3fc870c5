#include "explore/progress.h"

#include <math.h>

#include "base/progress.h"

enum {
    LOG_INTERVAL_SECONDS = 30,
    BAR_WIDTH = 20,
    /* The guesses count for this many seconds of evidence, so one quick job does not sway us. */
    TRUST_IN_GUESSES_SECONDS = 5
};

typedef struct {
    char text[32];
} duration;

static duration duration_of(double seconds)
{
    duration shown;
    if (seconds < 100) {
        snprintf(shown.text, sizeof shown.text, "%.0f s", ceil(seconds));
    } else if (seconds < 6000) {
        snprintf(shown.text, sizeof shown.text, "%.0f min", seconds / 60);
    } else {
        snprintf(shown.text, sizeof shown.text, "%.1f h", seconds / 3600);
    }
    return shown;
}

/* Real seconds for each guessed second. A job that is overdue is evidence too. */
static double pace_of(const kl_progress *progress, double now)
{
    double taken = TRUST_IN_GUESSES_SECONDS;
    double guessed = TRUST_IN_GUESSES_SECONDS;
    for (size_t i = 0; i < progress->job_count; i++) {
        const kl_progress_job *job = &progress->jobs[i];
        if (job->finished) {
            taken += job->end_time - job->start_time;
            guessed += job->cost;
        }
    }
    const double pace_so_far = taken / guessed;
    for (size_t i = 0; i < progress->job_count; i++) {
        const kl_progress_job *job = &progress->jobs[i];
        if (job->started && !job->finished && now - job->start_time > pace_so_far * job->cost) {
            taken += now - job->start_time;
            guessed += job->cost;
        }
    }
    return taken / guessed;
}

double kl_progress_seconds_left(const kl_progress *progress, double now)
{
    const double pace = pace_of(progress, now);
    double total = 0;
    double longest = 0;
    for (size_t i = 0; i < progress->job_count; i++) {
        const kl_progress_job *job = &progress->jobs[i];
        if (!job->finished) {
            const double spent = job->started ? now - job->start_time : 0;
            /* The longer a job is overdue, the longer it is likely to go on. */
            const double expected = pace * job->cost;
            const double left =
                fmax(expected - spent, spent > expected ? spent / 3 : expected / 10);
            total += left;
            longest = fmax(longest, left);
        }
    }
    return fmax(total / progress->cores, longest);
}

typedef struct {
    size_t finished;
    size_t running;
    size_t all;
    double finished_cost;
    double all_cost;
} tally;

static tally tally_of(const kl_progress *progress)
{
    tally jobs = {0};
    for (size_t i = 0; i < progress->job_count; i++) {
        const kl_progress_job *job = &progress->jobs[i];
        jobs.all += job->cost > 0;
        jobs.finished += job->finished;
        jobs.running += job->started && !job->finished;
        jobs.all_cost += job->cost;
        jobs.finished_cost += job->finished ? job->cost : 0;
    }
    return jobs;
}

void kl_progress_clear(const kl_progress *progress)
{
    if (progress->on_terminal) {
        fputs(KL_ERASE_LINE, progress->stream);
    }
}

void kl_progress_start(kl_progress *progress, size_t job, double now)
{
    progress->jobs[job].started = true;
    progress->jobs[job].start_time = now;
}

void kl_progress_finish(kl_progress *progress, size_t job, const char *news, double now)
{
    progress->jobs[job].finished = true;
    progress->jobs[job].end_time = now;
    const tally jobs = tally_of(progress);
    kl_progress_clear(progress);
    fprintf(progress->stream, "[%zu/%zu] %s (%s", jobs.finished, jobs.all, news,
            duration_of(now - progress->jobs[job].start_time).text);
    if (jobs.finished < jobs.all && !progress->on_terminal) {
        fprintf(progress->stream, "; about %s left",
                duration_of(kl_progress_seconds_left(progress, now)).text);
    }
    fputs(")\n", progress->stream);
    progress->last_line_time = now;
}

void kl_progress_tick(kl_progress *progress, double now)
{
    if (!progress->on_terminal && now - progress->last_line_time < LOG_INTERVAL_SECONDS) {
        return;
    }
    const tally jobs = tally_of(progress);
    kl_progress_clear(progress);
    if (progress->on_terminal) {
        const int filled = (int)(BAR_WIDTH * jobs.finished_cost / jobs.all_cost);
        fprintf(progress->stream, "[%-*.*s] ", BAR_WIDTH, filled, "####################");
    }
    fprintf(progress->stream, "%zu of %zu done, %zu running, about %s left%s", jobs.finished,
            jobs.all, jobs.running, duration_of(kl_progress_seconds_left(progress, now)).text,
            progress->on_terminal ? "" : "\n");
    progress->last_line_time = now;
}
