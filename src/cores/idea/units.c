#include "cores/idea/units.h"

#include "cores/keyed/iteration.h"
#include "crypto/idea/reference.h"
#include "rtl/control.h"

enum {
    KEY_BITS = 128,
    INVERSES = 2 * (KL_IDEA_ROUNDS + 1),
    POWER_STEPS = 32 /* sixteen times a square and a product give the power 65535 */
};

/* 65536 is -1, so a product is its low half less its high half, and 0 times b is 1 - b. */
kl_module *idea_multiplier(kl_rtl *rtl, kl_multiplier_kind kind)
{
    kl_module *module = kl_module_new(rtl, "idea_multiplier");
    kl_module_describe(module, "Multiplies modulo 65537, where the word 0 stands for 65536.");
    const uint32_t bits = IDEA_WORD_BITS;
    const kl_sig a = kl_input(module, "a", bits);
    const kl_sig b = kl_input(module, "b", bits);
    const kl_sig product = kl_product_of("product", kind, a, b, 2 * bits);
    const kl_sig has_zero = kl_name("has_zero", kl_or(kl_is(a, 0), kl_is(b, 0)));
    const kl_sig other = kl_name("other", kl_gate(has_zero, kl_or(a, b)));
    const kl_sig high = kl_name("high", kl_or(kl_word(product, bits, 1), other));
    const kl_sig difference =
        kl_name("difference", kl_subtract(kl_resize(kl_word(product, bits, 0), bits + 1),
                                          kl_resize(high, bits + 1)));
    const kl_sig wraps = kl_name("wraps", kl_or(kl_bit(difference, bits), has_zero));
    kl_output(module, "product", kl_add(kl_slice(difference, 0, bits), kl_resize(wraps, bits)));
    return module;
}

/* The key turns left by 25 bits after every eight subkeys. */
static kl_sig subkey_of(kl_sig key, uint32_t number)
{
    const uint32_t from_top = (25 * (number / 8) + IDEA_WORD_BITS * (number % 8 + 1)) % KEY_BITS;
    return kl_slice(kl_rotate_down(key, KEY_BITS - from_top), 0, IDEA_WORD_BITS);
}

/* Decryption inverts the first and the fourth subkey of each round. */
static uint32_t inverted_subkey(uint32_t index)
{
    return IDEA_ROUND_SUBKEYS * (index / 2) + 3 * (index % 2);
}

/* The subkeys stand in a ring. Its last is raised to the power 65535, and the ring then turns. */
static kl_module *inverter(const kl_keyed_cipher *cipher, uint32_t stage_delay, uint32_t *cycles)
{
    const uint32_t bits = IDEA_WORD_BITS;
    kl_module *module = kl_module_new(kl_module_rtl(cipher->multiplier), "idea_inverter");
    kl_module_describe(module,
                       "Finds the inverses modulo 65537 of %d subkeys, one after another, "
                       "by squaring and multiplying.",
                       INVERSES);
    const kl_sig go = kl_input(module, "go", 1);
    const kl_sig subkeys = kl_input(module, "subkeys", INVERSES * bits);
    const kl_sig ring = kl_register(module, "ring", INVERSES * bits);
    const kl_sig power = kl_register(module, "power", bits);
    const kl_sig factor = kl_register(module, "factor", bits);
    const kl_sig count = kl_register(module, "count", kl_index_width(POWER_STEPS));
    const kl_iteration_plan plan = {cipher->multiplier, stage_delay, INVERSES * POWER_STEPS, go};
    const kl_iteration step = kl_iterate(&plan, KL_SIGS(power, factor));

    const kl_sig one = kl_constant(module, bits, 1);
    const kl_sig is_complete = kl_name("is_complete", kl_is(count, POWER_STEPS - 1));
    const kl_sig next_power = kl_name("next_power", kl_mux(is_complete, one, step.result));
    kl_load_or_advance(power, go, one, step.advance, next_power);
    kl_load_or_advance(factor, go, one, step.advance,
                       kl_mux(kl_bit(count, 0), next_power, kl_word(ring, bits, 0)));
    kl_load_or_advance(count, go, kl_constant(module, kl_width(count), 0), step.advance,
                       kl_step_by(count, 1));
    kl_load_or_advance(
        ring, go, subkeys, kl_and(step.advance, is_complete),
        kl_concat(KL_SIGS(kl_slice(ring, bits, (INVERSES - 1) * bits), step.result)));
    kl_output(module, "inverses", ring);
    kl_output(module, "finished", step.finished);
    *cycles = step.cycles;
    return module;
}

kl_stored_schedule idea_schedule(const void *context, const kl_schedule_request *request)
{
    kl_module *top = request->key.module;
    kl_sig *subkeys = kl_rtl_signals(kl_module_rtl(top), (size_t)2 * KL_IDEA_SUBKEYS);
    const kl_sig key = kl_register(top, "key", KEY_BITS);
    kl_next(key, request->key, request->go);
    for (uint32_t number = 0; number < KL_IDEA_SUBKEYS; number++) {
        subkeys[number] = subkey_of(key, number);
    }
    kl_stored_schedule schedule = {subkeys, 2 * KL_IDEA_SUBKEYS, request->go, .cycles = 1};
    if (!request->decrypts) {
        return schedule;
    }
    kl_sig plain[INVERSES];
    for (uint32_t i = 0; i < INVERSES; i++) {
        plain[i] = subkey_of(request->key, inverted_subkey(i));
    }
    const kl_sig inverses =
        kl_call("inverter", inverter(context, request->stage_delay, &schedule.cycles),
                KL_SIGS(request->go, kl_concat(plain, INVERSES)));
    for (uint32_t i = 0; i < INVERSES; i++) {
        subkeys[KL_IDEA_SUBKEYS + inverted_subkey(i)] = kl_word(inverses, IDEA_WORD_BITS, i);
    }
    schedule.finished = kl_result(inverses, "finished");
    return schedule;
}
