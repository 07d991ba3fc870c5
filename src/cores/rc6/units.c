#include "cores/rc6/units.h"

#include "cores/keyed/iteration.h"
#include "crypto/rc6/reference.h"
#include "rtl/control.h"

enum {
    HALF_BITS = RC6_WORD_BITS / 2,
    SCHEDULE_PASSES = 3
};

/* The first 32 bits of the fractions of e and of the golden ratio, made odd. */
static const uint32_t first_subkey = 0xb7e15163;
static const uint32_t subkey_step = 0x9e3779b9;

/* Modulo 2^32, the product of the upper halves drops out. */
static kl_sig three_products(kl_multiplier_kind kind, kl_sig a, kl_sig b)
{
    const kl_sig a_low = kl_word(a, HALF_BITS, 0);
    const kl_sig b_low = kl_word(b, HALF_BITS, 0);
    const kl_sig low = kl_product_of("low_by_low", kind, a_low, b_low, RC6_WORD_BITS);
    const kl_sig first =
        kl_product_of("high_by_low", kind, kl_word(a, HALF_BITS, 1), b_low, HALF_BITS);
    const kl_sig second =
        kl_product_of("low_by_high", kind, a_low, kl_word(b, HALF_BITS, 1), HALF_BITS);
    const kl_sig crossed = kl_name("crossed", kl_add(first, second));
    const kl_sig upper = kl_name("upper", kl_add(kl_word(low, HALF_BITS, 1), crossed));
    return kl_concat(KL_SIGS(kl_word(low, HALF_BITS, 0), upper));
}

/* x + 2 x^2, of whose square 31 bits count. */
static kl_sig by_folded_square(kl_sig x)
{
    const uint32_t bits = RC6_WORD_BITS - 1;
    const kl_sig sum = kl_add(kl_slice(x, 1, bits), kl_folded_square("square", x, bits));
    return kl_concat(KL_SIGS(kl_bit(x, 0), kl_name("sum", sum)));
}

/* A square's two cross products are equal, which leaves low (2 low + 1) + 2^16 high (4 low + 1). */
static kl_sig two_products(kl_sig x)
{
    const kl_sig low = kl_word(x, HALF_BITS, 0);
    const kl_sig twice = kl_concat(KL_SIGS(kl_constant(x.module, 1, 1), low));
    const kl_sig four_times = kl_concat(KL_SIGS(kl_constant(x.module, 2, 1), low));
    const kl_sig square = kl_product_of("square", KL_MULTIPLIER_DSP, low, twice, RC6_WORD_BITS);
    const kl_sig crossed = kl_product_of("crossed", KL_MULTIPLIER_DSP, kl_word(x, HALF_BITS, 1),
                                         four_times, HALF_BITS);
    const kl_sig upper = kl_name("upper", kl_add(kl_word(square, HALF_BITS, 1), crossed));
    return kl_concat(KL_SIGS(kl_word(square, HALF_BITS, 0), upper));
}

static kl_sig by_squaring(kl_multiplier_kind kind, kl_sig x)
{
    return kind == KL_MULTIPLIER_LOGIC ? by_folded_square(x) : two_products(x);
}

kl_module *rc6_quadratic(kl_rtl *rtl, kl_multiplier_kind kind, bool as_square)
{
    kl_module *module = kl_module_new(rtl, "rc6_quadratic");
    kl_module_describe(module, "x (2x + 1) modulo 2^32, %s, turned left by five bits.",
                       as_square ? "as x plus twice its square" : "from three products of 16 bits");
    const kl_sig x = kl_input(module, "x", RC6_WORD_BITS);
    const kl_sig odd =
        kl_concat(KL_SIGS(kl_constant(module, 1, 1), kl_slice(x, 0, RC6_WORD_BITS - 1)));
    const kl_sig product = as_square ? by_squaring(kind, x) : three_products(kind, x, odd);
    kl_output(module, "turned", kl_rotate_down(product, RC6_WORD_BITS - RC6_DISTANCE_BITS));
    return module;
}

static kl_module *mixing_step(kl_rtl *rtl)
{
    kl_module *module = kl_module_new(rtl, "rc6_key_mix");
    kl_module_describe(module, "Mixes a subkey and a word of the key with the last two results.");
    const kl_sig subkey = kl_input(module, "subkey", RC6_WORD_BITS);
    const kl_sig word = kl_input(module, "word", RC6_WORD_BITS);
    const kl_sig a = kl_input(module, "a", RC6_WORD_BITS);
    const kl_sig b = kl_input(module, "b", RC6_WORD_BITS);
    const kl_sig sum = kl_name("sum", kl_add(kl_name("a_plus_b", kl_add(a, b)), subkey));
    const kl_sig new_a = kl_name("new_a", kl_rotate_down(sum, RC6_WORD_BITS - 3));
    const kl_sig both = kl_name("both", kl_add(new_a, b));
    kl_output(module, "a", new_a);
    kl_output(module, "b",
              kl_rotate_up_by("turned", kl_name("stirred", kl_add(word, both)),
                              kl_slice(both, 0, RC6_DISTANCE_BITS)));
    return module;
}

/* The subkeys and the key's words each turn in a ring. In the first pass the subkeys come from a
 * running sum, so their ring needs no load. */
static kl_module *expander(kl_rtl *rtl, uint32_t key_bits, uint32_t stage_delay, uint32_t *cycles)
{
    const uint32_t bits = RC6_WORD_BITS;
    kl_module *module = kl_module_new(rtl, "rc6_key_expander");
    kl_module_describe(module, "Expands the key into %d subkeys, the first in the lowest bits.",
                       KL_RC6_SUBKEYS);
    const kl_sig go = kl_input(module, "go", 1);
    const kl_sig key = kl_reverse_bytes(kl_input(module, "key", key_bits));
    const kl_sig subkeys = kl_register(module, "subkeys", KL_RC6_SUBKEYS * bits);
    const kl_sig words = kl_register(module, "words", key_bits);
    const kl_sig a = kl_register(module, "a", bits);
    const kl_sig b = kl_register(module, "b", bits);
    const kl_sig unmixed = kl_register(module, "unmixed", bits);
    const kl_sig first_pass = kl_register(module, "first_pass", 1);
    const kl_sig subkey = kl_mux(first_pass, unmixed, kl_word(subkeys, bits, 0));
    const kl_iteration_plan plan = {mixing_step(rtl), stage_delay, SCHEDULE_PASSES * KL_RC6_SUBKEYS,
                                    go};
    const kl_iteration step = kl_iterate(&plan, KL_SIGS(subkey, kl_word(words, bits, 0), a, b));

    const kl_sig new_b = kl_result(step.result, "b");
    const kl_sig zero = kl_constant(module, bits, 0);
    /* The subkeys' lowest six bits all differ. */
    const kl_sig ends_pass =
        kl_is(kl_slice(unmixed, 0, 6), (first_subkey + (KL_RC6_SUBKEYS - 1) * subkey_step) % 64);
    kl_next(subkeys, kl_shift_down(subkeys, step.result), step.advance);
    kl_load_or_advance(words, go, key, step.advance, kl_shift_down(words, new_b));
    kl_load_or_advance(a, go, zero, step.advance, step.result);
    kl_load_or_advance(b, go, zero, step.advance, new_b);
    kl_load_or_advance(unmixed, go, kl_constant(module, bits, first_subkey), step.advance,
                       kl_add(unmixed, kl_constant(module, bits, subkey_step)));
    kl_load_or_advance(first_pass, go, kl_constant(module, 1, 1), step.advance,
                       kl_and(first_pass, kl_not(ends_pass)));
    kl_output(module, "subkeys", subkeys);
    kl_output(module, "finished", step.finished);
    *cycles = step.cycles;
    return module;
}

kl_stored_schedule rc6_schedule(const void *context, const kl_schedule_request *request)
{
    (void)context;
    kl_rtl *rtl = kl_module_rtl(request->key.module);
    kl_sig *subkeys = kl_rtl_signals(rtl, KL_RC6_SUBKEYS);
    kl_stored_schedule schedule = {subkeys, .count = KL_RC6_SUBKEYS};
    kl_module *unit = expander(rtl, kl_width(request->key), request->stage_delay, &schedule.cycles);
    const kl_sig all = kl_call("expander", unit, KL_SIGS(request->go, request->key));
    for (uint32_t i = 0; i < KL_RC6_SUBKEYS; i++) {
        subkeys[i] = kl_word(all, RC6_WORD_BITS, i);
    }
    schedule.finished = kl_result(all, "finished");
    return schedule;
}
