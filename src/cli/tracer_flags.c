#include "cli/tracer_flags.h"

#include <string.h>

#include "cli/flags/power.h"
#include "cli/flags/range.h"

const kl_flag kl_tracer_flags[] = {
    {"no-masks", 0, NULL, "the control: zero all randomness and extra shares"},
    {"cycles", 0, "A:B", "only cycles A to B; the start is cycle 0"},
    {"module", 0, "M", "only the power of this module or instance path"},
    {"samples-per-cycle", 0, "N", "cut each cycle into N samples (default 1)"},
    {"noise", 0, "PJ", "add Gaussian noise of this deviation (firmware: in bits)"},
    {0},
};

bool kl_read_noise_flag(const kl_arguments *arguments, const char *unit, double *noise,
                        kl_error *error)
{
    const char *text = kl_flag_text(arguments, "noise");
    if (!text || strcmp(text, "0") == 0) {
        return true;
    }
    /* Samples are floats, which greater noise could overflow. */
    return kl_flag_positive(arguments, "noise", noise, error) &&
           (*noise <= 1e12 ||
            KL_FAIL(error, KL_BAD_INPUT, "--noise is in %s, and %s is too much", unit, text));
}

static bool read_settings(const kl_arguments *arguments, kl_trace_settings *settings,
                          kl_error *error)
{
    uint64_t samples = 1;
    *settings = (kl_trace_settings){.module = kl_flag_text(arguments, "module"),
                                    .partial = kl_flag_given(arguments, "partial")};
    const bool ok = kl_read_power_flags(arguments, &settings->model, error) &&
                    kl_flag_integer(arguments, "samples-per-cycle", 1, KL_MAX_SAMPLES_PER_CYCLE,
                                    &samples, error) &&
                    kl_read_noise_flag(arguments, "pJ", &settings->noise_pj, error) &&
                    kl_read_range_flag(arguments, "cycles", &settings->has_cycles,
                                       &settings->first_cycle, &settings->last_cycle, error);
    settings->samples_per_cycle = (uint32_t)samples;
    return ok;
}

static void describe_settings(const kl_traced_subject *traced)
{
    const kl_trace_settings *settings = kl_tracer_settings(traced->tracer);
    json_t *document = traced->subject.document;
    json_t *cycles = settings->has_cycles
                         ? json_pack("[ii]", settings->first_cycle, settings->last_cycle)
                         : NULL;
    json_object_update_new(
        json_object_get(document, "settings"),
        json_pack(
            "{ssso?sisfsbso?so?}", "delays", kl_delay_model_name(settings->model.delays), "spef",
            settings->model.spef_path ? kl_json_text(settings->model.spef_path) : NULL,
            "samples_per_cycle", (int)settings->samples_per_cycle, "noise_pj", settings->noise_pj,
            "no_masks", kl_runner_settings(traced->runner)->no_masks, "cycle_range", cycles,
            "module", settings->module ? kl_json_text(settings->module) : NULL));
    if (settings->partial) {
        json_object_set_new(json_object_get(document, "settings"), "partial", json_true());
    }
    json_object_set_new(document, "power_model",
                        kl_json_text(kl_power_description(kl_tracer_power(traced->tracer))));
}

bool kl_traced_subject_open(const char *command, const kl_arguments *arguments,
                            const kl_analysis_settings *analysis, kl_traced_subject *traced,
                            kl_error *error)
{
    *traced = (kl_traced_subject){0};
    kl_trace_settings settings;
    if (!read_settings(arguments, &settings, error) ||
        !kl_subject_open(command, arguments, analysis, &traced->subject, error)) {
        return false;
    }
    const kl_runner_setup setup = {
        .design = traced->subject.design,
        .netlist = traced->subject.netlist,
        .no_masks = kl_flag_given(arguments, "no-masks"),
        .decrypt = kl_flag_given(arguments, "decrypt"),
    };
    traced->runner = kl_runner_new(&setup, error);
    traced->tracer = traced->runner ? kl_tracer_new(traced->runner, &settings, error) : NULL;
    if (!traced->tracer) {
        return false;
    }
    const char *warning = kl_power_warning(kl_tracer_power(traced->tracer));
    if (warning) {
        kl_warn("%s", warning);
    }
    describe_settings(traced);
    return true;
}

void kl_traced_subject_close(kl_traced_subject *traced)
{
    kl_tracer_free(traced->tracer);
    kl_runner_free(traced->runner);
    kl_subject_close(&traced->subject);
    *traced = (kl_traced_subject){0};
}
