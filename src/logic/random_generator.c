#include "logic/random_generator.h"

#include "base/memory.h"
#include "logic/trivium.h"
#include "rtl/control.h"
#include "rtl/registers.h"

enum {
    XORSHIFT_BITS = 64,
    /* Fewer steps a cycle make the warm-up long, and more make the logic deep. */
    TRIVIUM_FEWEST_STEPS = 32,
    TRIVIUM_MOST_STEPS = 384,
    /* Four random bits stand still for 16 cycles once in 2^64. */
    WATCHED_BITS = 4,
    WATCH_COUNTER_BITS = 4,
    LEAST_WARM_UP = 2
};

static uint32_t divided_up(uint32_t dividend, uint32_t divisor)
{
    return (dividend + divisor - 1) / divisor;
}

static kl_sig shifted_up(kl_sig word, uint32_t distance)
{
    return kl_concat(KL_SIGS(kl_constant(word.module, distance, 0),
                             kl_slice(word, 0, kl_width(word) - distance)));
}

static void seed_or_step(kl_sig reg, kl_sig seeded, kl_sig stepped)
{
    kl_next(reg, kl_mux(kl_reset_n(reg.module), stepped, seeded), (kl_sig){0});
}

static kl_module *xorshift_module(kl_rtl *rtl, const char *prefix)
{
    kl_module *module = kl_module_new(rtl, kl_rtl_format(rtl, "%s_xorshift", prefix));
    kl_module_describe(module,
                       "Marsaglia's xorshift64 (13, 7, 17), a step a cycle. It takes the "
                       "seed during reset; a seed of zero, which would stay zero, becomes 1.");
    const kl_sig seed = kl_input(module, "seed", XORSHIFT_BITS);
    const kl_sig state = kl_register(module, "state", XORSHIFT_BITS);
    const kl_sig first = kl_name("first", kl_xor(state, shifted_up(state, 13)));
    const kl_sig second = kl_name(
        "second", kl_xor(first, kl_resize(kl_slice(first, 7, XORSHIFT_BITS - 7), XORSHIFT_BITS)));
    seed_or_step(state, kl_or(seed, kl_resize(kl_is(seed, 0), XORSHIFT_BITS)),
                 kl_name("third", kl_xor(second, shifted_up(second, 17))));
    kl_output(module, "bits", state);
    return module;
}

static kl_module *trivium_module(kl_rtl *rtl, const char *prefix, uint32_t steps)
{
    kl_module *module = kl_module_new(rtl, kl_rtl_format(rtl, "%s_trivium", prefix));
    kl_module_describe(module,
                       "Trivium, %u steps a cycle, with the first bit of the key stream lowest. It "
                       "takes the key and the IV during reset, each with its first byte lowest. "
                       "The output is registered, so that no glitch shows the state.",
                       steps);
    const kl_sig key = kl_input(module, "key", KL_TRIVIUM_LOAD_BITS);
    const kl_sig iv = kl_input(module, "iv", KL_TRIVIUM_LOAD_BITS);
    const kl_trivium_signals seeded = kl_trivium_loaded(key, iv);
    const kl_trivium_signals state = kl_trivium_registers(module);
    kl_trivium_signals stepped = state;
    const kl_sig stream = kl_trivium_advance(&stepped, steps);
    for (uint32_t i = 0; i < KL_TRIVIUM_REGISTERS; i++) {
        seed_or_step(state.registers[i], seeded.registers[i], stepped.registers[i]);
    }
    kl_output(module, "bits", kl_registered("bits", stream));
    return module;
}

static kl_module *watch_module(kl_rtl *rtl, const char *prefix)
{
    kl_module *module = kl_module_new(rtl, kl_rtl_format(rtl, "%s_watch", prefix));
    kl_module_describe(module, "Tells when random bits have not changed for %d cycles.",
                       1 << WATCH_COUNTER_BITS);
    const kl_sig bits = kl_input(module, "bits", WATCHED_BITS);
    const kl_sig warming = kl_input(module, "warming", 1);
    const kl_sig previous = kl_register(module, "previous", WATCHED_BITS);
    const kl_sig count = kl_register(module, "count", WATCH_COUNTER_BITS);
    const kl_sig still = kl_name("still", kl_and(kl_not(warming), kl_equal(bits, previous)));
    kl_next(previous, bits, (kl_sig){0});
    kl_next(count, kl_gate(still, kl_step_by(count, 1)), (kl_sig){0});
    kl_output(module, "stuck", kl_and(still, kl_is(count, (1 << WATCH_COUNTER_BITS) - 1)));
    return module;
}

static void add_xorshifts(kl_generator *generator, const char *prefix, kl_sig *parts,
                          uint32_t count)
{
    kl_rtl *rtl = kl_module_rtl(generator->module);
    kl_module *part = xorshift_module(rtl, prefix);
    generator->seed_bits = count * XORSHIFT_BITS;
    generator->warm_up_cycles = LEAST_WARM_UP;
    const kl_sig seed = kl_input(generator->module, "seed", generator->seed_bits);
    for (uint32_t i = 0; i < count; i++) {
        const kl_sig own = kl_word(seed, XORSHIFT_BITS, i);
        parts[i] = kl_call(kl_rtl_format(rtl, "xorshift%u", i), part, &own, 1);
    }
}

/* All share the key, and each adds its number to the IV. */
static void add_triviums(kl_generator *generator, const char *prefix, kl_sig *parts, uint32_t count,
                         uint32_t bits)
{
    kl_module *module = generator->module;
    kl_rtl *rtl = kl_module_rtl(module);
    const uint32_t steps = KL_MAX(divided_up(bits, count), (uint32_t)TRIVIUM_FEWEST_STEPS);
    kl_module *part = trivium_module(rtl, prefix, steps);
    generator->seed_bits = 2 * KL_TRIVIUM_LOAD_BITS;
    generator->warm_up_cycles = divided_up(KL_TRIVIUM_BLANK_STEPS, steps) + 1;
    const kl_sig seed = kl_input(module, "seed", generator->seed_bits);
    const kl_sig key = kl_name("key", kl_reverse_bytes(kl_word(seed, KL_TRIVIUM_LOAD_BITS, 1)));
    const kl_sig iv = kl_name("iv", kl_reverse_bytes(kl_word(seed, KL_TRIVIUM_LOAD_BITS, 0)));
    for (uint32_t i = 0; i < count; i++) {
        const kl_sig own_iv = kl_xor(iv, kl_constant(module, KL_TRIVIUM_LOAD_BITS, i));
        parts[i] = kl_call(kl_rtl_format(rtl, "trivium%u", i), part, KL_SIGS(key, own_iv));
    }
}

static void add_watches(kl_module *module, const char *prefix, const kl_sig *parts, uint32_t count)
{
    kl_rtl *rtl = kl_module_rtl(module);
    kl_module *watch = watch_module(rtl, prefix);
    const kl_sig warming = kl_input(module, "warming", 1);
    kl_sig *stuck = kl_rtl_signals(rtl, count);
    for (uint32_t i = 0; i < count; i++) {
        stuck[i] = kl_call(kl_rtl_format(rtl, "watch%u", i), watch,
                           KL_SIGS(kl_slice(parts[i], 0, WATCHED_BITS), warming));
    }
    kl_output(module, "stuck", kl_any(stuck, count));
}

kl_generator kl_generator_new(kl_rtl *rtl, const char *prefix, const kl_generator_shape *shape)
{
    kl_generator generator = {.module =
                                  kl_module_new(rtl, kl_rtl_format(rtl, "%s_generator", prefix))};
    kl_module_describe(generator.module, "%u pseudo-random bits a cycle.", shape->bits);
    kl_module_isolate(generator.module);
    const bool trivium = shape->kind == KL_GENERATOR_TRIVIUM;
    const uint32_t count = divided_up(shape->bits, trivium ? TRIVIUM_MOST_STEPS : XORSHIFT_BITS);
    kl_sig *parts = kl_rtl_signals(rtl, count);
    if (trivium) {
        add_triviums(&generator, prefix, parts, count, shape->bits);
    } else {
        add_xorshifts(&generator, prefix, parts, count);
    }
    kl_output(generator.module, "rand", kl_slice(kl_concat(parts, count), 0, shape->bits));
    if (shape->watched) {
        add_watches(generator.module, prefix, parts, count);
    }
    return generator;
}
