/* SNEIK's permutation f512. The state turns by a word in each step, so that every step finds its
 * operands in the same places. */
#include "cores/sneik/sneik.h"

#include "cores/bus/option.h"
#include "cores/product.h"
#include "cores/round_counter.h"
#include "logic/arithmetic/adder.h"

enum {
    WORD_BITS = 32,
    WORDS = 16,
    STATE_BITS = WORDS * WORD_BITS,
    MOST_ROUNDS = 16
};

static const uint64_t round_constants[MOST_ROUNDS] = {
    0xef, 0xe0, 0xd9, 0xd6, 0xba, 0xb5, 0x8c, 0x83, 0x10, 0x1f, 0x26, 0x29, 0x45, 0x4a, 0x73, 0x7c,
};

/* Those of SNEIGEN, SNEIKEN and SNEIKHA, and the doubled ones that the designer advises. */
static const char *const round_names[] = {"3", "4", "5", "6", "7", "8", "12", "14", "16", NULL};
static const char *const step_names[] = {"1", "2", "4", "8", "16", NULL};

static const kl_option options[] = {
    {"rounds", "rounds of the permutation", round_names, "8", .changes_function = true},
    {"steps", "steps a cycle, of the 16 in a round", step_names, "16", .swept_by_default = true},
    {"adder", "structure of the adders", kl_adder_names, .default_value = "brent-kung"},
    KL_BUS_OPTION(kl_register_bus_names),
};

/* x ^ (x <<< first) ^ (x <<< second) */
static kl_sig spread(kl_sig x, uint32_t first, uint32_t second)
{
    const kl_sig partial = kl_xor(x, kl_rotate_down(x, WORD_BITS - first));
    return kl_xor(partial, kl_rotate_down(x, WORD_BITS - second));
}

static kl_module *step_module(kl_rtl *rtl, kl_adder_kind adder)
{
    kl_module *module = kl_module_new(rtl, "sneik_step");
    kl_module_describe(module, "Makes the new value of one word from its four neighbours.");
    const kl_sig second_before = kl_input(module, "second_before", WORD_BITS);
    const kl_sig before = kl_input(module, "before", WORD_BITS);
    const kl_sig word = kl_input(module, "word", WORD_BITS);
    const kl_sig after = kl_input(module, "after", WORD_BITS);
    const kl_sig second_after = kl_input(module, "second_after", WORD_BITS);
    const kl_sig first_sum =
        kl_adder("first_sum", "sneik", adder, &(kl_addition){.a = word, .b = before});
    const kl_sig spread_sum = spread(first_sum, 24, 25);
    const kl_sig middle =
        kl_name("middle", kl_xor(spread_sum, kl_rotate_down(second_before, WORD_BITS - 1)));
    const kl_sig second_sum =
        kl_adder("second_sum", "sneik", adder, &(kl_addition){.a = middle, .b = second_after});
    kl_output(module, "word", kl_xor(spread(second_sum, 9, 17), after));
    return module;
}

static kl_sig with_low_byte_xored(kl_sig word, kl_sig byte)
{
    return kl_xor(word, kl_resize(byte, WORD_BITS));
}

/* `tweaks` has the round constant and the domain, or zeros in mid-round. */
static kl_sig run_steps(kl_module *step, uint32_t count, kl_sig state, const kl_sig tweaks[2])
{
    kl_rtl *rtl = kl_module_rtl(step);
    kl_sig words[2 * WORDS];
    for (uint32_t i = 0; i < WORDS; i++) {
        words[i] = kl_word(state, WORD_BITS, i);
    }
    words[0] = kl_name("with_constant", with_low_byte_xored(words[0], tweaks[0]));
    words[1] = kl_name("with_domain", with_low_byte_xored(words[1], tweaks[1]));
    for (uint32_t i = 0; i < count; i++) {
        const kl_sig *turned = &words[i];
        words[WORDS + i] =
            kl_call(kl_rtl_format(rtl, "step%u", i), step,
                    KL_SIGS(turned[WORDS - 2], turned[WORDS - 1], turned[0], turned[1], turned[2]));
    }
    return kl_concat(&words[count], WORDS);
}

static void build_top(kl_product *product, uint32_t rounds, uint32_t steps, kl_module *step)
{
    kl_module *top = product->top = kl_module_new(product->rtl, "sneik_core");
    const kl_sig start = kl_input(top, "start", 1);
    const kl_sig domain = kl_input(top, product->key_name, 8);
    const kl_sig block = kl_name("block", kl_reverse_bytes(kl_input(top, "block", STATE_BITS)));
    const kl_round_counter count = kl_count_rounds(start, kl_constant(top, 1, 0), product->cycles);

    const uint32_t round_bits = kl_index_width(rounds);
    const uint32_t phase_bits = kl_width(count.number) - round_bits;
    const kl_sig opens_round =
        phase_bits > 0 ? kl_name("opens_round", kl_is(kl_slice(count.number, 0, phase_bits), 0))
                       : kl_constant(top, 1, 1);
    const kl_sig constant =
        kl_name("round_constant",
                kl_lookup(kl_slice(count.number, phase_bits, round_bits), round_constants, 8));
    kl_sig tweaks[2] = {kl_gate(opens_round, constant)};
    tweaks[1] = kl_gate(opens_round, domain);

    const kl_sig state = kl_register(top, "state", STATE_BITS);
    const kl_sig operand = kl_name("operand", kl_mux(count.idle, block, state));
    kl_next(state, run_steps(step, steps, operand, tweaks), count.running);
    kl_output(top, "ready", count.idle);
    kl_output(top, "done", count.done);
    kl_output(top, "block", kl_reverse_bytes(state));
}

static bool build(const kl_configuration *configuration, kl_product *product, kl_error *error)
{
    const uint32_t rounds = kl_configuration_number(configuration, "rounds");
    const uint32_t steps = 1U << kl_configuration_choice(configuration, "steps");
    const kl_model *model =
        kl_model_find(kl_rtl_format(product->rtl, "sneik-f512-%u", rounds), error);
    if (!model) {
        return false;
    }
    product->model = *model;
    product->encrypts = true;
    product->key_name = "domain";
    product->cycles = rounds * WORDS / steps;
    product->title = kl_rtl_format(
        product->rtl, "SNEIK 1.1 permutation f512 with %u rounds, for study only", rounds);
    product->architecture = kl_rtl_format(
        product->rtl,
        "Each cycle runs %u of a round's 16 steps, and turns the state by as many words. The block "
        "is the state's 64 bytes. The permutation has no key: the domain byte takes that role in "
        "design.json.",
        steps);
    product->output_warning = "the state in mid-permutation";
    const kl_adder_kind adder = (kl_adder_kind)kl_configuration_choice(configuration, "adder");
    build_top(product, rounds, steps, step_module(product->rtl, adder));
    return true;
}

const kl_core kl_sneik_core = {
    .name = "sneik",
    .summary = "the permutation of SNEIK 1.1, for study only",
    .options = options,
    .option_count = KL_COUNT(options),
    .build = build,
};
