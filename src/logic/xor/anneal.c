#include "logic/xor/anneal.h"

#include <math.h>
#include <stdlib.h>

#include "base/clock.h"
#include "logic/xor/graph.h"

enum {
    MOVES_PER_STEP = 1024 /* between looks at the clock and changes of heat */
};

typedef struct {
    kl_xor_graph graph;
    kl_random *random;
    double heat;
    uint32_t fewest_gates; /* met within the depth limit */
} annealer;

static uint32_t level_of(const kl_xor_graph *graph, uint32_t signal)
{
    return graph->nodes[kl_xor_node_of(graph, signal)].level;
}

static uint32_t level_of_sum(const kl_xor_graph *graph, kl_xor_gate sum)
{
    return 1 + KL_MAX(level_of(graph, sum.left), level_of(graph, sum.right));
}

/* Derives a node from two signals that are there already, which never adds a gate. */
static void rederive(kl_xor_graph *graph, uint32_t node, kl_xor_gate sum)
{
    const uint32_t *operands = graph->nodes[node].operands;
    const uint32_t sources[3] = {sum.left, sum.right, sum.right};
    if (sum.left != operands[0] && sum.left != operands[1] &&
        kl_xor_graph_allows(graph, node, level_of_sum(graph, sum), sources)) {
        kl_xor_graph_rewire(graph, node, sum);
    }
}

/* Lets the nodes that are one XOR away from a new signal use it. */
static void offer(annealer *search, uint32_t signal)
{
    kl_xor_graph *graph = &search->graph;
    const kl_xor_splits *splits = &graph->splits[kl_xor_node_of(graph, signal)];
    for (uint32_t i = 0; i < 2 * splits->count; i++) {
        const kl_xor_gate pair = splits->pairs[i / 2];
        const uint32_t user = i % 2 ? pair.left : pair.right;
        const uint32_t other = i % 2 ? pair.right : pair.left;
        const uint32_t node = kl_xor_node_of(graph, user);
        if (graph->nodes[node].gates > 0 && graph->images[other] && graph->images[signal]) {
            const uint32_t back = graph->symmetry->inverse[kl_xor_element_of(graph, user)];
            const kl_xor_gate sum = {kl_xor_image(graph, back, signal),
                                     kl_xor_image(graph, back, other)};
            const uint32_t sources[3] = {sum.left, sum.right, sum.right};
            if (kl_xor_graph_gain(graph, node, sources) > 0) {
                rederive(graph, node, sum);
            }
        }
    }
}

static bool accepts(annealer *search, uint32_t added, uint32_t removed)
{
    if (added <= removed) {
        return true;
    }
    const bool is_small = 2 * (added - removed) <= search->graph.order;
    return kl_random_fraction(search->random) < (is_small ? sqrt(search->heat) : search->heat);
}

/* Derives a node as (a ^ b) ^ c, through a new node if a ^ b is not there. */
static void regroup(annealer *search, uint32_t node, uint32_t a, uint32_t b, uint32_t c)
{
    kl_xor_graph *graph = &search->graph;
    const uint64_t value = graph->images[a] ^ graph->images[b];
    const uint32_t present = kl_xor_values_find(&graph->values, value);
    if (present != KL_NONE) {
        rederive(graph, node, (kl_xor_gate){present, c});
        return;
    }
    const kl_xor_gate inner = {a, b};
    const uint32_t sources[3] = {a, b, c};
    const uint32_t level = 1 + KL_MAX(level_of_sum(graph, inner), level_of(graph, c));
    const uint32_t highest_level = KL_MAX(graph->depth_limit, graph->nodes[node].level);
    if (value == 0 || level > highest_level || graph->node_end == graph->node_capacity ||
        !accepts(search, kl_xor_graph_sum_gates(graph, inner),
                 kl_xor_graph_gain(graph, node, sources)) ||
        !kl_xor_graph_allows(graph, node, level, sources)) {
        return;
    }
    const uint32_t added = kl_xor_graph_add(graph, inner);
    kl_xor_graph_rewire(graph, node, (kl_xor_gate){added, c});
    kl_xor_graph_find_splits(graph, kl_xor_node_of(graph, added), search->random);
    offer(search, added);
}

/* Splits a random node in two, and usually one of the halves again. The pairs need not be gates of
 * the network, which is how terms that cancel come in. */
static void move(annealer *search)
{
    kl_xor_graph *graph = &search->graph;
    const uint64_t bits = kl_random_next(search->random);
    const uint32_t choices = graph->node_end - graph->input_nodes;
    const uint32_t node = graph->input_nodes + (uint32_t)((bits >> 32) * choices >> 32);
    kl_xor_gate outer;
    kl_xor_gate inner;
    if (graph->nodes[node].gates == 0 ||
        !kl_xor_graph_pick_split(graph, node << graph->shift, search->random, &outer)) {
        return;
    }
    if (bits % 8 == 0) {
        rederive(graph, node, outer);
    } else if (kl_xor_graph_pick_split(graph, outer.left, search->random, &inner)) {
        regroup(search, node, outer.right, inner.left, inner.right);
    }
}

static void keep_if_within(annealer *search, uint32_t most_gates, kl_xor_network *best)
{
    if (search->graph.gates <= most_gates && search->graph.too_deep == 0) {
        search->fewest_gates = search->graph.gates;
        kl_xor_network_free(best);
        *best = kl_xor_graph_network(&search->graph);
    }
}

/* An equally small network is kept once a step, so that the next run starts somewhere new. */
static void anneal_step(annealer *search, kl_xor_network *best)
{
    keep_if_within(search, search->fewest_gates, best);
    for (uint32_t i = 0; i < MOVES_PER_STEP; i++) {
        move(search);
        keep_if_within(search, search->fewest_gates - 1, best);
    }
}

bool kl_xor_anneal(kl_xor_network *network, const kl_xor_annealing *plan, kl_random *random)
{
    annealer search = {
        .graph = kl_xor_graph_from(network, plan->symmetry, plan->order, plan->depth_limit),
        .random = random,
        .fewest_gates = UINT32_MAX,
    };
    kl_xor_network_free(network);
    *network = kl_xor_graph_network(&search.graph);
    for (uint32_t node = 0; node < search.graph.node_end; node++) {
        if (search.graph.nodes[node].gates > 0) {
            kl_xor_graph_find_splits(&search.graph, node, random);
        }
    }
    const uint64_t steps = search.graph.gates > 0 ? plan->moves / MOVES_PER_STEP + 1 : 0;
    uint64_t step = 0;
    for (; step < steps && kl_seconds_now() < plan->deadline; step++) {
        const double progress = (double)step / (double)steps;
        search.heat = plan->first_heat + (plan->last_heat - plan->first_heat) * progress;
        anneal_step(&search, network);
    }
    kl_xor_graph_free(&search.graph);
    return step == steps;
}
