/* Turns a circuit into a network, and back. Declared in network.h. */
#include <stdlib.h>
#include <string.h>

#include "base/name_map.h"
#include "logic/sbox/network_levels.h"

enum {
    SPARE_SIGNALS = 24
};

/* The rows are shuffled, so that the few that the index samples are unlike each other. */
static void add_inputs(kl_sbox_network *network, kl_random *random)
{
    const uint32_t row_count = (uint32_t)network->index.row_blocks * KL_BITS_PER_BLOCK;
    uint32_t *rows = kl_alloc(row_count, sizeof *rows);
    for (uint32_t row = 0; row < row_count; row++) {
        const uint32_t other = kl_random_below(random, row + 1);
        rows[row] = rows[other];
        rows[other] = row;
    }
    for (uint32_t input = 0; input < kl_sbox_circuit_inputs(&network->ports); input++) {
        kl_bits table[KL_SBOX_MAX_ROW_BLOCKS] = {0};
        for (uint32_t row = 0; row < row_count; row++) {
            if (rows[row] >> input & 1) {
                kl_bits_flip(table, row);
            }
        }
        network->unused_count--;
        kl_sbox_index_set(&network->index, input, table);
        kl_sbox_set_level(network, input, 0);
    }
    free(rows);
}

kl_sbox_network kl_sbox_network_of(const kl_sbox_circuit *circuit, const kl_sbox_costs *costs,
                                   kl_random *random)
{
    const size_t row_blocks =
        KL_MAX(1, (1U << kl_sbox_circuit_inputs(circuit)) / KL_BITS_PER_BLOCK);
    const uint32_t wanted = kl_sbox_circuit_signals(circuit) + SPARE_SIGNALS;
    const size_t signal_blocks = wanted / KL_BITS_PER_BLOCK + 1;
    const uint32_t capacity =
        KL_MIN((uint32_t)signal_blocks * KL_BITS_PER_BLOCK, wanted + wanted / 4);
    kl_sbox_network network = {
        .costs = costs,
        .ports = *circuit,
        .capacity = capacity,
        .nodes = kl_alloc(capacity, sizeof(kl_sbox_node)),
        .index = kl_sbox_index_start(row_blocks, signal_blocks),
        .signals_up_to_level = kl_alloc_aligned(KL_SBOX_LEVELS * signal_blocks, sizeof(kl_bits)),
        .cone = kl_alloc(capacity, sizeof(uint32_t)),
        .unused = kl_alloc(capacity, sizeof(uint32_t)),
        .flipped = kl_alloc_aligned(capacity * row_blocks, sizeof(kl_bits)),
    };
    memset(&network.ports.gates, 0, sizeof network.ports.gates);
    for (uint32_t signal = capacity; signal-- > 0;) {
        network.nodes[signal] = (kl_sbox_node){.level = KL_SBOX_LEVELS, .first_reader = KL_NONE};
        network.unused[network.unused_count++] = signal;
    }
    add_inputs(&network, random);
    for (size_t index = 0; index < circuit->gates.count; index++) {
        kl_sbox_network_add(&network, &circuit->gates.items[index]);
    }
    for (uint32_t bit = 0; bit < circuit->output_bits; bit++) {
        network.nodes[circuit->outputs[bit]].output_loads++;
    }
    return network;
}

void kl_sbox_network_free(kl_sbox_network *network)
{
    free(network->nodes);
    free(network->unused);
    kl_sbox_index_free(&network->index);
    free(network->signals_up_to_level);
    free(network->cone);
    free(network->flipped);
}

/* `copies` holds the circuit's signal for each gate that it has so far, and 0 for the rest. */
static uint32_t copy_signal(const kl_sbox_network *network, uint32_t signal, uint32_t *copies,
                            kl_sbox_circuit *circuit)
{
    if (signal < kl_sbox_circuit_inputs(circuit)) {
        return signal;
    }
    if (copies[signal] == 0) {
        const kl_sbox_node *node = &network->nodes[signal];
        kl_sbox_gate gate = {.kind = node->gate.kind};
        for (uint32_t pin = 0; pin < node->pins; pin++) {
            gate.inputs[pin] = copy_signal(network, node->gate.inputs[pin], copies, circuit);
        }
        copies[signal] = kl_sbox_circuit_add(circuit, gate);
    }
    return copies[signal];
}

kl_sbox_circuit kl_sbox_network_circuit(const kl_sbox_network *network)
{
    kl_sbox_circuit circuit = network->ports;
    uint32_t *copies = kl_alloc(network->capacity, sizeof *copies);
    for (uint32_t bit = 0; bit < circuit.output_bits; bit++) {
        circuit.outputs[bit] = copy_signal(network, circuit.outputs[bit], copies, &circuit);
    }
    free(copies);
    return circuit;
}
