#include "logic/sbox/cost.h"

#include <math.h>
#include <stdlib.h>

kl_sbox_costs kl_sbox_portable_costs(void)
{
    /* Each area is the mean over osu018, sg13g2 and sky130 hd, in NAND2 gates. sg13g2 has no
     * OAI22 and no inverting multiplexer, and a circuit with them could not be kept as it is. */
    return (kl_sbox_costs){
        .area =
            {
                [KL_SBOX_INV] = 810,
                [KL_SBOX_NAND2] = 1000,
                [KL_SBOX_NOR2] = 1000,
                [KL_SBOX_AND2] = 1420,
                [KL_SBOX_OR2] = 1420,
                [KL_SBOX_XOR2] = 2220,
                [KL_SBOX_XNOR2] = 2220,
                [KL_SBOX_NAND3] = 1360,
                [KL_SBOX_NOR3] = 1750,
                [KL_SBOX_AOI21] = 1310,
                [KL_SBOX_OAI21] = 1180,
                [KL_SBOX_MUXI] = KL_SBOX_FORBIDDEN,
                [KL_SBOX_AOI22] = 1830,
                [KL_SBOX_OAI22] = KL_SBOX_FORBIDDEN,
            },
        .depth_limit = KL_SBOX_MAX_DEPTH,
        .speed = 0.4,
    };
}

double kl_sbox_circuit_area(const kl_sbox_circuit *circuit, const kl_sbox_costs *costs)
{
    int64_t area = 0;
    for (size_t index = 0; index < circuit->gates.count; index++) {
        area += costs->area[circuit->gates.items[index].kind];
    }
    return (double)area / KL_SBOX_COST_PER_GE;
}

uint32_t kl_sbox_gate_delay(kl_sbox_gate_kind kind, uint32_t loads)
{
    /* Inputs are taken to be buffered, and INV, AND2 and OR2 come in a stronger size for free. */
    static const struct {
        uint32_t unloaded;
        uint32_t per_load;
    } delays[KL_SBOX_GATE_KINDS] = {
        [KL_SBOX_ZERO] = {0, 8},    [KL_SBOX_ONE] = {0, 8},     [KL_SBOX_INV] = {30, 20},
        [KL_SBOX_NAND2] = {30, 28}, [KL_SBOX_NOR2] = {40, 33},  [KL_SBOX_AND2] = {80, 20},
        [KL_SBOX_OR2] = {90, 20},   [KL_SBOX_XOR2] = {110, 33}, [KL_SBOX_XNOR2] = {110, 33},
        [KL_SBOX_NAND3] = {50, 28}, [KL_SBOX_NOR3] = {80, 33},  [KL_SBOX_AOI21] = {55, 33},
        [KL_SBOX_OAI21] = {55, 33}, [KL_SBOX_MUXI] = {90, 33},  [KL_SBOX_AOI22] = {75, 33},
        [KL_SBOX_OAI22] = {70, 33},
    };
    /* Past this, any flow would add buffers. */
    const uint32_t slowest = 1000;
    return KL_MIN(delays[kind].unloaded + delays[kind].per_load * loads, slowest);
}

uint32_t kl_sbox_circuit_delay(const kl_sbox_circuit *circuit)
{
    const uint32_t inputs = kl_sbox_circuit_inputs(circuit);
    struct {
        uint32_t loads;
        uint32_t onward;
    } *signals = kl_alloc(kl_sbox_circuit_signals(circuit), sizeof *signals);
    for (uint32_t bit = 0; bit < circuit->output_bits; bit++) {
        signals[circuit->outputs[bit]].loads += KL_SBOX_LOADS_PER_OUTPUT;
    }
    uint32_t longest = 0;
    for (uint32_t signal = kl_sbox_circuit_signals(circuit); signal-- > 0;) {
        const kl_sbox_gate gate =
            signal < inputs ? (kl_sbox_gate){0} : circuit->gates.items[signal - inputs];
        const uint32_t delay =
            signals[signal].onward + kl_sbox_gate_delay(gate.kind, signals[signal].loads);
        for (uint32_t pin = 0; pin < kl_sbox_gate_types[gate.kind].pins; pin++) {
            signals[gate.inputs[pin]].loads++;
            signals[gate.inputs[pin]].onward = KL_MAX(signals[gate.inputs[pin]].onward, delay);
        }
        longest = KL_MAX(longest, delay);
    }
    free(signals);
    return longest;
}

double kl_sbox_circuit_score(const kl_sbox_circuit *circuit, const kl_sbox_costs *costs)
{
    const uint32_t depth = kl_sbox_circuit_depth(circuit);
    const uint32_t excess = depth - KL_MIN(depth, costs->depth_limit);
    const double nanoseconds = kl_sbox_circuit_delay(circuit) / 1000.0;
    return kl_sbox_circuit_area(circuit, costs) * pow(nanoseconds, costs->speed) + 1e9 * excess;
}
