/* An XOR network in a form that can be rewired in constant time, within a depth limit.
 *
 * A node stands for a gate together with its images under a symmetry group, so one rewiring keeps
 * the network symmetric. Signal (n << shift) + g is the image of node n under element g. Without
 * symmetry, nodes, signals and gates are the same thing. No two signals have the same value. */
#ifndef KL_LOGIC_XOR_GRAPH_H
#define KL_LOGIC_XOR_GRAPH_H

#include "base/random.h"
#include "logic/xor/network.h"
#include "logic/xor/symmetry.h"
#include "logic/xor/values.h"

enum {
    KL_XOR_MAX_SPLITS = 24
};

typedef struct {
    uint32_t operands[2];  /* signals; KL_NONE in an input */
    uint32_t next_edge[2]; /* in the operand's list of users; edge 2n + i is operand i of node n */
    uint32_t first_edge;
    uint32_t references; /* users, and outputs */
    uint32_t level;
    uint32_t gates; /* how many distinct images it has; 0 in an input or an unused place */
    uint32_t trial_level;
    uint64_t trial; /* the depth test that `trial_level` belongs to */
} kl_xor_node;

/* Pairs of signals that sum to a node, used or not. A pair goes stale when either one is removed.
 */
typedef struct {
    uint32_t count;
    kl_xor_gate pairs[KL_XOR_MAX_SPLITS];
} kl_xor_splits;

typedef struct {
    const kl_xor_symmetry *symmetry;
    uint32_t order; /* of the subgroup in force */
    uint32_t shift;
    uint32_t depth_limit;
    uint32_t gates;    /* in the whole network */
    uint32_t too_deep; /* how many nodes lie beyond the limit */
    uint32_t input_nodes;
    uint32_t node_end; /* no node from here on is in use */
    uint32_t node_capacity;
    uint32_t lowest_unused; /* no node below it is unused */
    uint64_t trial;
    kl_xor_node *nodes;
    kl_xor_splits *splits;
    kl_xor_values values;
    uint64_t *images; /* by signal; unlike `values`, also for images that repeat another */
    uint32_t *partners;
    uint32_t *inputs; /* the signals of the network's ports */
    uint32_t *outputs;
    uint32_t output_count;
} kl_xor_graph;

/* The network must compute the matrix that `symmetry` belongs to.
 * Repeated and unused gates are dropped. */
kl_xor_graph kl_xor_graph_from(const kl_xor_network *network, const kl_xor_symmetry *symmetry,
                               uint32_t order, uint32_t depth_limit);
kl_xor_network kl_xor_graph_network(const kl_xor_graph *graph);
void kl_xor_graph_free(kl_xor_graph *graph);

static inline uint32_t kl_xor_node_of(const kl_xor_graph *graph, uint32_t signal)
{
    return signal >> graph->shift;
}

static inline uint32_t kl_xor_element_of(const kl_xor_graph *graph, uint32_t signal)
{
    return signal & ((1U << graph->shift) - 1);
}

static inline uint32_t kl_xor_image(const kl_xor_graph *graph, uint32_t element, uint32_t signal)
{
    const uint32_t own = kl_xor_element_of(graph, signal);
    return signal - own + graph->symmetry->product[element][own];
}

/* Makes the node's images known by their values, and returns how many are distinct. */
uint32_t kl_xor_graph_publish(kl_xor_graph *graph, uint32_t node);
/* How many gates a node for this sum would stand for. */
uint32_t kl_xor_graph_sum_gates(const kl_xor_graph *graph, kl_xor_gate sum);
/* Adds a node without users, for a value that is not present, and returns its first signal. There
 * must be room: node_end < node_capacity. */
uint32_t kl_xor_graph_add(kl_xor_graph *graph, kl_xor_gate sum);
/* Removes a gate node if nothing refers to it, and likewise its operands. */
void kl_xor_graph_collect(kl_xor_graph *graph, uint32_t node);

/* How many gates would fall away if the node read `sources` instead of its operands. */
uint32_t kl_xor_graph_gain(kl_xor_graph *graph, uint32_t node, const uint32_t sources[3]);
/* Whether the node can move to `level` and read `sources`, without a loop or too much depth. */
bool kl_xor_graph_allows(kl_xor_graph *graph, uint32_t node, uint32_t level,
                         const uint32_t sources[3]);
void kl_xor_graph_rewire(kl_xor_graph *graph, uint32_t node, kl_xor_gate sum);

/* Records every way in which the node and two other signals sum to zero, at all three. */
void kl_xor_graph_find_splits(kl_xor_graph *graph, uint32_t node, kl_random *random);
/* A random pair that sums to the signal. False when none is known. */
bool kl_xor_graph_pick_split(kl_xor_graph *graph, uint32_t signal, kl_random *random,
                             kl_xor_gate *pair);

#endif
