#include "explore/measure_steps.h"

#include <math.h>
#include <stdlib.h>

kl_verify_request kl_measure_request(const kl_design *design, const kl_netlist *netlist,
                                     const kl_measure_settings *settings)
{
    return (kl_verify_request){
        .design = design,
        .netlist = netlist,
        .count = settings->block_count,
        .seed = settings->seed,
        .threads = KL_MAX(settings->synthesis.threads, 1),
    };
}

void kl_set_figure(json_t *object, const char *key, bool known, double value)
{
    json_object_set_new(object, key, known && isfinite(value) ? json_real(value) : json_null());
}

void kl_measure_add_run(json_t *result, const kl_design *design, const kl_verification *run,
                        double period_ns)
{
    json_object_set_new(result, "verified",
                        run->compared ? json_boolean(run->passed) : json_null());
    if (!run->passed && run->failure[0]) {
        json_object_set_new(result, "failure", kl_json_text(run->failure));
    }
    json_object_set_new(result, "cycles", run->passed ? json_integer(run->cycles) : json_null());
    kl_set_figure(result, "interval_cycles", run->passed, run->interval_cycles);
    if (run->key_load_cycles > 0) {
        json_object_set_new(result, "key_load_cycles", json_integer(run->key_load_cycles));
    }
    const bool is_timed = run->passed && period_ns > 0;
    /* Logic without a register still takes its delay. */
    kl_set_figure(result, "latency_ns", is_timed, KL_MAX(run->cycles, 1) * period_ns);
    /* A key stream is measured by its output, and a hash by its input. */
    const kl_model *model = design->model;
    const double block_bits =
        model ? 8.0 * KL_MAX(model->block_bytes, kl_model_output_bytes(model)) : 0;
    kl_set_figure(result, "throughput_mbps", is_timed && design->model,
                  1000 * block_bits / (run->interval_cycles * period_ns));
}

bool kl_measure_add_version(json_t *result, kl_tool tool, kl_error *error)
{
    char *version = kl_tool_version(tool, error);
    if (!version) {
        return false;
    }
    json_object_set_new(json_object_get(result, "tools"), kl_tools[tool].name,
                        kl_json_text(version));
    free(version);
    return true;
}
