#include "logic/sbox/circuit.h"

#include <stdlib.h>

kl_sbox_circuit kl_sbox_circuit_start(const kl_sbox_set *set)
{
    return (kl_sbox_circuit){
        .input_bits = set->input_bits,
        .select_bits = kl_sbox_select_bits(set),
        .output_bits = set->output_bits,
    };
}

kl_sbox_circuit kl_sbox_circuit_copy(const kl_sbox_circuit *circuit)
{
    kl_sbox_circuit copy = *circuit;
    copy.gates.items =
        kl_duplicate(circuit->gates.items, circuit->gates.count, sizeof(kl_sbox_gate));
    copy.gates.capacity = copy.gates.count;
    return copy;
}

void kl_sbox_circuit_free(kl_sbox_circuit *circuit)
{
    free(circuit->gates.items);
    *circuit = (kl_sbox_circuit){0};
}

uint32_t kl_sbox_circuit_inputs(const kl_sbox_circuit *circuit)
{
    return circuit->input_bits + circuit->select_bits;
}

uint32_t kl_sbox_circuit_signals(const kl_sbox_circuit *circuit)
{
    return kl_sbox_circuit_inputs(circuit) + (uint32_t)circuit->gates.count;
}

uint32_t kl_sbox_circuit_add(kl_sbox_circuit *circuit, kl_sbox_gate gate)
{
    KL_PUSH(circuit->gates, gate);
    return kl_sbox_circuit_signals(circuit) - 1;
}

uint32_t *kl_sbox_circuit_levels(const kl_sbox_circuit *circuit)
{
    uint32_t *levels = kl_alloc(kl_sbox_circuit_signals(circuit), sizeof *levels);
    uint32_t *gate_levels = levels + kl_sbox_circuit_inputs(circuit);
    for (size_t index = 0; index < circuit->gates.count; index++) {
        const kl_sbox_gate *gate = &circuit->gates.items[index];
        for (uint32_t pin = 0; pin < kl_sbox_gate_types[gate->kind].pins; pin++) {
            gate_levels[index] = KL_MAX(gate_levels[index], levels[gate->inputs[pin]] + 1);
        }
    }
    return levels;
}

uint32_t kl_sbox_circuit_depth(const kl_sbox_circuit *circuit)
{
    uint32_t *levels = kl_sbox_circuit_levels(circuit);
    uint32_t depth = 0;
    for (uint32_t bit = 0; bit < circuit->output_bits; bit++) {
        depth = KL_MAX(depth, levels[circuit->outputs[bit]]);
    }
    free(levels);
    return depth;
}

static bool *needed_signals(const kl_sbox_circuit *circuit)
{
    bool *needed = kl_alloc(kl_sbox_circuit_signals(circuit), sizeof *needed);
    for (uint32_t bit = 0; bit < circuit->output_bits; bit++) {
        needed[circuit->outputs[bit]] = true;
    }
    for (size_t index = circuit->gates.count; index-- > 0;) {
        const kl_sbox_gate *gate = &circuit->gates.items[index];
        for (uint32_t pin = 0; pin < kl_sbox_gate_types[gate->kind].pins; pin++) {
            needed[gate->inputs[pin]] |= needed[kl_sbox_circuit_inputs(circuit) + index];
        }
    }
    return needed;
}

void kl_sbox_circuit_tidy(kl_sbox_circuit *circuit)
{
    const uint32_t inputs = kl_sbox_circuit_inputs(circuit);
    const uint32_t signals = kl_sbox_circuit_signals(circuit);
    const uint32_t depth = kl_sbox_circuit_depth(circuit);
    bool *needed = needed_signals(circuit);
    uint32_t *levels = kl_sbox_circuit_levels(circuit);
    uint32_t *renamed = kl_alloc(signals, sizeof *renamed);
    for (uint32_t signal = 0; signal < inputs; signal++) {
        renamed[signal] = signal;
    }
    kl_sbox_gate *old_gates =
        kl_duplicate(circuit->gates.items, signals - inputs, sizeof *old_gates);
    circuit->gates.count = 0;
    for (uint32_t level = 0; level <= depth; level++) {
        for (uint32_t signal = inputs; signal < signals; signal++) {
            if (!needed[signal] || levels[signal] != level) {
                continue;
            }
            kl_sbox_gate gate = old_gates[signal - inputs];
            for (uint32_t pin = 0; pin < kl_sbox_gate_types[gate.kind].pins; pin++) {
                gate.inputs[pin] = renamed[gate.inputs[pin]];
            }
            renamed[signal] = kl_sbox_circuit_add(circuit, gate);
        }
    }
    for (uint32_t bit = 0; bit < circuit->output_bits; bit++) {
        circuit->outputs[bit] = renamed[circuit->outputs[bit]];
    }
    free(old_gates);
    free(renamed);
    free(levels);
    free(needed);
}

/* Fills `values` with every signal's value in the 64 rows from `first_row`. */
static void simulate(const kl_sbox_circuit *circuit, uint32_t first_row, uint64_t *values)
{
    const uint32_t inputs = kl_sbox_circuit_inputs(circuit);
    for (uint32_t input = 0; input < inputs; input++) {
        values[input] = 0;
        for (uint32_t lane = 0; lane < 64; lane++) {
            values[input] |= (uint64_t)((first_row + lane) >> input & 1) << lane;
        }
    }
    for (size_t index = 0; index < circuit->gates.count; index++) {
        const kl_sbox_gate *gate = &circuit->gates.items[index];
        const uint32_t *pins = gate->inputs;
        values[inputs + index] = kl_sbox_gate_output(gate->kind, values[pins[0]], values[pins[1]],
                                                     values[pins[2]], values[pins[3]]);
    }
}

bool kl_sbox_circuit_check(const kl_sbox_circuit *circuit, const kl_sbox_set *set, kl_error *error)
{
    if (circuit->input_bits != set->input_bits || circuit->output_bits != set->output_bits ||
        circuit->select_bits != kl_sbox_select_bits(set)) {
        return KL_FAIL(error, KL_CHECK_FAILED,
                       "the circuit has %u input, %u select and %u output bits, but the boxes need "
                       "%u, %u and %u",
                       circuit->input_bits, circuit->select_bits, circuit->output_bits,
                       set->input_bits, kl_sbox_select_bits(set), set->output_bits);
    }
    uint64_t *values = kl_alloc(kl_sbox_circuit_signals(circuit), sizeof *values);
    bool ok = true;
    for (uint32_t row = 0; ok && row < 1U << kl_sbox_circuit_inputs(circuit); row++) {
        if (row % 64 == 0) {
            simulate(circuit, row, values);
        }
        uint32_t output = 0;
        for (uint32_t bit = 0; bit < circuit->output_bits; bit++) {
            output |= (uint32_t)(values[circuit->outputs[bit]] >> (row % 64) & 1) << bit;
        }
        if (output != kl_sbox_entry(set, row)) {
            ok = KL_FAIL(error, KL_CHECK_FAILED,
                         "the circuit gives 0x%02x for input 0x%02x of box %u, not 0x%02x", output,
                         row % (1U << set->input_bits), row >> set->input_bits,
                         kl_sbox_entry(set, row));
        }
    }
    free(values);
    return ok;
}
