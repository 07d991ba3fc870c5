#include "sim/schedule.h"

#include <stdlib.h>
#include <string.h>

enum {
    /* Nodes are regrouped only among this many neighbours, whose values fit the cache together. */
    WINDOW = 4096,
    MOST_NETS_NAMED = 20
};

typedef enum {
    UNSEEN,
    ON_PATH,
    PLACED
} progress;

static bool report_loop(const kl_netlist *netlist, const kl_indices *path, uint32_t repeated,
                        kl_error *error)
{
    kl_text names = {0};
    uint32_t named = 0;
    for (size_t i = path->count; i-- > 0 && named < MOST_NETS_NAMED;) {
        if (path->items[i] < netlist->nets.count) {
            kl_text_add(&names, named++ > 0 ? ", " : "");
            kl_netlist_add_net_name(netlist, path->items[i], &names);
        }
        if (path->items[i] == repeated) {
            break;
        }
    }
    kl_error_set(error, KL_BAD_INPUT,
                 "cannot simulate a loop through logic or an asynchronous clear or preset: %s",
                 kl_text_string(&names));
    kl_text_free(&names);
    return false;
}

/* An operand of the node that is in its phase and not yet placed, or KL_NONE. */
static uint32_t waiting_operand(const kl_graph *graph, const uint8_t *states, uint32_t index)
{
    const kl_node *node = &graph->items[index];
    for (uint32_t i = 0; i < kl_shape_arity(node->shape); i++) {
        const uint32_t operand = node->operands[i];
        if (states[operand] != PLACED && graph->items[operand].phase == node->phase) {
            return operand;
        }
    }
    return KL_NONE;
}

/* Depth first, which keeps each node near its operands. */
static bool sort_by_dependence(const kl_netlist *netlist, const kl_graph *graph, kl_phase phase,
                               kl_indices *order, kl_error *error)
{
    uint8_t *states = kl_alloc(graph->count, sizeof *states);
    kl_indices path = {0};
    bool ok = true;
    for (uint32_t root = 0; ok && root < graph->count; root++) {
        if (graph->items[root].phase == phase && states[root] == UNSEEN) {
            KL_PUSH(path, root);
        }
        while (ok && path.count > 0) {
            const uint32_t node = path.items[path.count - 1];
            states[node] = ON_PATH;
            const uint32_t operand = waiting_operand(graph, states, node);
            if (operand == KL_NONE) {
                states[node] = PLACED;
                KL_PUSH(*order, node);
                path.count--;
            } else if (states[operand] == ON_PATH) {
                ok = report_loop(netlist, &path, operand, error);
            } else {
                KL_PUSH(path, operand);
            }
        }
    }
    free(path.items);
    free(states);
    return ok;
}

/* A group is a run of one shape. Groups are numbered from 1 in the order that they run. */
typedef struct {
    uint32_t *group_of; /* for each node; 0 until it has one */
    uint32_t count;
    kl_indices by_shape[KL_SHAPE_COUNT]; /* the groups of the current window */
} grouping;

/* The first group of the node's shape that runs after all its operands, made if need be. */
static uint32_t first_fit(grouping *groups, const kl_node *node)
{
    uint32_t latest = 0;
    for (uint32_t i = 0; i < KL_MAX_ARITY; i++) {
        latest = KL_MAX(latest, groups->group_of[node->operands[i]]);
    }
    kl_indices *candidates = &groups->by_shape[node->shape];
    size_t first = candidates->count;
    while (first > 0 && candidates->items[first - 1] > latest) {
        first--;
    }
    if (first == candidates->count) {
        groups->count++;
        KL_PUSH(*candidates, groups->count);
    }
    return candidates->items[first];
}

static void regroup_window(const kl_graph *graph, grouping *groups, uint32_t *nodes, size_t count)
{
    const uint32_t earlier = groups->count;
    uint32_t starts[WINDOW + 1] = {0};
    for (kl_shape shape = 0; shape < KL_SHAPE_COUNT; shape++) {
        groups->by_shape[shape].count = 0;
    }
    for (size_t i = 0; i < count; i++) {
        const uint32_t group = first_fit(groups, &graph->items[nodes[i]]);
        groups->group_of[nodes[i]] = group;
        starts[group - earlier]++;
    }
    for (uint32_t group = 1; group <= groups->count - earlier; group++) {
        starts[group] += starts[group - 1];
    }
    uint32_t sorted[WINDOW];
    for (size_t i = 0; i < count; i++) {
        sorted[starts[groups->group_of[nodes[i]] - earlier - 1]++] = nodes[i];
    }
    memcpy(nodes, sorted, count * sizeof *nodes);
}

bool kl_schedule_phase(const kl_netlist *netlist, const kl_graph *graph, kl_phase phase,
                       kl_indices *order, kl_error *error)
{
    const size_t first = order->count;
    if (!sort_by_dependence(netlist, graph, phase, order, error)) {
        return false;
    }
    grouping groups = {.group_of = kl_alloc(graph->count, sizeof *groups.group_of)};
    for (size_t start = first; start < order->count; start += WINDOW) {
        regroup_window(graph, &groups, order->items + start,
                       KL_MIN((size_t)WINDOW, order->count - start));
    }
    for (kl_shape shape = 0; shape < KL_SHAPE_COUNT; shape++) {
        free(groups.by_shape[shape].items);
    }
    free(groups.group_of);
    return true;
}
