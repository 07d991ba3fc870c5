#include "logic/trivium.h"

#include "base/memory.h"

/* No tap is nearer than 66 steps to the start of its register. */
enum {
    STRIDE = 64
};

static const struct {
    const char *name;
    uint32_t length;
    uint32_t output_tap; /* taps count from the newest bit, which is 1 */
    uint32_t feed_tap;
} shapes[KL_TRIVIUM_REGISTERS] = {{"a", 93, 66, 69}, {"b", 84, 69, 78}, {"c", 111, 66, 87}};

kl_trivium_signals kl_trivium_registers(kl_module *module)
{
    kl_trivium_signals state;
    for (uint32_t i = 0; i < KL_TRIVIUM_REGISTERS; i++) {
        state.registers[i] = kl_register(module, shapes[i].name, shapes[i].length);
    }
    return state;
}

static kl_sig at_newest_end(kl_sig value, uint32_t length)
{
    return kl_concat(KL_SIGS(kl_constant(value.module, length - kl_width(value), 0), value));
}

kl_trivium_signals kl_trivium_loaded(kl_sig key, kl_sig iv)
{
    return (kl_trivium_signals){{
        at_newest_end(key, shapes[0].length),
        at_newest_end(iv, shapes[1].length),
        kl_constant(key.module, shapes[2].length, 7),
    }};
}

static kl_sig tap(kl_sig reg, uint32_t position, uint32_t steps)
{
    return kl_slice(reg, kl_width(reg) - position, steps);
}

static kl_sig stride(kl_sig *registers, uint32_t steps)
{
    kl_rtl *rtl = kl_module_rtl(registers[0].module);
    kl_sig stream = kl_constant(registers[0].module, steps, 0);
    kl_sig fed[KL_TRIVIUM_REGISTERS];
    for (uint32_t i = 0; i < KL_TRIVIUM_REGISTERS; i++) {
        const uint32_t next = (i + 1) % KL_TRIVIUM_REGISTERS;
        const uint32_t length = shapes[i].length;
        const kl_sig sum = kl_name(kl_rtl_format(rtl, "%s_out", shapes[i].name),
                                   kl_xor(tap(registers[i], shapes[i].output_tap, steps),
                                          tap(registers[i], length, steps)));
        const kl_sig product =
            kl_and(tap(registers[i], length - 2, steps), tap(registers[i], length - 1, steps));
        stream = kl_xor(stream, sum);
        fed[next] = kl_name(
            kl_rtl_format(rtl, "%s_in", shapes[next].name),
            kl_xor(kl_xor(sum, product), tap(registers[next], shapes[next].feed_tap, steps)));
    }
    for (uint32_t i = 0; i < KL_TRIVIUM_REGISTERS; i++) {
        const kl_sig kept = kl_slice(registers[i], steps, shapes[i].length - steps);
        registers[i] = kl_concat(KL_SIGS(kept, fed[i]));
    }
    return kl_name("stream", stream);
}

kl_sig kl_trivium_advance(kl_trivium_signals *state, uint32_t steps)
{
    const uint32_t strides = (steps + STRIDE - 1) / STRIDE;
    kl_sig *streams = kl_rtl_signals(kl_module_rtl(state->registers[0].module), strides);
    for (uint32_t i = 0; i < strides; i++) {
        streams[i] = stride(state->registers, KL_MIN(steps - i * STRIDE, (uint32_t)STRIDE));
    }
    return kl_concat(streams, strides);
}
