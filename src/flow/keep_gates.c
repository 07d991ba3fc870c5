#include "flow/keep_gates.h"

#include <stdlib.h>

#include "flow/gates.h"

enum {
    MAX_LEAVES = 4,
    MAX_DEPTH = 6, /* of generic gates within one cell */
};

/* The logic of one named wire, down to other named wires. */
typedef struct {
    const kl_circuit *circuit;
    const kl_gate *gates;
    kl_net leaves[MAX_LEAVES];
    uint32_t leaf_count;
    bool too_large;
} cone;

static uint16_t leaf_truth(cone *logic, kl_net net)
{
    static const uint16_t columns[MAX_LEAVES] = {0xaaaa, 0xcccc, 0xf0f0, 0xff00};
    uint32_t leaf = 0;
    while (leaf < logic->leaf_count && logic->leaves[leaf] != net) {
        leaf++;
    }
    if (leaf >= MAX_LEAVES) {
        logic->too_large = true;
        return 0;
    }
    logic->leaves[leaf] = net;
    logic->leaf_count = KL_MAX(logic->leaf_count, leaf + 1);
    return columns[leaf];
}

static uint16_t truth_of(cone *logic, kl_net net, uint32_t depth)
{
    const kl_gate *gate = &logic->gates[net];
    if (gate->input_count == 0 || (depth > 0 && logic->circuit->net_names.items[net])) {
        return leaf_truth(logic, net);
    }
    logic->too_large |= depth > MAX_DEPTH;
    uint16_t inputs[KL_MAX_GATE_INPUTS] = {0};
    for (uint32_t i = 0; !logic->too_large && i < gate->input_count; i++) {
        inputs[i] = truth_of(logic, gate->inputs[i], depth + 1);
    }
    uint16_t truth = 0;
    for (uint32_t row = 0; row < 1U << MAX_LEAVES; row++) {
        uint32_t gate_row = 0;
        for (uint32_t i = 0; i < KL_MAX_GATE_INPUTS; i++) {
            gate_row |= (((uint32_t)inputs[i] >> row) & 1U) << i;
        }
        truth |= (uint16_t)((((uint32_t)gate->truth >> gate_row) & 1U) << row);
    }
    return truth;
}

/* A wiring says, in two bits a pin, which leaf each of the cell's inputs reads. Two pins may read
 * one leaf, as those of an AOI22 that stands for a multiplexer do. */
static uint32_t leaf_on_pin(uint32_t wiring, uint32_t pin)
{
    return (wiring >> (2 * pin)) & 3;
}

static bool computes(const kl_cell *cell, uint32_t wiring, const cone *logic, uint16_t truth)
{
    for (uint32_t row = 0; row < 1U << logic->leaf_count; row++) {
        uint32_t cell_row = 0;
        for (uint32_t pin = 0; pin < cell->input_count; pin++) {
            if (leaf_on_pin(wiring, pin) >= logic->leaf_count) {
                return false;
            }
            cell_row |= ((row >> leaf_on_pin(wiring, pin)) & 1) << pin;
        }
        if (kl_truth_at(cell->pins[cell->input_count].function, cell_row) != ((truth >> row) & 1)) {
            return false;
        }
    }
    return true;
}

/* Fewer pins come before less area: a wider cell with tied pins is never really smaller, whatever
 * its Liberty area says, and it is slower. */
static bool is_candidate(const kl_cell *cell, const kl_cell *best)
{
    const bool usable = cell->kind == KL_CELL_GATE && !cell->dont_use && cell->output_count == 1 &&
                        cell->input_count <= MAX_LEAVES && cell->area_um2 > 0;
    if (!usable || !best) {
        return usable;
    }
    return cell->input_count == best->input_count ? cell->area_um2 < best->area_um2
                                                  : cell->input_count < best->input_count;
}

static bool add_smallest_cell(kl_circuit *mapped, const kl_library *library, cone logic, kl_net net)
{
    const uint16_t truth = truth_of(&logic, net, 0);
    const kl_cell *best = NULL;
    uint32_t best_wiring = 0;
    for (uint32_t i = 0; !logic.too_large && i < library->cell_count; i++) {
        const kl_cell *cell = &library->cells[i];
        for (uint32_t wiring = 0;
             is_candidate(cell, best) && wiring < 1U << (2 * cell->input_count); wiring++) {
            if (computes(cell, wiring, &logic, truth)) {
                best = cell;
                best_wiring = wiring;
            }
        }
    }
    if (!best) {
        return false;
    }
    kl_net nets[MAX_LEAVES + 1];
    for (uint32_t pin = 0; pin < best->input_count; pin++) {
        nets[pin] = logic.leaves[leaf_on_pin(best_wiring, pin)];
    }
    nets[best->input_count] = net;
    kl_circuit_add_cell(mapped, best, nets);
    return true;
}

kl_circuit *kl_map_gate_for_gate(const kl_circuit *generic, const kl_library *library)
{
    kl_gate *gates = kl_gates_by_net(generic);
    kl_circuit *mapped = kl_circuit_shell(generic);
    bool ok = true;
    for (size_t i = 0; ok && i < generic->parts.count; i++) {
        ok = kl_is_gate(&generic->parts.items[i]);
    }
    for (kl_net net = 0; ok && net < generic->net_names.count; net++) {
        if (generic->net_names.items[net] && gates[net].input_count > 0) {
            ok =
                add_smallest_cell(mapped, library, (cone){.circuit = generic, .gates = gates}, net);
        }
    }
    free(gates);
    if (!ok) {
        kl_circuit_free(mapped);
        return NULL;
    }
    return mapped;
}
