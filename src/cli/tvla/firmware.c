/* tvla on firmware. Declared in job.h. */
#include <inttypes.h>

#include "assess/firmware/blame.h"
#include "assess/tvla/caveats.h"
#include "cli/leak_flags.h"
#include "cli/tvla/job.h"

typedef struct {
    kl_tvla_job *job;
    kl_firmware_subject subject;
    kl_firmware_tracer tracer;
    kl_firmware_experiment experiment;
} firmware_job;

static bool plan_experiment(firmware_job *work, kl_error *error)
{
    kl_tvla_job *job = work->job;
    kl_firmware_subject *subject = &work->subject;
    const kl_target *target = &subject->target;
    kl_tvla_groups groups = {.decrypt = target->design->decrypts,
                             .key_bits = 8 * target->key_bytes,
                             .data_bits = 8 * target->input_bytes};
    const bool ok =
        kl_tvla_read_test(job->arguments, &groups.test, error) &&
        kl_check_firmware_test(target, groups.test, error) &&
        kl_tvla_read_values(job->arguments, &groups, &subject->arena, subject->settings, error) &&
        kl_open_firmware_tracer(job->arguments, job->statistics.bivariate ? "sum" : "all",
                                job->analysis.seed, subject, &work->tracer, error);
    job->statistics.channels = work->tracer.span.samples_per_cycle;
    work->experiment = (kl_firmware_experiment){
        .tracer = &work->tracer,
        .test = groups.test,
        .key = groups.key,
        .data = groups.data,
        .seed = job->analysis.seed,
        .trace_count = job->count > 0 ? job->count : KL_TVLA_DEFAULT_TRACES,
        .threads = job->analysis.jobs,
    };
    return ok;
}

static void add_notes(const firmware_job *work, const kl_latencies *latencies, bool leaks)
{
    const kl_target *target = &work->subject.target;
    json_t *notes = kl_notes_of(work->subject.document);
    if (latencies->overruns > 0 && !work->tracer.settings.has_steps) {
        kl_json_append_text(notes,
                            "%" PRIu64 " calls ran on after the end of their trace. Cover them "
                            "with --steps.",
                            latencies->overruns);
    }
    if (leaks && latencies->fewest != latencies->most) {
        kl_json_append_text(notes, "Where calls take different paths, a step is a different "
                                   "instruction in each, and the blame follows one call's path.");
    }
    if (leaks && !kl_firmware_is_masked(target->firmware)) {
        kl_json_append_text(notes, "The firmware has no shares and no randomness, so every "
                                   "instruction that touches the data leaks.");
    }
    if (!leaks) {
        kl_add_group_caveats(work->experiment.test, target->key_bytes > 0, notes);
    }
    if (!leaks && (target->firmware->setup[0].function || target->firmware->finish.function)) {
        kl_json_append_text(
            notes, "Only %s was traced. To assess the set-up or the finish, make it the entry.",
            target->design->top);
    }
}

static bool conclude(firmware_job *work, kl_error *error)
{
    kl_tvla_job *job = work->job;
    const kl_firmware_experiment *experiment = &work->experiment;
    const kl_ttest_result *result = job->result;
    const kl_latencies *latencies = &job->latencies;
    kl_arena *arena = &work->subject.arena;
    const kl_findings findings = {
        .settings = &job->statistics,
        .result = result,
        .span = &work->tracer.span,
        .groups = kl_arena_format(arena, "%s%s", kl_group_test_phrase(experiment->test),
                                  kl_leak_conditions(&work->tracer, arena)),
        .narrowing = kl_leak_narrowing(&work->tracer, latencies->overruns > 0, arena),
    };
    json_t *document = work->subject.document;
    const bool leaks = kl_curve_leaks(&result->tested);
    kl_findings_to_json(&findings, document);
    kl_judge_leak_models(&work->tracer, result, document);
    kl_add_latency(latencies, experiment->trace_count, document);
    add_notes(work, latencies, leaks);
    return (!leaks || kl_blame_instructions(experiment, &findings, document, error)) &&
           kl_tvla_conclude(job, &findings, document, error);
}

static bool simulate(const void *experiment, const kl_trace_intake *intake, kl_error *error)
{
    return kl_simulate_firmware_traces(experiment, intake, error);
}

static bool assess(firmware_job *work, kl_error *error)
{
    const kl_tvla_source source = {
        .assessed = {.firmware = &work->subject},
        .layout = kl_firmware_experiment_layout(&work->experiment),
        .trace_count = work->experiment.trace_count,
        .context = &work->experiment,
        .feed = simulate,
    };
    return kl_tvla_gather(work->job, &source, error) &&
           (!work->job->result || conclude(work, error));
}

bool kl_tvla_of_firmware(kl_tvla_job *job, kl_error *error)
{
    static const char *const flags[] = {"count", "order", "bivariate",        "window", "test",
                                        "key",   "data",  KL_LEAK_FLAG_NAMES, NULL};
    firmware_job work = {.job = job};
    const bool ok = kl_firmware_subject_open("tvla", flags, job->arguments, &job->analysis,
                                             &work.subject, error) &&
                    plan_experiment(&work, error) && assess(&work, error);
    kl_firmware_subject_close(&work.subject);
    return ok;
}
