/* arch=pipelined: stored round keys, and a block every cycle through unrolled rounds. */
#include "cores/kalyna/key_expander.h"
#include "cores/kalyna/unrolled.h"
#include "rtl/pipeline.h"

static uint32_t stages_of(const kalyna_spec *spec, kalyna_step_kind kind)
{
    return kind == KALYNA_STEP_WHITEN ? kalyna_adder_stages(spec) : spec->stages;
}

static kl_module *pipeline_of(const kalyna_spec *spec, kl_module *logic, kalyna_step_kind kind,
                              const char *suffix, bool load_only_when_valid)
{
    const uint32_t moving_inputs = spec->encrypts && spec->decrypts ? 2 : 1;
    const kl_pipeline_plan plan = {
        .name = kl_rtl_format(spec->rtl, "%s_%s", kl_module_name(logic), suffix),
        .stages = stages_of(spec, kind),
        .steady_inputs = UINT64_MAX << moving_inputs,
        .load_only_when_valid = load_only_when_valid,
    };
    return kl_pipeline(logic, &plan);
}

typedef struct {
    kl_sig state;
    kl_sig decrypt;
    kl_sig valid;
    kl_sig in_flight;
    uint32_t cycles;
} pipeline_end;

/* The first step holds its value between blocks, so the rest soon stand still too, without
 * multiplexers of their own. */
static pipeline_end build_rounds(const kalyna_spec *spec, const kalyna_inputs *in,
                                 const kl_sig *even_keys, kl_sig accept)
{
    kl_module *pipelines[KALYNA_STEP_KINDS];
    kl_module *entry = NULL;
    for (kalyna_step_kind kind = 0; kind < KALYNA_STEP_KINDS; kind++) {
        kl_module *logic = kalyna_step_module(spec, kind);
        pipelines[kind] = pipeline_of(spec, logic, kind, "stages", spec->clock_gating);
        if (kind == KALYNA_STEP_WHITEN) {
            entry = spec->clock_gating ? pipelines[kind]
                                       : pipeline_of(spec, logic, kind, "entry", true);
        }
    }
    pipeline_end end = {in->block, in->decrypt, accept, .in_flight = kl_constant(in->module, 1, 0)};
    for (uint32_t position = 0; position < spec->rounds + 2; position++) {
        const kalyna_step step = kalyna_step_at(spec, even_keys, position);
        kl_sig arguments[KALYNA_MAX_STEP_INPUTS + 1];
        const size_t count = kalyna_step_arguments(spec, &step, end.state, end.decrypt, arguments);
        arguments[count] = end.valid;
        end.state = kl_call(step.instance, position == 0 ? entry : pipelines[step.kind], arguments,
                            count + 1);
        end.valid = kl_result(end.state, "valid");
        end.in_flight = kl_or(end.in_flight, kl_result(end.state, "busy"));
        end.cycles += stages_of(spec, step.kind);
        if (spec->encrypts && spec->decrypts) {
            end.decrypt = kl_result(end.state, "decrypt");
        }
    }
    return end;
}

kalyna_outputs kalyna_pipelined(const kalyna_spec *spec, const kalyna_inputs *in,
                                kl_product *product)
{
    kalyna_key_store store = kalyna_key_store_new(spec, in->module, kalyna_expander_beats(spec));
    const kl_sig ready = kl_name("ready", kl_not(store.loading));
    const pipeline_end end =
        build_rounds(spec, in, store.even_keys, kl_name("accept", kl_and(in->start, ready)));
    kalyna_key_store_control(spec, &store, in->key, kl_and(in->key_load, ready),
                             kl_name("in_flight", end.in_flight));
    kalyna_build_expander(spec, &store);
    product->pipelined = true;
    product->cycles = end.cycles;
    product->key_load_cycles = kalyna_key_load_cycles(spec, &store);
    product->architecture = kl_rtl_format(
        spec->rtl,
        "The rounds are unrolled into a pipeline of %u stage%s a round, and %u for each whitening. "
        "A unit of its own expands the even round keys into registers, once for each key.",
        spec->stages, spec->stages == 1 ? "" : "s", stages_of(spec, KALYNA_STEP_WHITEN));
    product->output_warning = "earlier results and, during and after a key change, values computed "
                              "under part of each key";
    return (kalyna_outputs){.ready = ready, .done = end.valid, .block = end.state};
}
