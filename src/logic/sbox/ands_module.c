/* A circuit with few ANDs as hardware. Declared in ands.h. */
#include "logic/sbox/ands.h"

#include <stdlib.h>

#include "logic/xor/cover.h"

typedef struct {
    kl_rtl *rtl;
    const char *name;
    const kl_sbox_ands *circuit;
    uint32_t full;     /* the product of all outer bits; 0 when there are none */
    uint32_t *word_of; /* by signal of the network: its place among the outputs of NAME_words */
    uint32_t word_count;
} builder;

static kl_module *new_part(const builder *build, const char *part)
{
    return kl_module_new(build->rtl, kl_rtl_format(build->rtl, "%s_%s", build->name, part));
}

/* The network, with each signal that a row needs as one output. */
static kl_module *words_module(builder *build)
{
    kl_xor_network words = build->circuit->network;
    const uint32_t *terms = words.outputs;
    const size_t signal_count = words.input_count + words.gates.count;
    bool *is_used = kl_alloc(signal_count, sizeof *is_used);
    is_used[0] = true; /* a module needs an output */
    for (uint32_t i = 0; i < words.output_count; i++) {
        is_used[terms[i] == KL_NONE ? 0 : terms[i]] = true;
    }
    words.outputs = kl_alloc(signal_count, sizeof *words.outputs);
    for (uint32_t signal = 0; signal < signal_count; signal++) {
        if (is_used[signal]) {
            build->word_of[signal] = build->word_count;
            words.outputs[build->word_count++] = signal;
        }
    }
    words.output_count = build->word_count;
    kl_module *module = kl_xor_network_module(
        build->rtl, kl_rtl_format(build->rtl, "%s_words", build->name), &words);
    free(words.outputs);
    free(is_used);
    return module;
}

/* One term of every row, for the selected box. */
static kl_sig select_term(const builder *build, kl_sig words, kl_sig select, uint32_t term)
{
    const kl_sbox_ands *circuit = build->circuit;
    const uint32_t count = circuit->boxes * kl_sbox_ands_rows(circuit);
    kl_sig *bits = kl_rtl_signals(build->rtl, count);
    for (uint32_t row = 0; row < count; row++) {
        const uint32_t signal = circuit->network.outputs[row * circuit->terms + term];
        bits[row] = signal == KL_NONE ? kl_constant(words.module, 1, 0)
                                      : kl_bit(words, build->word_of[signal]);
    }
    const kl_sig all = kl_concat(bits, count);
    return kl_name(kl_rtl_format(build->rtl, "term%u", term),
                   select.module ? kl_pick(select, all) : all);
}

static kl_sig select_input(const builder *build, kl_module *module)
{
    const uint32_t boxes = build->circuit->boxes;
    return boxes > 1 ? kl_input(module, "select", boxes) : (kl_sig){0};
}

static kl_module *factors_module(const builder *build)
{
    const uint32_t width = build->circuit->output_bits;
    kl_module *module = new_part(build, "factors");
    kl_module_describe(module, "Sums the words of each row, and adds the outer monomials.");
    const kl_sig words = kl_input(module, "words", build->word_count);
    const kl_sig outer = build->full > 1 ? kl_input(module, "outer", build->full - 1) : (kl_sig){0};
    const kl_sig select = select_input(build, module);
    kl_sig terms[KL_XOR_COVER_MAX_TERMS] = {0};
    uint32_t count = build->circuit->terms;
    for (uint32_t term = 0; term < count; term++) {
        terms[term] = select_term(build, words, select, term);
    }
    for (; count > 1; count = (count + 1) / 2) {
        for (uint32_t i = 0; i < count; i += 2) {
            terms[i / 2] = i + 1 < count ? kl_xor(terms[i], terms[i + 1]) : terms[i];
        }
    }
    const kl_sig rows = kl_name("rows", terms[0]);
    kl_sig factors[1 << KL_SBOX_MAX_OUTER_BITS];
    for (uint32_t m = 0; m <= build->full; m++) {
        factors[m] = kl_word(rows, width, m);
        if (m > 0 && m < build->full) {
            factors[m] = kl_xor(factors[m], kl_repeat(kl_bit(outer, build->full - m - 1), width));
        }
    }
    kl_output(module, "y", kl_concat(factors, build->full + 1));
    return module;
}

static kl_sig sum_of_words(kl_sig words, uint32_t width)
{
    const uint32_t count = kl_width(words) / width;
    if (count == 1) {
        return words;
    }
    const uint32_t half = count / 2 * width;
    const kl_sig low = sum_of_words(kl_slice(words, 0, half), width);
    return kl_xor(low, sum_of_words(kl_slice(words, half, kl_width(words) - half), width));
}

static kl_module *sum_module(const builder *build)
{
    const uint32_t width = build->circuit->output_bits;
    kl_module *module = new_part(build, "sum");
    kl_module_describe(module, "Adds the products of each output bit to its first row.");
    const kl_sig row = kl_input(module, "row", width);
    const kl_sig products = kl_input(module, "products", (build->full + 1) / 2 * width);
    kl_output(module, "y", kl_xor(row, sum_of_words(products, width)));
    return module;
}

/* All products of the bits of x in `mask`, starting with monomial 1. */
static kl_sig monomials(kl_sig x, uint32_t mask, const char *name)
{
    kl_rtl *rtl = kl_module_rtl(x.module);
    const uint32_t bits = (uint32_t)__builtin_popcount(mask);
    kl_sig products[1 << KL_SBOX_MAX_INNER_BITS];
    for (uint32_t m = 1; m < 1U << bits; m++) {
        if (m & (m - 1)) {
            const uint32_t factor = kl_sbox_first_factor(m, bits);
            products[m] = kl_name(kl_rtl_format(rtl, "%s%u", name, m),
                                  kl_and(products[factor], products[m ^ factor]));
        } else {
            products[m] = kl_bit(x, (uint32_t)__builtin_ctz(mask));
            mask &= mask - 1;
        }
    }
    return kl_concat(products + 1, (1U << bits) - 1);
}

static kl_sig row_constants(const kl_sbox_ands *circuit, kl_module *module, kl_sig select)
{
    kl_sig constants[KL_SBOX_MAX_BOXES] = {0};
    for (uint32_t box = 0; box < circuit->boxes; box++) {
        constants[box] = kl_constant(module, kl_sbox_ands_rows(circuit), circuit->constants[box]);
    }
    return select.module
               ? kl_name("constants", kl_pick(select, kl_concat(constants, circuit->boxes)))
               : constants[0];
}

static kl_sig multiply_and_sum(const builder *build, kl_sig factors, kl_sig outer)
{
    const uint32_t width = build->circuit->output_bits;
    kl_sig products[1 << KL_SBOX_MAX_OUTER_BITS];
    for (uint32_t m = 0; 2 * m < build->full; m++) {
        const kl_sig left =
            m ? kl_word(factors, width, m) : kl_repeat(kl_bit(outer, build->full - 1), width);
        products[m] = kl_name(kl_rtl_format(build->rtl, "product%u", m),
                              kl_and(left, kl_word(factors, width, build->full - m)));
    }
    return kl_call("sum", sum_module(build),
                   KL_SIGS(kl_word(factors, width, 0), kl_concat(products, (build->full + 1) / 2)));
}

/* A module of its own, so that a pipeline gates all the monomials in one stage. */
static kl_sig gated_monomials(const builder *build, kl_sig monomials, kl_sig active)
{
    kl_module *module = new_part(build, "rest");
    kl_module_describe(module, "Keeps the linear layer still while the unit is not active.");
    const kl_sig x = kl_input(module, "x", kl_width(monomials));
    kl_output(module, "y", kl_gate(kl_input(module, "active", 1), x));
    return kl_call("rest", module, KL_SIGS(monomials, active));
}

kl_module *kl_sbox_ands_module(kl_rtl *rtl, const char *name, const kl_sbox_ands *circuit,
                               bool rests)
{
    const size_t signal_count = circuit->network.input_count + circuit->network.gates.count;
    builder build = {.rtl = rtl,
                     .name = name,
                     .circuit = circuit,
                     .full = (1U << kl_sbox_ands_outer_bits(circuit)) - 1,
                     .word_of = kl_alloc(signal_count, sizeof *build.word_of)};
    const kl_sbox_ands_cost cost = kl_sbox_ands_price(circuit);
    kl_module *module = kl_module_new(rtl, name);
    kl_module_describe(module, "%s in %u ANDs, %u deep.",
                       circuit->boxes > 1 ? "S-boxes under a one-hot select," : "An S-box",
                       cost.ands, cost.and_depth);
    const kl_sig x = kl_input(module, "x", circuit->input_bits);
    const kl_sig select = select_input(&build, module);
    const uint32_t outer_mask = ((1U << circuit->input_bits) - 1) & ~circuit->inner;
    kl_sig inner = monomials(x, circuit->inner, "inner");
    if (rests) {
        inner = gated_monomials(&build, inner, kl_input(module, "active", 1));
    }
    const kl_sig outer = outer_mask ? monomials(x, outer_mask, "outer") : (kl_sig){0};
    kl_sig inputs[3] = {kl_call("words", words_module(&build), &inner, 1)};
    size_t input_count = 1;
    if (build.full > 1) {
        inputs[input_count++] = kl_slice(outer, 0, build.full - 1);
    }
    if (select.module) {
        inputs[input_count++] = select;
    }
    const kl_sig linear = kl_call("factors", factors_module(&build), inputs, input_count);
    const kl_sig factors =
        kl_name("affine", kl_xor(linear, row_constants(circuit, module, select)));
    kl_output(module, "y", outer_mask ? multiply_and_sum(&build, factors, outer) : factors);
    free(build.word_of);
    return module;
}
