/* Short forms for control logic. */
#ifndef KL_RTL_CONTROL_H
#define KL_RTL_CONTROL_H

#include "rtl/rtl.h"

static inline kl_sig kl_unless(kl_sig signal, kl_sig veto)
{
    return kl_gate(kl_not(veto), signal);
}

static inline kl_sig kl_every(const kl_sig *signals, size_t count)
{
    kl_sig all = signals[0];
    for (size_t i = 1; i < count; i++) {
        all = kl_and(all, signals[i]);
    }
    return all;
}

static inline kl_sig kl_step_by(kl_sig counter, int32_t step)
{
    const uint32_t size = (uint32_t)(step < 0 ? -step : step);
    const kl_sig amount = kl_constant(counter.module, kl_width(counter), size);
    return step < 0 ? kl_subtract(counter, amount) : kl_add(counter, amount);
}

/* Shifts `incoming` in at the bottom. */
static inline kl_sig kl_shift_in(kl_sig bits, kl_sig incoming)
{
    return kl_slice(kl_concat(KL_SIGS(incoming, bits)), 0, kl_width(bits));
}

/* Shifts `incoming` in at the top. */
static inline kl_sig kl_shift_down(kl_sig bits, kl_sig incoming)
{
    return kl_slice(kl_concat(KL_SIGS(bits, incoming)), kl_width(incoming), kl_width(bits));
}

static inline kl_sig kl_low_bit(kl_module *module, const char *name)
{
    return kl_register_with_reset(module, name, 1, 0);
}

/* Gives a register its next value: `set` raises bits, and wins over `clear`. */
static inline void kl_set_or_clear(kl_sig bit, kl_sig set, kl_sig clear)
{
    kl_next(bit, kl_or(set, kl_unless(bit, clear)), (kl_sig){0});
}

/* The signal a cycle later, and zero after a reset. */
static inline kl_sig kl_delayed(const char *name, kl_sig signal)
{
    const kl_sig reg = kl_register_with_reset(signal.module, name, kl_width(signal), 0);
    kl_next(reg, signal, (kl_sig){0});
    return reg;
}

/* Each bit, eight times over. */
static inline kl_sig kl_byte_mask(kl_sig bits)
{
    const uint32_t count = kl_width(bits);
    kl_sig *bytes = kl_rtl_signals(kl_module_rtl(bits.module), count);
    for (uint32_t i = 0; i < count; i++) {
        bytes[i] = kl_repeat(kl_bit(bits, i), 8);
    }
    return kl_concat(bytes, count);
}

/* For each bit of `enables`, the value if that bit is high, and otherwise zeros. */
static inline kl_sig kl_spread(kl_sig enables, kl_sig value)
{
    const uint32_t count = kl_width(enables);
    kl_sig *parts = kl_rtl_signals(kl_module_rtl(enables.module), count);
    for (uint32_t i = 0; i < count; i++) {
        parts[i] = kl_gate(kl_bit(enables, i), value);
    }
    return kl_concat(parts, count);
}

static inline kl_sig kl_differs(kl_sig a, kl_sig b)
{
    return kl_not(kl_equal(a, b));
}

#endif
