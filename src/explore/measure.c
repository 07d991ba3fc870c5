#include "explore/measure.h"

#include "base/file.h"
#include "explore/measure_steps.h"
#include "flow/fpga_family.h"
#include "flow/tool.h"

static bool add_versions(json_t *document, const kl_measure_settings *settings, kl_error *error)
{
    if (!kl_measure_add_version(document, KL_TOOL_YOSYS, error) ||
        !kl_measure_add_version(document, KL_TOOL_ABC, error)) {
        return false;
    }
    if (settings->fpga) {
        const kl_fpga_family *family = kl_fpga_family_find(settings->fpga, error);
        return family &&
               (!family->routed || kl_measure_add_version(document, KL_TOOL_NEXTPNR, error));
    }
    if (settings->opensta && !kl_measure_add_version(document, KL_TOOL_OPENSTA, error)) {
        kl_error_prefix(error, "cannot check the timing, which --no-opensta skips");
        return false;
    }
    return true;
}

static json_t *settings_to_json(const kl_measure_settings *settings)
{
    const kl_library *library = settings->fpga ? NULL : settings->library;
    const kl_synthesis_settings *synthesis = &settings->synthesis;
    const bool has_goal = library && !synthesis->fmax && synthesis->period_ns == 0;
    const uint64_t blocks = settings->block_count ? settings->block_count : KL_DEFAULT_VERIFY_COUNT;
    json_t *object = json_object();
    json_object_set_new(object, "library", kl_json_text_or_null(library ? library->name : NULL));
    json_object_set_new(object, "library_digest",
                        kl_json_text_or_null(library ? library->digest.hex : NULL));
    json_object_set_new(object, "fpga", kl_json_text_or_null(settings->fpga));
    json_object_set_new(object, "goal",
                        kl_json_text_or_null(has_goal ? kl_goal_name(synthesis->goal) : NULL));
    kl_set_figure(object, "period_ns", synthesis->period_ns > 0, synthesis->period_ns);
    json_object_set_new(object, "fmax", json_boolean(synthesis->fmax));
    json_object_set_new(object, "flatten", json_boolean(synthesis->flatten));
    json_object_set_new(object, "keep_gates",
                        synthesis->keep_gates == KL_KEEP_GATES_IF_MASKED
                            ? json_null()
                            : json_boolean(synthesis->keep_gates == KL_KEEP_GATES_ALWAYS));
    json_object_set_new(
        object, "delays",
        kl_json_text_or_null(library ? kl_delay_model_name(settings->power.delays) : NULL));
    json_object_set_new(object, "spef", kl_json_text_or_null(settings->power.spef_path));
    json_object_set_new(object, "seed", json_integer((json_int_t)settings->seed));
    json_object_set_new(object, "blocks", json_integer((json_int_t)blocks));
    return object;
}

json_t *kl_measure_conditions(const char *command, const kl_measure_settings *settings,
                              kl_error *error)
{
    json_t *document = kl_json_result(command);
    if (settings->firmware) {
        json_object_set_new(document, "settings",
                            json_pack("{s:b, s:I, s:o?}", "firmware", true, "seed",
                                      (json_int_t)settings->seed, "calls",
                                      settings->block_count > 0
                                          ? json_integer((json_int_t)settings->block_count)
                                          : NULL));
        return document;
    }
    json_object_set_new(document, "settings", settings_to_json(settings));
    if (!add_versions(document, settings, error)) {
        json_decref(document);
        return NULL;
    }
    return document;
}

static bool spares_sources(const kl_design *design, const char *netlist_path, kl_error *error)
{
    for (uint32_t i = 0; netlist_path && i < design->source_count; i++) {
        if (!kl_check_spares_source(netlist_path, design->sources[i], error)) {
            return false;
        }
    }
    return true;
}

json_t *kl_measure(const char *design_path, const kl_measure_settings *settings, kl_error *error)
{
    kl_design *design = kl_design_read(design_path, error);
    if (!design) {
        return NULL;
    }
    kl_measure_settings stated = *settings;
    if (stated.block_count == 0) {
        stated.block_count = kl_default_verify_count(design);
    }
    json_t *result = spares_sources(design, settings->netlist_path, error)
                         ? kl_measure_conditions("synth", &stated, error)
                         : NULL;
    if (result) {
        json_object_set_new(result, "top", kl_json_text(design->top));
        json_object_set_new(result, "algorithm",
                            kl_json_text_or_null(design->model ? design->model->name : NULL));
        if (!(settings->fpga ? kl_measure_fpga(design, settings, result, error)
                             : kl_measure_cells(design, settings, result, error))) {
            json_decref(result);
            result = NULL;
        }
    }
    kl_design_free(design);
    return result;
}
