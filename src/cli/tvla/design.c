/* tvla DIR. Declared in job.h. */
#include <inttypes.h>
#include <stdlib.h>

#include "assess/tvla/blame.h"
#include "assess/tvla/caveats.h"
#include "cli/trace_wording.h"
#include "cli/tracer_flags.h"
#include "cli/tvla/job.h"

const kl_flag kl_tvla_design_flags[] = {
    {"test", 0, "GROUPS", "data (the default), key, specific or random"},
    {"key", 0, "HEX", "the fixed key (default 0123456789abcdef1133...)"},
    {"data", 0, "HEX", "the fixed data (default all zero)"},
    {"decrypt", 0, NULL, "test decryption, in a core that does both"},
    {"partial", 0, NULL, "for long operations: run only from the reset to the end of --cycles"},
    {"no-locating", 0, NULL, "do not trace a leak to its nets, which takes further runs"},
    {"vcd", 0, "FILE", "write the run behind one trace as a waveform"},
    {"vcd-trace", 0, "N", "which trace that is (default 0)"},
    {0},
};

typedef struct {
    kl_tvla_job *job;
    kl_traced_subject traced;
    kl_experiment experiment;
    uint64_t dumped_trace;
    kl_arena arena;
} design_job;

static bool read_flags(design_job *work, kl_error *error)
{
    const kl_tvla_job *job = work->job;
    work->experiment = (kl_experiment){
        .decrypt = kl_flag_given(job->arguments, "decrypt"),
        .seed = job->analysis.seed,
        .trace_count = job->count > 0 ? job->count : KL_TVLA_DEFAULT_TRACES,
        .threads = job->analysis.jobs,
    };
    if (kl_flag_given(job->arguments, "vcd-trace") && !kl_flag_given(job->arguments, "vcd")) {
        return KL_FAIL(error, KL_BAD_INPUT, "--vcd-trace needs --vcd FILE");
    }
    if (kl_flag_given(job->arguments, "partial") &&
        (!kl_flag_given(job->arguments, "cycles") || kl_flag_given(job->arguments, "vcd"))) {
        return KL_FAIL(error, KL_BAD_INPUT, "--partial needs --cycles A:B, and cannot write --vcd");
    }
    return kl_tvla_read_test(job->arguments, &work->experiment.test, error) &&
           kl_flag_integer(job->arguments, "vcd-trace", 0, work->experiment.trace_count - 1,
                           &work->dumped_trace, error);
}

static bool complete_experiment(design_job *work, kl_error *error)
{
    const kl_run_shape *shape = kl_runner_shape(work->traced.runner);
    const kl_design *design = work->traced.subject.design;
    kl_experiment *experiment = &work->experiment;
    experiment->tracer = work->traced.tracer;
    experiment->decrypt |= design->decrypts;
    kl_tvla_groups groups = {experiment->test, experiment->decrypt, shape->key_bits,
                             shape->data_bits, .little_endian = design->little_endian};
    const bool ok =
        kl_check_experiment(experiment, error) &&
        kl_tvla_read_values(work->job->arguments, &groups, &work->arena,
                            json_object_get(work->traced.subject.document, "settings"), error);
    experiment->key = groups.key;
    experiment->data = groups.data;
    return ok;
}

static bool spares_design(const design_job *work, kl_error *error)
{
    const kl_design *design = work->traced.subject.design;
    bool ok = kl_tvla_spares(work->job, design->path, error);
    for (uint32_t i = 0; ok && i < design->source_count; i++) {
        ok = kl_tvla_spares(work->job, design->sources[i], error);
    }
    return ok;
}

static bool dump_waveform(const design_job *work, kl_error *error)
{
    const char *path = kl_flag_text(work->job->arguments, "vcd");
    uint32_t group = 0;
    if (!path || !kl_dump_trace(&work->experiment, work->dumped_trace, path, &group, error)) {
        return !path;
    }
    kl_json_append_text(kl_notes_of(work->traced.subject.document),
                        "The waveform shows trace %" PRIu64 ", of group %u, from cycle %d on.",
                        work->dumped_trace, group,
                        kl_runner_shape(work->traced.runner)->first_cycle - 1);
    return true;
}

static const char *groups_of(design_job *work)
{
    const bool has_choice = kl_runner_binding(work->traced.runner)->decrypt != KL_NONE;
    const char *direction = work->experiment.decrypt ? ", decrypting" : ", encrypting";
    return kl_arena_format(&work->arena, "%s%s%s", kl_group_test_phrase(work->experiment.test),
                           has_choice ? direction : "",
                           kl_trace_conditions(work->traced.tracer, &work->arena));
}

static bool conclude(design_job *work, kl_error *error)
{
    kl_tvla_job *job = work->job;
    const kl_experiment *experiment = &work->experiment;
    const kl_ttest_result *result = job->result;
    const kl_latencies *latencies = &job->latencies;
    const kl_findings findings = {
        .settings = &job->statistics,
        .result = result,
        .span = kl_tracer_span(experiment->tracer),
        .groups = groups_of(work),
        .narrowing = kl_trace_narrowing(experiment->tracer, latencies->overruns > 0, &work->arena),
    };
    json_t *document = work->traced.subject.document;
    kl_findings_to_json(&findings, document);
    kl_latencies_to_json(latencies, experiment, document);
    if (!kl_curve_leaks(&result->tested)) {
        kl_add_experiment_caveats(experiment, kl_notes_of(document));
    }
    return (!kl_curve_leaks(&result->tested) || kl_flag_given(job->arguments, "no-locating") ||
            kl_blame_leak(experiment, result, job->statistics.order, document, error)) &&
           kl_tvla_conclude(job, &findings, document, error);
}

static bool simulate(const void *experiment, const kl_trace_intake *intake, kl_error *error)
{
    return kl_simulate_traces(experiment, intake, error);
}

static bool assess(design_job *work, kl_error *error)
{
    const kl_tvla_source source = {
        .assessed = {&work->traced.subject, .spef = kl_flag_text(work->job->arguments, "spef")},
        .layout = kl_experiment_layout(&work->experiment),
        .trace_count = work->experiment.trace_count,
        .context = &work->experiment,
        .feed = simulate,
    };
    return kl_tvla_gather(work->job, &source, error) &&
           (!work->job->result || conclude(work, error));
}

static void warn_of_long_traces(const design_job *work)
{
    const kl_design *design = work->traced.subject.design;
    if (kl_design_is_slow(design) && !kl_flag_given(work->job->arguments, "partial")) {
        kl_warn("each trace runs two operations of %u cycles, so this may take hours; "
                "--partial --cycles A:B tests a part of one",
                design->cycles);
    }
}

bool kl_tvla_of_design(kl_tvla_job *job, kl_error *error)
{
    design_job work = {.job = job};
    bool ok = read_flags(&work, error) &&
              kl_traced_subject_open("tvla", job->arguments, &job->analysis, &work.traced, error) &&
              complete_experiment(&work, error) && spares_design(&work, error);
    if (ok) {
        warn_of_long_traces(&work);
        ok = dump_waveform(&work, error) && assess(&work, error);
    }
    kl_traced_subject_close(&work.traced);
    kl_arena_free(&work.arena);
    return ok;
}
