#include "cores/kalyna/protected_units.h"

#include "cores/kalyna/maskable_sbox.h"
#include "logic/arithmetic/and_adder.h"
#include "rtl/randomness.h"
#include "rtl/stage_products.h"

/* The depth of the ANDs. Simpler boxes of the user's are padded to it. */
enum {
    SBOX_LATENCY = 4
};

static bool is_staged(const kalyna_spec *spec)
{
    return spec->protection.mask == KL_MASK_HPC;
}

static kl_module *adder_module(const kalyna_spec *spec, bool xors)
{
    static const char *const operands[] = {"a", "b", NULL};
    const bool narrow = spec->width < KALYNA_COLUMN_BITS;
    const kl_carry_mode carry = is_staged(spec) ? KL_CARRY_STREAM : KL_CARRY_PORTS;
    const kl_and_adder_shape shape = {
        .kind = spec->adder,
        .width = narrow ? spec->width : KALYNA_COLUMN_BITS,
        .subtracts = spec->decrypts,
        .xors = xors,
        .carry = narrow ? carry : KL_CARRY_NONE,
        .words = KALYNA_COLUMN_BITS / spec->width,
    };
    kl_module *adder = kl_and_adder_module(spec->rtl, "kalyna", &shape);
    return is_staged(spec) ? kl_stage_products(adder, operands, 0) : adder;
}

kalyna_latencies kalyna_unit_latencies(const kalyna_spec *spec)
{
    kalyna_latencies cycles = {0};
    if (is_staged(spec)) {
        const bool narrow = spec->width < KALYNA_COLUMN_BITS;
        cycles.before_adder = !narrow || spec->decrypts ? SBOX_LATENCY : 0;
        cycles.adder = kl_staged_latency(adder_module(spec, true));
        cycles.after_adder = narrow ? SBOX_LATENCY : 0;
        cycles.total = cycles.before_adder + cycles.adder + cycles.after_adder;
    }
    return cycles;
}

kl_sig kalyna_masked_sbox(const kalyna_spec *spec, const char *instance, uint32_t boxes,
                          kl_sig byte, kl_sig index, kl_sig active)
{
    static const char *const secrets[] = {"x", NULL};
    const uint32_t box_count = (uint32_t)__builtin_popcount(boxes);
    const bool rests = active.module && !spec->protection.hides;
    kl_module *unit = kalyna_maskable_sbox(spec, boxes, rests);
    if (is_staged(spec)) {
        unit = kl_stage_products(unit, secrets, SBOX_LATENCY);
    }
    kl_sig arguments[3] = {byte};
    size_t count = 1;
    if (box_count > 1) {
        arguments[count++] = kl_decode(kl_slice(index, 0, kl_index_width(box_count)), box_count);
    }
    if (rests) {
        arguments[count++] = active;
    }
    return kl_call(instance, unit, arguments, count);
}

kl_sig kalyna_masked_add(const kalyna_spec *spec, const char *instance, const kl_addition *addition,
                         kl_sig first)
{
    kl_sig arguments[5] = {addition->a, addition->b};
    size_t count = 2;
    if (spec->decrypts) {
        arguments[count++] = addition->subtract;
    }
    if (addition->xor_only.module) {
        arguments[count++] = addition->xor_only;
    }
    if (first.module || addition->carry_in.module) {
        arguments[count++] = first.module ? first : addition->carry_in;
    }
    return kl_call(instance, adder_module(spec, addition->xor_only.module != NULL), arguments,
                   count);
}

kl_sig kalyna_or_dummy(const kalyna_spec *spec, const char *unit, uint32_t port, kl_sig busy,
                       kl_sig gated)
{
    if (!spec->protection.hides) {
        return gated;
    }
    kl_module *module = gated.module;
    const kl_sig coin = kl_fresh(module, kl_rtl_format(spec->rtl, "%s_coin", unit), 1);
    const kl_sig dummy = kl_rotate_down(kl_fresh(module, "dummy", spec->width), port);
    const kl_sig plays = kl_name(kl_rtl_format(spec->rtl, "%s_plays", unit),
                                 kl_and(coin, kl_and(spec->running, kl_not(busy))));
    return kl_merge(KL_SIGS(gated, kl_gate(plays, dummy)));
}

kl_sig kalyna_without_dummy(const kalyna_spec *spec, kl_sig busy, kl_sig output)
{
    return spec->protection.hides ? kl_gate(busy, output) : output;
}
