/* Between networks and graphs. Declared in graph.h. */
#include "logic/xor/graph.h"

#include <stdlib.h>
#include <string.h>

static void add_inputs(kl_xor_graph *graph)
{
    const kl_xor_symmetry *symmetry = graph->symmetry;
    uint64_t *fingerprints = kl_alloc(symmetry->input_count, sizeof *fingerprints);
    kl_random random = kl_random_start(0, 0);
    for (uint32_t i = 0; i < symmetry->input_count; i++) {
        fingerprints[i] = kl_random_next(&random);
    }
    for (uint32_t i = 0; i < symmetry->input_count; i++) {
        if (kl_xor_values_find(&graph->values, fingerprints[i]) == KL_NONE) {
            const uint32_t node = graph->input_nodes++;
            for (uint32_t element = 0; element < graph->order; element++) {
                graph->images[(node << graph->shift) + element] =
                    fingerprints[symmetry->images[element * symmetry->input_count + i]];
            }
            graph->nodes[node] =
                (kl_xor_node){.operands = {KL_NONE, KL_NONE}, .first_edge = KL_NONE};
            kl_xor_graph_publish(graph, node);
        }
        graph->inputs[i] = kl_xor_values_find(&graph->values, fingerprints[i]);
    }
    graph->node_end = graph->input_nodes;
    graph->lowest_unused = graph->input_nodes;
    free(fingerprints);
}

/* KL_NONE stands for zero. */
static uint32_t sum_signal(kl_xor_graph *graph, uint32_t left, uint32_t right)
{
    if (left == KL_NONE || right == KL_NONE) {
        return left == KL_NONE ? right : left;
    }
    const uint64_t value = graph->images[left] ^ graph->images[right];
    const uint32_t present = kl_xor_values_find(&graph->values, value);
    if (value == 0 || present != KL_NONE) {
        return present;
    }
    return kl_xor_graph_add(graph, (kl_xor_gate){left, right});
}

/* Goes level by level, so that of two equal gates the shallower one stays. */
static void add_gates(kl_xor_graph *graph, const kl_xor_network *network)
{
    const uint32_t inputs = network->input_count;
    uint32_t *levels = kl_xor_network_levels(network);
    uint32_t *signals = kl_alloc(inputs + network->gates.count, sizeof *signals);
    memcpy(signals, graph->inputs, inputs * sizeof *signals);
    const uint32_t depth = kl_xor_network_depth(network);
    for (uint32_t level = 1; level <= depth; level++) {
        for (size_t i = 0; i < network->gates.count; i++) {
            const kl_xor_gate gate = network->gates.items[i];
            if (levels[inputs + i] == level) {
                signals[inputs + i] = sum_signal(graph, signals[gate.left], signals[gate.right]);
            }
        }
    }
    for (uint32_t i = 0; i < network->output_count; i++) {
        graph->outputs[i] = network->outputs[i] == KL_NONE ? KL_NONE : signals[network->outputs[i]];
        if (graph->outputs[i] != KL_NONE) {
            graph->nodes[kl_xor_node_of(graph, graph->outputs[i])].references++;
        }
    }
    for (uint32_t node = graph->node_end; node-- > graph->input_nodes;) {
        kl_xor_graph_collect(graph, node);
    }
    free(signals);
    free(levels);
}

kl_xor_graph kl_xor_graph_from(const kl_xor_network *network, const kl_xor_symmetry *symmetry,
                               uint32_t order, uint32_t depth_limit)
{
    const uint32_t gates = (uint32_t)network->gates.count;
    kl_xor_graph graph = {
        .symmetry = symmetry,
        .order = order,
        .depth_limit = depth_limit,
        .node_capacity = network->input_count + gates + gates / (2 * order) + 16,
        .output_count = network->output_count,
    };
    while (1U << graph.shift < order) {
        graph.shift++;
    }
    const uint32_t signals = graph.node_capacity << graph.shift;
    graph.nodes = kl_alloc(graph.node_capacity, sizeof *graph.nodes);
    graph.splits = kl_alloc(graph.node_capacity, sizeof *graph.splits);
    graph.values = kl_xor_values_new(signals);
    graph.images = kl_alloc(signals, sizeof *graph.images);
    graph.partners = kl_alloc(signals, sizeof *graph.partners);
    graph.inputs = kl_alloc(network->input_count, sizeof *graph.inputs);
    graph.outputs = kl_alloc(network->output_count, sizeof *graph.outputs);
    add_inputs(&graph);
    add_gates(&graph, network);
    return graph;
}

/* The network's signal for one of the graph's, built on first use. */
static uint32_t emit(const kl_xor_graph *graph, uint32_t signal, uint32_t *emitted,
                     kl_xor_network *network)
{
    signal = kl_xor_values_find(&graph->values, graph->images[signal]);
    if (emitted[signal] == KL_NONE) {
        const uint32_t *operands = graph->nodes[kl_xor_node_of(graph, signal)].operands;
        const uint32_t element = kl_xor_element_of(graph, signal);
        const uint32_t a = emit(graph, kl_xor_image(graph, element, operands[0]), emitted, network);
        const uint32_t b = emit(graph, kl_xor_image(graph, element, operands[1]), emitted, network);
        emitted[signal] = kl_xor_network_add(network, KL_MIN(a, b), KL_MAX(a, b));
    }
    return emitted[signal];
}

kl_xor_network kl_xor_graph_network(const kl_xor_graph *graph)
{
    kl_xor_network network = kl_xor_network_new(graph->symmetry->input_count, graph->output_count);
    const size_t signals = (size_t)graph->node_end << graph->shift;
    uint32_t *emitted = kl_alloc(signals, sizeof *emitted);
    memset(emitted, 0xff, signals * sizeof *emitted);
    for (uint32_t i = 0; i < network.input_count; i++) {
        emitted[graph->inputs[i]] = i;
    }
    for (uint32_t i = 0; i < network.output_count; i++) {
        if (graph->outputs[i] != KL_NONE) {
            network.outputs[i] = emit(graph, graph->outputs[i], emitted, &network);
        }
    }
    free(emitted);
    return network;
}

void kl_xor_graph_free(kl_xor_graph *graph)
{
    free(graph->nodes);
    free(graph->splits);
    kl_xor_values_free(&graph->values);
    free(graph->images);
    free(graph->partners);
    free(graph->inputs);
    free(graph->outputs);
}
