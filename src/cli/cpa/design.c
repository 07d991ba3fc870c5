/* cpa DIR: attacks simulated traces by the models, then by a profile, and reports the stronger. */
#include <math.h>

#include "assess/cpa/profiled_attack.h"
#include "cli/cpa/job.h"
#include "cli/trace_wording.h"
#include "cli/tracer_flags.h"

enum {
    DEFAULT_TRACES = 20000
};

typedef struct {
    kl_cpa_result *result; /* NULL when the attack was not made */
    kl_trace_span span;
    json_t *findings;
} outcome;

static void qualify_verdict(const kl_tracer *tracer, json_t *document)
{
    kl_arena arena = {0};
    kl_cpa_qualify_verdict(document, kl_trace_conditions(tracer, &arena),
                           kl_trace_narrowing(tracer, false, &arena));
    kl_arena_free(&arena);
}

static bool keep_outcome(outcome *kept, kl_cpa_result *result, const kl_tracer *tracer)
{
    *kept = (outcome){result, *kl_tracer_span(tracer), json_object()};
    if (result) {
        kl_cpa_describe(result, (kl_cpa_timeline){0, &kept->span}, kept->findings);
    }
    return result != NULL;
}

static bool attack_by_models(const kl_cpa_job *job, const kl_subject *subject,
                             kl_cpa_simulation simulation, outcome *found, kl_error *error)
{
    simulation.follows_zero_block = true;
    const kl_cpa_target target = {
        .assessed = {subject, .spef = kl_flag_text(job->arguments, "spef")},
        .trace_count = simulation.count,
        .sample_count = kl_tracer_span(simulation.tracer)->sample_count,
        .simulation = &simulation,
    };
    kl_cpa_result *result = NULL;
    const bool ok = kl_cpa_attack_target(job, &target, &result, error);
    keep_outcome(found, result, simulation.tracer);
    return ok;
}

static bool attack_by_profile(const kl_cpa_job *job, kl_cpa_simulation simulation,
                              const kl_cpa_result *plain, outcome *found, kl_error *error)
{
    const bool applies = !kl_flag_given(job->arguments, "model") && job->request.order == 1 &&
                         kl_cpa_depth(&job->cipher) == 1;
    const bool may_refine = !kl_flag_given(job->arguments, "samples-per-cycle");
    kl_trace_settings settings;
    if (!applies || !kl_cpa_focus(plain, simulation.tracer, may_refine, &settings)) {
        return true;
    }
    kl_tracer *tracer = kl_tracer_new(kl_tracer_runner(simulation.tracer), &settings, error);
    simulation.tracer = tracer;
    const bool ok =
        tracer &&
        keep_outcome(found, kl_cpa_profiled_attack(&job->cipher, &simulation, error), tracer);
    kl_tracer_free(tracer);
    return ok;
}

/* Recovery with fewer traces is stronger, and without recovery, lower ranks are. */
static double strength(const outcome *found)
{
    const json_t *ranks = json_object_get(found->findings, "ranks");
    const double enough = kl_json_number(found->findings, "traces_to_recover");
    if (!found->result) {
        return -INFINITY;
    }
    return enough > 0
               ? 1 / enough
               : -kl_json_number(json_array_get(ranks, json_array_size(ranks) - 1), "rank_bits");
}

static json_t *describe_profile(const outcome *profiled)
{
    if (!profiled->result) {
        return json_null();
    }
    return json_pack("{s:i, s:[i,i], s:i}", "traces", KL_CPA_PROFILE_TRACES, "cycle_range",
                     profiled->span.first_cycle, profiled->span.last_cycle, "samples_per_cycle",
                     (int)profiled->span.samples_per_cycle);
}

static bool report_stronger(const kl_cpa_job *job, const outcome *plain, const outcome *profiled,
                            const kl_traced_subject *traced, kl_error *error)
{
    json_t *document = traced->subject.document;
    const outcome *stronger = strength(profiled) > strength(plain) ? profiled : plain;
    json_t *models = json_object_get(plain->findings, "models");
    if (profiled->result) {
        json_array_extend(models, json_object_get(profiled->findings, "models"));
    }
    json_object_update(document, stronger->findings);
    json_object_set(document, "models", models);
    json_object_set(document, "traces_to_recover_unprofiled",
                    json_object_get(plain->findings, "traces_to_recover"));
    json_object_set_new(document, "profile", describe_profile(profiled));
    if (!profiled->result && !json_is_true(json_object_get(document, "recovered"))) {
        json_object_set_new(document, "verdict",
                            json_sprintf("%s No profiled attack was made, and one may be stronger.",
                                         kl_json_string(document, "verdict")));
    }
    qualify_verdict(traced->tracer, document);
    return kl_cpa_report(job, stronger->result, (kl_cpa_timeline){0, &stronger->span}, document,
                         error);
}

static bool attack_subject(kl_cpa_job *job, const kl_traced_subject *traced, kl_error *error)
{
    const kl_cpa_simulation simulation = {
        .tracer = traced->tracer,
        .key = job->key,
        .count = job->count ? job->count : DEFAULT_TRACES,
        .seed = job->analysis.seed,
        .jobs = job->analysis.jobs,
    };
    outcome plain = {0};
    outcome profiled = {0};
    bool ok = kl_cpa_prepare_simulation(job, traced->subject.design, "all", error) &&
              attack_by_models(job, &traced->subject, simulation, &plain, error);
    if (plain.result) {
        ok = attack_by_profile(job, simulation, plain.result, &profiled, error) &&
             report_stronger(job, &plain, &profiled, traced, error);
    }
    json_decref(plain.findings);
    json_decref(profiled.findings);
    kl_cpa_result_free(plain.result);
    kl_cpa_result_free(profiled.result);
    return ok;
}

bool kl_cpa_of_design(kl_cpa_job *job, kl_error *error)
{
    kl_traced_subject traced;
    const bool ok = kl_traced_subject_open("cpa", job->arguments, &job->analysis, &traced, error) &&
                    attack_subject(job, &traced, error);
    kl_traced_subject_close(&traced);
    return ok;
}
