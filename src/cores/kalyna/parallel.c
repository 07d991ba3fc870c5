/* arch=parallel: the whole cipher between the ports and one register. */
#include "cores/kalyna/key_schedule.h"
#include "cores/kalyna/unrolled.h"
#include "rtl/control.h"

kalyna_outputs kalyna_parallel(const kalyna_spec *spec, const kalyna_inputs *in,
                               kl_product *product)
{
    product->cycles = 1;
    product->architecture =
        "The key schedule and all the rounds are one combinational circuit, with "
        "a register at its output.";
    const kl_sig *even_keys = kalyna_all_even_keys(spec, in->key);
    kl_module *modules[KALYNA_STEP_KINDS];
    for (uint32_t kind = 0; kind < KALYNA_STEP_KINDS; kind++) {
        modules[kind] = kalyna_step_module(spec, (kalyna_step_kind)kind);
    }
    kl_sig state = in->block;
    for (uint32_t position = 0; position < spec->rounds + 2; position++) {
        const kalyna_step step = kalyna_step_at(spec, even_keys, position);
        kl_sig arguments[KALYNA_MAX_STEP_INPUTS];
        const size_t count = kalyna_step_arguments(spec, &step, state, in->decrypt, arguments);
        state = kl_call(step.instance, modules[step.kind], arguments, count);
    }
    const kl_sig result = kl_register(in->module, "result", spec->block_bits);
    const kl_sig done = kl_low_bit(in->module, "done");
    kl_next(result, state, in->start);
    kl_next(done, in->start, (kl_sig){0});
    return (kalyna_outputs){.ready = kl_constant(in->module, 1, 1), .done = done, .block = result};
}
