#include "logic/sbox_module.h"

#include <stdlib.h>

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

kl_module *kl_sbox_mux_module(kl_rtl *rtl, const char *name, const kl_sbox_set *set)
{
    kl_module *module = kl_module_new(rtl, name);
    const kl_sig row = declare_inputs(module, set->input_bits, kl_sbox_select_bits(set));
    const uint32_t leaf_bits = KL_MIN(4, set->input_bits);
    const kl_sig leaf_address = kl_slice(row, 0, leaf_bits);
    size_t count = (size_t)1 << (kl_width(row) - leaf_bits);
    kl_sig *choices = kl_rtl_signals(rtl, count);
    for (uint32_t leaf = 0; leaf < count; leaf++) {
        choices[leaf] = kl_name(kl_rtl_format(rtl, "leaf%u", leaf),
                                lookup_rows(set, leaf << leaf_bits, leaf_address));
    }
    for (uint32_t bit = leaf_bits; bit < kl_width(row); bit++) {
        count /= 2;
        for (size_t pair = 0; pair < count; pair++) {
            choices[pair] =
                kl_name(kl_rtl_format(rtl, "by_bit%u_%zu", bit, pair),
                        kl_mux(kl_bit(row, bit), choices[2 * pair + 1], choices[2 * pair]));
        }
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

kl_module *kl_sbox_circuit_module(kl_rtl *rtl, const char *name, const kl_sbox_circuit *circuit)
{
    kl_module *module = kl_module_new(rtl, name);
    kl_module_attribute(module, "keylathe_keep_gates");
    const kl_sig row = declare_inputs(module, circuit->input_bits, circuit->select_bits);
    const uint32_t inputs = kl_sbox_circuit_inputs(circuit);
    kl_sig *signals = kl_rtl_signals(rtl, kl_sbox_circuit_signals(circuit));
    for (uint32_t input = 0; input < inputs; input++) {
        signals[input] = kl_bit(row, input);
    }
    for (size_t index = 0; index < circuit->gates.count; index++) {
        signals[inputs + index] =
            kl_name(kl_rtl_format(rtl, "g%zu", index),
                    gate_expression(module, &circuit->gates.items[index], signals));
    }
    kl_sig bits[KL_SBOX_MAX_BITS];
    for (uint32_t bit = 0; bit < circuit->output_bits; bit++) {
        bits[bit] = signals[circuit->outputs[bit]];
    }
    kl_output(module, "y", kl_concat(bits, circuit->output_bits));
    return module;
}
