#include "logic/sbox/module.h"

#include <stdlib.h>

#include "rtl/submodule.h"

enum {
    /* Of the trees tried, Yosys and ABC map this one smallest. With 2:1 multiplexers they give just
     * what they give for a table. */
    LEAF_BITS = 4,
    MULTIPLEXER_BITS = 2,
    /* Synthesis finds the gates of a shallow stage again, but loses those of a deep one. */
    LEVELS_PER_STAGE = 4,
};

/* Declares the inputs, and returns them as one number with `select` on top. */
static kl_sig declare_inputs(kl_module *module, uint32_t input_bits, uint32_t select_bits)
{
    const kl_sig x = kl_input(module, "x", input_bits);
    if (select_bits == 0) {
        return x;
    }
    const kl_sig select = kl_input(module, "select", select_bits);
    return kl_concat(KL_SIGS(x, select));
}

/* Looks `address` up in the rows from `first_row` on. */
static kl_sig lookup_rows(const kl_sbox_set *set, uint32_t first_row, kl_sig address)
{
    const uint32_t rows = 1U << kl_width(address);
    uint64_t *entries = kl_alloc(rows, sizeof *entries);
    for (uint32_t row = 0; row < rows; row++) {
        entries[row] = kl_sbox_entry(set, first_row + row);
    }
    const kl_sig entry = kl_lookup(address, entries, set->output_bits);
    free(entries);
    return entry;
}

kl_module *kl_sbox_table_module(kl_rtl *rtl, const char *name, const kl_sbox_set *set)
{
    kl_module *module = kl_module_new(rtl, name);
    const kl_sig row = declare_inputs(module, set->input_bits, kl_sbox_select_bits(set));
    kl_output(module, "y", kl_name("entry", lookup_rows(set, 0, row)));
    return module;
}

/* Replaces each group of choices with the one that `address` picks, by an AND-OR. */
static void add_multiplexers(kl_sig address, uint32_t first_bit, kl_sig *choices, size_t groups)
{
    kl_rtl *rtl = kl_module_rtl(address.module);
    const size_t ways = (size_t)1 << kl_width(address);
    kl_sig *pairs = kl_rtl_signals(rtl, 2 * ways);
    for (size_t way = 0; way < ways; way++) {
        pairs[2 * way] =
            kl_name(kl_rtl_format(rtl, "from%u_is%zu", first_bit, way), kl_is(address, way));
    }
    for (size_t group = 0; group < groups; group++) {
        for (size_t way = 0; way < ways; way++) {
            pairs[2 * way + 1] = choices[group * ways + way];
        }
        choices[group] = kl_name(kl_rtl_format(rtl, "from%u_mux%zu", first_bit, group),
                                 kl_choose(pairs, 2 * ways));
    }
}

kl_module *kl_sbox_mux_module(kl_rtl *rtl, const char *name, const kl_sbox_set *set)
{
    kl_module *module = kl_module_new(rtl, name);
    const kl_sig row = declare_inputs(module, set->input_bits, kl_sbox_select_bits(set));
    const uint32_t leaf_bits = KL_MIN(LEAF_BITS, set->input_bits);
    const kl_sig leaf_address = kl_slice(row, 0, leaf_bits);
    size_t count = (size_t)1 << (kl_width(row) - leaf_bits);
    kl_sig *choices = kl_rtl_signals(rtl, count);
    for (uint32_t leaf = 0; leaf < count; leaf++) {
        choices[leaf] = kl_name(kl_rtl_format(rtl, "leaf%u", leaf),
                                lookup_rows(set, leaf << leaf_bits, leaf_address));
    }
    for (uint32_t bit = leaf_bits; bit < kl_width(row); bit += MULTIPLEXER_BITS) {
        const uint32_t width = KL_MIN(MULTIPLEXER_BITS, kl_width(row) - bit);
        count >>= width;
        add_multiplexers(kl_slice(row, bit, width), bit, choices, count);
    }
    kl_output(module, "y", choices[0]);
    return module;
}

static kl_sig gate_expression(kl_module *module, const kl_sbox_gate *gate, const kl_sig *signals)
{
    const kl_sig a = signals[gate->inputs[0]];
    const kl_sig b = signals[gate->inputs[1]];
    const kl_sig c = signals[gate->inputs[2]];
    const kl_sig d = signals[gate->inputs[3]];
    switch (gate->kind) {
    case KL_SBOX_INV:
        return kl_not(a);
    case KL_SBOX_NAND2:
        return kl_not(kl_and(a, b));
    case KL_SBOX_NOR2:
        return kl_not(kl_or(a, b));
    case KL_SBOX_AND2:
        return kl_and(a, b);
    case KL_SBOX_OR2:
        return kl_or(a, b);
    case KL_SBOX_XOR2:
        return kl_xor(a, b);
    case KL_SBOX_XNOR2:
        return kl_not(kl_xor(a, b));
    case KL_SBOX_NAND3:
        return kl_not(kl_and(kl_and(a, b), c));
    case KL_SBOX_NOR3:
        return kl_not(kl_or(kl_or(a, b), c));
    case KL_SBOX_AOI21:
        return kl_not(kl_or(kl_and(a, b), c));
    case KL_SBOX_OAI21:
        return kl_not(kl_and(kl_or(a, b), c));
    case KL_SBOX_MUXI:
        return kl_not(kl_mux(c, a, b));
    case KL_SBOX_AOI22:
        return kl_not(kl_or(kl_and(a, b), kl_and(c, d)));
    case KL_SBOX_OAI22:
        return kl_not(kl_and(kl_or(a, b), kl_or(c, d)));
    default:
        return kl_constant(module, 1, gate->kind == KL_SBOX_ONE);
    }
}

typedef struct {
    const kl_sbox_circuit *circuit;
    kl_module *module;
    const uint32_t *levels;
    kl_sig *signals; /* as the top module sees them */
} staged_circuit;

static const char *signal_name(const staged_circuit *top, uint32_t signal)
{
    const kl_sbox_name name = kl_sbox_signal_name(top->circuit, signal);
    return kl_rtl_format(kl_module_rtl(top->module), "%s", name.text);
}

/* Every gate is an output of its stage, so that synthesis has to build each of them. */
static void add_stage(const staged_circuit *top, uint32_t number)
{
    kl_rtl *rtl = kl_module_rtl(top->module);
    const char *top_name = kl_module_name(top->module);
    kl_submodule stage =
        kl_submodule_start(top->module, kl_rtl_format(rtl, "%s_stage%u", top_name, number));
    kl_module_describe(stage.module, "Levels %u to %u of the gates of %s.",
                       number * LEVELS_PER_STAGE + 1, (number + 1) * LEVELS_PER_STAGE, top_name);
    kl_module_attribute(stage.module, "keep_hierarchy = \"yes\"");
    kl_module_attribute(stage.module, "keylathe_keep_gates");
    kl_module_attribute(stage.module, "keylathe_part");
    const uint32_t inputs = kl_sbox_circuit_inputs(top->circuit);
    const uint32_t count = kl_sbox_circuit_signals(top->circuit);
    kl_sig *inside = kl_alloc(count, sizeof *inside);
    for (uint32_t signal = inputs; signal < count; signal++) {
        const kl_sbox_gate *gate = &top->circuit->gates.items[signal - inputs];
        if (top->levels[signal] == 0 || (top->levels[signal] - 1) / LEVELS_PER_STAGE != number) {
            continue;
        }
        for (uint32_t pin = 0; pin < kl_sbox_gate_types[gate->kind].pins; pin++) {
            const uint32_t input = gate->inputs[pin];
            if (!inside[input].module) {
                inside[input] = kl_import(&stage, signal_name(top, input), top->signals[input]);
            }
        }
        const char *name = signal_name(top, signal);
        inside[signal] = kl_name(name, gate_expression(stage.module, gate, inside));
        kl_export(&stage, name, &top->signals[signal], inside[signal]);
    }
    kl_submodule_finish(&stage, kl_rtl_format(rtl, "stage%u", number));
    free(inside);
}

kl_module *kl_sbox_circuit_module(kl_rtl *rtl, const char *name, const kl_sbox_circuit *circuit)
{
    kl_module *module = kl_module_new(rtl, name);
    const uint32_t depth = kl_sbox_circuit_depth(circuit);
    kl_module_describe(
        module,
        "An S-box circuit of %zu gates in %u levels. It is combinational: the stages "
        "only keep synthesis from restructuring it, which would make it larger.",
        circuit->gates.count, depth);
    const kl_sig row = declare_inputs(module, circuit->input_bits, circuit->select_bits);
    const uint32_t inputs = kl_sbox_circuit_inputs(circuit);
    uint32_t *levels = kl_sbox_circuit_levels(circuit);
    kl_sig *signals = kl_rtl_signals(rtl, kl_sbox_circuit_signals(circuit));
    for (uint32_t signal = 0; signal < kl_sbox_circuit_signals(circuit); signal++) {
        if (signal < inputs) {
            signals[signal] = kl_bit(row, signal);
        } else if (levels[signal] == 0) {
            signals[signal] =
                gate_expression(module, &circuit->gates.items[signal - inputs], signals);
        }
    }
    const staged_circuit top = {circuit, module, levels, signals};
    for (uint32_t stage = 0; stage * LEVELS_PER_STAGE < depth; stage++) {
        add_stage(&top, stage);
    }
    kl_sig bits[KL_SBOX_MAX_BITS];
    for (uint32_t bit = 0; bit < circuit->output_bits; bit++) {
        bits[bit] = signals[circuit->outputs[bit]];
    }
    kl_output(module, "y", kl_concat(bits, circuit->output_bits));
    free(levels);
    return module;
}
