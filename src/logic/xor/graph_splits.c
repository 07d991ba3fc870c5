/* The pairs of signals that sum to each node. Declared in graph.h. */
#include "logic/xor/graph.h"

static bool still_holds(const kl_xor_graph *graph, uint32_t node, kl_xor_gate pair)
{
    const uint64_t left = graph->images[pair.left];
    const uint64_t right = graph->images[pair.right];
    return (left ^ right) == graph->images[node << graph->shift] && left != 0 && right != 0;
}

static void record(kl_xor_graph *graph, uint32_t sum, uint32_t left, uint32_t right,
                   kl_random *random)
{
    const uint32_t node = kl_xor_node_of(graph, sum);
    const uint32_t back = graph->symmetry->inverse[kl_xor_element_of(graph, sum)];
    const kl_xor_gate pair = {kl_xor_image(graph, back, left), kl_xor_image(graph, back, right)};
    kl_xor_splits *splits = &graph->splits[node];
    uint32_t kept = 0;
    for (uint32_t i = 0; i < splits->count; i++) {
        const kl_xor_gate old = splits->pairs[i];
        splits->pairs[kept] = old;
        kept += still_holds(graph, node, old) & (old.left != pair.left) & (old.left != pair.right);
    }
    const uint32_t place = kept < KL_XOR_MAX_SPLITS ? kept++ : kl_random_below(random, kept);
    splits->pairs[place] = pair;
    splits->count = kept;
}

void kl_xor_graph_find_splits(kl_xor_graph *graph, uint32_t node, kl_random *random)
{
    const uint32_t signal = node << graph->shift;
    const uint64_t value = graph->images[signal];
    const uint32_t count = kl_xor_values_partners(&graph->values, value,
                                                  graph->node_end << graph->shift, graph->partners);
    for (uint32_t i = 0; i < count; i++) {
        const uint32_t partner = graph->partners[i];
        const uint32_t third = kl_xor_values_find(&graph->values, value ^ graph->images[partner]);
        if (partner < third) {
            record(graph, signal, partner, third, random);
            record(graph, partner, signal, third, random);
            record(graph, third, signal, partner, random);
        }
    }
}

bool kl_xor_graph_pick_split(kl_xor_graph *graph, uint32_t signal, kl_random *random,
                             kl_xor_gate *pair)
{
    const uint32_t node = kl_xor_node_of(graph, signal);
    kl_xor_splits *splits = &graph->splits[node];
    while (splits->count > 0) {
        const uint64_t bits = kl_random_next(random);
        kl_xor_gate *chosen = &splits->pairs[(bits >> 32) * splits->count >> 32];
        if (still_holds(graph, node, *chosen)) {
            const uint32_t element = kl_xor_element_of(graph, signal);
            const uint32_t ends[2] = {chosen->left, chosen->right};
            *pair = (kl_xor_gate){kl_xor_image(graph, element, ends[bits & 1]),
                                  kl_xor_image(graph, element, ends[~bits & 1])};
            return true;
        }
        *chosen = splits->pairs[--splits->count];
    }
    return false;
}
