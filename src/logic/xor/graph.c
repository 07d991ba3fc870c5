#include "logic/xor/graph.h"

static kl_xor_node *node_of(const kl_xor_graph *graph, uint32_t signal)
{
    return &graph->nodes[kl_xor_node_of(graph, signal)];
}

static void link_operands(kl_xor_graph *graph, uint32_t index, kl_xor_gate sum)
{
    kl_xor_node *node = &graph->nodes[index];
    node->operands[0] = sum.left;
    node->operands[1] = sum.right;
    for (uint32_t side = 0; side < 2; side++) {
        kl_xor_node *operand = node_of(graph, node->operands[side]);
        node->next_edge[side] = operand->first_edge;
        operand->first_edge = 2 * index + side;
        operand->references++;
    }
}

static uint32_t *edge_after(const kl_xor_graph *graph, uint32_t edge)
{
    return &graph->nodes[edge / 2].next_edge[edge % 2];
}

static void unlink_operands(kl_xor_graph *graph, uint32_t index)
{
    const kl_xor_node *node = &graph->nodes[index];
    for (uint32_t side = 0; side < 2; side++) {
        kl_xor_node *operand = node_of(graph, node->operands[side]);
        uint32_t *link = &operand->first_edge;
        while (*link != 2 * index + side) {
            link = edge_after(graph, *link);
        }
        *link = node->next_edge[side];
        operand->references--;
    }
}

static void update_level(kl_xor_graph *graph, uint32_t index)
{
    kl_xor_node *node = &graph->nodes[index];
    const uint32_t level = 1 + KL_MAX(node_of(graph, node->operands[0])->level,
                                      node_of(graph, node->operands[1])->level);
    if (level != node->level) {
        graph->too_deep += level > graph->depth_limit;
        graph->too_deep -= node->level > graph->depth_limit;
        node->level = level;
        for (uint32_t edge = node->first_edge; edge != KL_NONE; edge = *edge_after(graph, edge)) {
            update_level(graph, edge / 2);
        }
    }
}

uint32_t kl_xor_graph_publish(kl_xor_graph *graph, uint32_t node)
{
    const uint32_t first = node << graph->shift;
    uint32_t distinct = 0;
    for (uint32_t signal = first; signal < first + graph->order; signal++) {
        if (kl_xor_values_find(&graph->values, graph->images[signal]) == KL_NONE) {
            kl_xor_values_add(&graph->values, signal, graph->images[signal]);
            distinct++;
        }
    }
    return distinct;
}

static uint64_t sum_image(const kl_xor_graph *graph, uint32_t element, kl_xor_gate sum)
{
    return graph->images[kl_xor_image(graph, element, sum.left)] ^
           graph->images[kl_xor_image(graph, element, sum.right)];
}

uint32_t kl_xor_graph_sum_gates(const kl_xor_graph *graph, kl_xor_gate sum)
{
    const uint64_t value = sum_image(graph, 0, sum);
    uint32_t fixing = 1;
    for (uint32_t element = 1; element < graph->order; element++) {
        fixing += sum_image(graph, element, sum) == value;
    }
    return graph->order / fixing;
}

uint32_t kl_xor_graph_add(kl_xor_graph *graph, kl_xor_gate sum)
{
    uint32_t index = graph->lowest_unused;
    while (graph->nodes[index].gates > 0) {
        index++;
    }
    graph->lowest_unused = index + 1;
    graph->node_end = KL_MAX(graph->node_end, index + 1);
    for (uint32_t element = 0; element < graph->order; element++) {
        graph->images[(index << graph->shift) + element] = sum_image(graph, element, sum);
    }
    graph->nodes[index] =
        (kl_xor_node){.first_edge = KL_NONE, .gates = kl_xor_graph_publish(graph, index)};
    graph->splits[index].count = 0;
    graph->gates += graph->nodes[index].gates;
    link_operands(graph, index, sum);
    update_level(graph, index);
    return index << graph->shift;
}

void kl_xor_graph_collect(kl_xor_graph *graph, uint32_t node)
{
    kl_xor_node *unused = &graph->nodes[node];
    if (unused->references > 0 || unused->gates == 0) {
        return;
    }
    for (uint32_t element = 0; element < graph->order; element++) {
        kl_xor_values_remove(&graph->values, (node << graph->shift) + element);
        graph->images[(node << graph->shift) + element] = 0;
    }
    graph->gates -= unused->gates;
    graph->too_deep -= unused->level > graph->depth_limit;
    unused->gates = 0;
    graph->lowest_unused = KL_MIN(graph->lowest_unused, node);
    while (graph->node_end > graph->input_nodes && graph->nodes[graph->node_end - 1].gates == 0) {
        graph->node_end--;
    }
    unlink_operands(graph, node);
    kl_xor_graph_collect(graph, kl_xor_node_of(graph, unused->operands[0]));
    kl_xor_graph_collect(graph, kl_xor_node_of(graph, unused->operands[1]));
}

/* Takes the node's references off its operands, and counts the gates left without any. */
static uint32_t release_operands(kl_xor_graph *graph, const kl_xor_node *node)
{
    uint32_t gates = 0;
    for (uint32_t side = 0; side < 2; side++) {
        kl_xor_node *operand = node_of(graph, node->operands[side]);
        if (--operand->references == 0 && operand->gates > 0) {
            gates += operand->gates + release_operands(graph, operand);
        }
    }
    return gates;
}

static void reclaim_operands(kl_xor_graph *graph, const kl_xor_node *node)
{
    for (uint32_t side = 0; side < 2; side++) {
        kl_xor_node *operand = node_of(graph, node->operands[side]);
        if (operand->references++ == 0 && operand->gates > 0) {
            reclaim_operands(graph, operand);
        }
    }
}

uint32_t kl_xor_graph_gain(kl_xor_graph *graph, uint32_t node, const uint32_t sources[3])
{
    for (uint32_t i = 0; i < 3; i++) {
        node_of(graph, sources[i])->references++;
    }
    const uint32_t gain = release_operands(graph, &graph->nodes[node]);
    reclaim_operands(graph, &graph->nodes[node]);
    for (uint32_t i = 0; i < 3; i++) {
        node_of(graph, sources[i])->references--;
    }
    return gain;
}

/* A source that depends on the node lies below the new level, so raising the node reaches it. */
static bool can_raise(kl_xor_graph *graph, uint32_t index, uint32_t level,
                      const uint32_t sources[3])
{
    kl_xor_node *node = &graph->nodes[index];
    if (level <= node->level || (node->trial == graph->trial && level <= node->trial_level)) {
        return true;
    }
    if (level > graph->depth_limit || node == node_of(graph, sources[0]) ||
        node == node_of(graph, sources[1]) || node == node_of(graph, sources[2])) {
        return false;
    }
    node->trial = graph->trial;
    node->trial_level = level;
    for (uint32_t edge = node->first_edge; edge != KL_NONE; edge = *edge_after(graph, edge)) {
        if (!can_raise(graph, edge / 2, level + 1, sources)) {
            return false;
        }
    }
    return true;
}

bool kl_xor_graph_allows(kl_xor_graph *graph, uint32_t node, uint32_t level,
                         const uint32_t sources[3])
{
    graph->trial++;
    return can_raise(graph, node, level, sources);
}

void kl_xor_graph_rewire(kl_xor_graph *graph, uint32_t node, kl_xor_gate sum)
{
    const uint32_t old_left = kl_xor_node_of(graph, graph->nodes[node].operands[0]);
    const uint32_t old_right = kl_xor_node_of(graph, graph->nodes[node].operands[1]);
    unlink_operands(graph, node);
    link_operands(graph, node, sum);
    kl_xor_graph_collect(graph, old_left);
    kl_xor_graph_collect(graph, old_right);
    update_level(graph, node);
}
