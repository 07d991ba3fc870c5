#include "cli/leak_flags.h"

#include <string.h>

#include "cli/flags/range.h"
#include "cli/tracer_flags.h"

const kl_flag kl_leak_flags[] = {
    {"leakage", 0, "MODELS",
     "firmware: weight, register, bus, operands; a,b apart, a+b summed; or all, or sum"},
    {"steps", 0, "A:B", "firmware: only steps A to B, counted from 0"},
    {0},
};

static bool read_models(const char *text, kl_step_settings *settings, kl_error *error)
{
    const bool is_sum = strcmp(text, "sum") == 0;
    if (strchr(text, '+') && strchr(text, ',')) {
        return KL_FAIL(error, KL_BAD_INPUT,
                       "--leakage joins its models with commas, to judge them apart, or with plus "
                       "signs, to sum them; '%s' has both",
                       text);
    }
    settings->apart = !is_sum && !strchr(text, '+');
    const bool ok = kl_leak_models_parse(is_sum ? "all" : text, &settings->models, error);
    if (!ok) {
        kl_error_prefix(error, "--leakage");
    }
    return ok;
}

static void describe(const kl_firmware_tracer *tracer, const kl_firmware_subject *subject)
{
    const kl_step_settings *settings = &tracer->settings;
    kl_text models = {0};
    kl_add_leak_models(&models, settings);
    json_t *steps =
        settings->has_steps ? json_pack("[i, i]", settings->first_step, settings->last_step) : NULL;
    json_object_update_new(subject->settings,
                           json_pack("{s:s, s:f, s:b, s:o?}", "leakage", models.bytes, "noise_bits",
                                     settings->noise_bits, "no_masks", tracer->target->no_masks,
                                     "step_range", steps));
    json_object_set_new(
        subject->document, "power_model",
        json_sprintf("Hamming weights and distances (%s), %s, on a simulated %s. This is a model "
                     "and no board: a real processor has further hidden registers and couplings.",
                     models.bytes, settings->apart ? "each a sample of its own" : "summed",
                     tracer->target->cpu->name));
    kl_text_free(&models);
}

bool kl_open_firmware_tracer(const kl_arguments *arguments, const char *usual_leakage,
                             uint64_t seed, kl_firmware_subject *subject,
                             kl_firmware_tracer *tracer, kl_error *error)
{
    const char *leakage = kl_flag_text(arguments, "leakage");
    kl_step_settings settings = {0};
    const bool ok = read_models(leakage ? leakage : usual_leakage, &settings, error) &&
                    kl_read_noise_flag(arguments, "bits", &settings.noise_bits, error) &&
                    kl_read_range_flag(arguments, "steps", &settings.has_steps,
                                       &settings.first_step, &settings.last_step, error) &&
                    kl_firmware_tracer_init(tracer, &subject->target, &settings, seed, error);
    if (ok) {
        describe(tracer, subject);
    }
    return ok;
}

const char *kl_leak_conditions(const kl_firmware_tracer *tracer, kl_arena *arena)
{
    const double noise = tracer->settings.noise_bits;
    return kl_arena_format(arena, "%s%s", tracer->target->no_masks ? ", with masks off" : "",
                           noise > 0 ? kl_arena_format(arena, ", with noise of %g bits", noise)
                                     : "");
}

const char *kl_leak_narrowing(const kl_firmware_tracer *tracer, bool was_outlasted, kl_arena *arena)
{
    kl_text text = {0};
    if (tracer->settings.has_steps || was_outlasted) {
        kl_text_printf(&text, "only at steps %d to %d", tracer->span.first_cycle,
                       tracer->span.last_cycle);
    }
    if (tracer->settings.models != KL_LEAK_ALL) {
        kl_text_add(&text, text.length > 0 ? " and only at " : "only at ");
        kl_add_leak_models(&text, &tracer->settings);
    }
    const char *kept = kl_arena_string(arena, kl_text_string(&text));
    kl_text_free(&text);
    return kept;
}
