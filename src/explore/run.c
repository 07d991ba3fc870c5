#include "explore/run.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "base/clock.h"
#include "base/digest.h"
#include "base/file.h"
#include "explore/executor.h"
#include "explore/point_job.h"
#include "explore/progress.h"
#include "flow/scratch.h"

enum {
    /* So many points take a second or two, which needs no message. */
    QUICKLY_GENERATED = 100
};

typedef struct {
    kl_sweep_run *run;
    kl_shard_place place;
    size_t own_points;
    size_t *jobs;
    kl_scratch scratch;
    kl_progress progress;
} runner;

typedef json_t *point_work(const kl_point_job *job, kl_error *error);

/* The program is part of the conditions, so that a rebuilt one never serves the old one's figures.
 */
static bool describe_conditions(kl_sweep_run *run, kl_error *error)
{
    kl_text program = {0};
    run->conditions = kl_measure_conditions("explore", run->settings, error);
    const bool ok = run->conditions && kl_read_file("/proc/self/exe", &program, error);
    if (ok) {
        /* Each point has its own goal, whatever the sweep's default is. */
        json_object_del(json_object_get(run->conditions, "settings"), "goal");
        kl_json_format(&run->cache_conditions, run->conditions);
        kl_text_add(&run->cache_conditions, kl_digest_of(program.bytes, program.length).hex);
    }
    /* These come last, so that sweeps with and without verdicts share their measurements. */
    if (ok && run->settings->assessed_traces > 0) {
        json_object_update_new(json_object_get(run->conditions, "settings"),
                               json_pack("{s:I, s:I}", "traces",
                                         (json_int_t)run->settings->assessed_traces, "faults",
                                         (json_int_t)run->settings->assessed_faults));
    }
    kl_text_free(&program);
    return ok;
}

static json_t *work_in_child(const runner *state, size_t index, uint32_t threads, point_work *work,
                             kl_error *error)
{
    char *folder = kl_format("%s/point-%zu", state->scratch.folder, index + 1);
    kl_point_job job = {&state->run->sweep->points.items[index], *state->run->settings,
                        kl_text_string(&state->run->cache_conditions), folder};
    job.settings.synthesis.goal = job.point->goal;
    job.settings.synthesis.threads = threads;
    json_t *result = work(&job, error);
    free(folder);
    return result;
}

static json_t *look_up(void *context, size_t index, uint32_t threads, kl_error *error)
{
    return work_in_child(context, index, threads, kl_point_look_up, error);
}

static json_t *measure(void *context, size_t index, uint32_t threads, kl_error *error)
{
    return work_in_child(context, index, threads, kl_point_measure, error);
}

static void record_failure(kl_point_outcome *outcome, kl_status status, const char *reason)
{
    outcome->status = status;
    outcome->reason = kl_format("%s", reason);
}

static void note_look_up(void *context, size_t index, const kl_job_outcome *job)
{
    runner *state = context;
    kl_point_outcome *outcome = &state->run->outcomes[index];
    if (job->result) {
        outcome->measurement = json_incref(json_object_get(job->result, "measurement"));
        state->progress.jobs[index].cost = kl_json_number(job->result, "cost");
    } else {
        record_failure(outcome, job->error.status, job->error.message);
    }
}

static void note_start(void *context, size_t index)
{
    runner *state = context;
    kl_progress_start(&state->progress, index, kl_seconds_now());
}

static void note_measurement(void *context, size_t index, const kl_job_outcome *job)
{
    runner *state = context;
    kl_point_outcome *outcome = &state->run->outcomes[index];
    outcome->measurement = json_incref(job->result);
    if (!job->result) {
        record_failure(outcome, job->error.status, job->error.message);
    } else if (*kl_json_string(job->result, "failure")) {
        record_failure(outcome, KL_CHECK_FAILED, kl_json_string(job->result, "failure"));
    }
    char *news = kl_format("%s: %s", state->run->sweep->points.items[index].title,
                           outcome->reason ? "FAILED" : "ok");
    kl_progress_finish(&state->progress, index, news, kl_seconds_now());
    free(news);
    const size_t length = strlen(job->messages);
    fprintf(stderr, "%s%s", job->messages,
            length > 0 && job->messages[length - 1] != '\n' ? "\n" : "");
}

static void note_time(void *context)
{
    runner *state = context;
    kl_progress_tick(&state->progress, kl_seconds_now());
}

/* Generates every point before any is measured, so that a bad file among the options shows at once.
 */
static bool look_up_points(runner *state, kl_error *error)
{
    kl_sweep_run *run = state->run;
    for (size_t i = state->place.number - 1; i < run->point_count; i += state->place.count) {
        state->jobs[state->own_points++] = i;
    }
    if (state->own_points > QUICKLY_GENERATED) {
        fprintf(stderr, "Generating %zu points\n", state->own_points);
    }
    run->stopped_by = kl_execute_locally(&(kl_batch){
        .jobs = state->jobs,
        .job_count = state->own_points,
        .cores = state->progress.cores,
        .context = state,
        .work = look_up,
        .finished = note_look_up,
    });
    for (size_t i = 0; run->stopped_by == 0 && i < run->point_count; i++) {
        if (run->outcomes[i].status == KL_BAD_INPUT) {
            return KL_FAIL(error, KL_BAD_INPUT, "%s: %s", state->run->sweep->points.items[i].title,
                           run->outcomes[i].reason);
        }
    }
    return true;
}

static int costlier_first(const void *left, const void *right, void *context)
{
    const kl_progress_job *jobs = context;
    const size_t first = *(const size_t *)left;
    const size_t second = *(const size_t *)right;
    if (jobs[first].cost != jobs[second].cost) {
        return jobs[first].cost > jobs[second].cost ? -1 : 1;
    }
    return first < second ? -1 : 1;
}

/* Costly points go first, so that no core idles at the end. The cheapest one leads, though: it
 * soon shows the pace, or that every point is going to fail. Returns how many are due. */
static size_t order_jobs(const runner *state, size_t *jobs)
{
    size_t count = 0;
    for (size_t i = 0; i < state->run->point_count; i++) {
        if (state->progress.jobs[i].cost > 0) {
            jobs[count++] = i;
        }
    }
    if (count > 1) {
        qsort_r(jobs, count, sizeof *jobs, costlier_first, state->progress.jobs);
        const size_t cheapest = jobs[count - 1];
        memmove(jobs + 1, jobs, (count - 1) * sizeof *jobs);
        jobs[0] = cheapest;
    }
    return count;
}

static void measure_points(runner *state)
{
    kl_sweep_run *run = state->run;
    const size_t due = order_jobs(state, state->jobs);
    size_t cached = 0;
    for (size_t i = 0; i < run->point_count; i++) {
        cached += run->outcomes[i].measurement != NULL;
    }
    fprintf(stderr, "%s: %zu point%s, %zu in the cache, %zu to measure\n", state->run->sweep->title,
            state->own_points, state->own_points == 1 ? "" : "s", cached, due);
    run->stopped_by = kl_execute_locally(&(kl_batch){
        .jobs = state->jobs,
        .job_count = due,
        .cores = state->progress.cores,
        .context = state,
        .work = measure,
        .started = note_start,
        .finished = note_measurement,
        .tick = note_time,
    });
    kl_progress_clear(&state->progress);
}

static kl_progress progress_on_standard_error(size_t job_count, uint32_t cores)
{
    const char *terminal = getenv("TERM");
    return (kl_progress){
        .stream = stderr,
        .on_terminal = isatty(STDERR_FILENO) && terminal && strcmp(terminal, "dumb") != 0,
        .jobs = kl_alloc(job_count, sizeof(kl_progress_job)),
        .job_count = job_count,
        .cores = KL_MAX(cores, 1),
        .last_line_time = kl_seconds_now(),
    };
}

static bool work_on_points(kl_sweep_run *run, kl_shard_place place, bool measuring, kl_error *error)
{
    runner state = {.run = run, .place = place};
    if (!kl_scratch_open(&state.scratch, error)) {
        return false;
    }
    state.progress = progress_on_standard_error(run->point_count, run->settings->synthesis.threads);
    state.jobs = kl_alloc(run->point_count, sizeof *state.jobs);
    const bool ok = look_up_points(&state, error);
    if (ok && measuring && run->stopped_by == 0) {
        measure_points(&state);
    }
    free(state.jobs);
    free(state.progress.jobs);
    kl_scratch_close(&state.scratch);
    return ok;
}

bool kl_sweep_run_begin(kl_sweep_run *run, const kl_sweep *sweep,
                        const kl_measure_settings *settings, kl_error *error)
{
    *run = (kl_sweep_run){
        .outcomes = kl_alloc(sweep->points.count, sizeof *run->outcomes),
        .point_count = sweep->points.count,
        .sweep = sweep,
        .settings = settings,
    };
    return describe_conditions(run, error);
}

bool kl_sweep_run_measure(kl_sweep_run *run, kl_shard_place place, kl_error *error)
{
    return work_on_points(run, place, true, error);
}

bool kl_sweep_run_look_up(kl_sweep_run *run, kl_error *error)
{
    return work_on_points(run, (kl_shard_place){1, 1}, false, error);
}

void kl_point_outcome_clear(kl_point_outcome *outcome)
{
    json_decref(outcome->measurement);
    free(outcome->reason);
    *outcome = (kl_point_outcome){0};
}

void kl_sweep_run_free(kl_sweep_run *run)
{
    for (size_t i = 0; i < run->point_count; i++) {
        kl_point_outcome_clear(&run->outcomes[i]);
    }
    free(run->outcomes);
    json_decref(run->conditions);
    kl_text_free(&run->cache_conditions);
    *run = (kl_sweep_run){0};
}
