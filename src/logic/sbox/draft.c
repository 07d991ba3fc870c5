#include "logic/sbox/draft.h"

#include <stdlib.h>

enum {
    COST_PER_LATE_LEVEL = KL_SBOX_COST_PER_GE,
    /* Offers whose costs are closer than this may win in either order. */
    RANK_NOISE = KL_SBOX_COST_PER_GE / 2,
    NEVER_AFFORDABLE = INT32_MAX / 4,
};

void kl_sbox_judge_start(kl_sbox_judge *judge, const kl_sbox_network *network, uint64_t seed)
{
    *judge = (kl_sbox_judge){
        .network = network,
        .random = seed,
        .needs = kl_alloc(network->capacity, sizeof *judge->needs),
        .lost_loads = kl_alloc(network->capacity, sizeof *judge->lost_loads),
    };
    for (uint32_t kind = 0; kind < KL_SBOX_GATE_KINDS; kind++) {
        const int32_t area = network->costs->area[kind];
        judge->area[kind] = area == KL_SBOX_FORBIDDEN ? NEVER_AFFORDABLE : area;
    }
    judge->area[KL_SBOX_NO_GATE] = NEVER_AFFORDABLE;
    kl_sbox_timing_start(&judge->timing, network);
}

void kl_sbox_judge_free(kl_sbox_judge *judge)
{
    kl_sbox_timing_free(&judge->timing);
    free(judge->needs);
    free(judge->lost_loads);
}

static const kl_sbox_node *focus_node(const kl_sbox_judge *judge)
{
    return &judge->network->nodes[judge->focus];
}

/* Lists the focus and the gates that would go with it, each after its readers. */
static void list_freed(kl_sbox_judge *judge)
{
    const kl_sbox_node *nodes = judge->network->nodes;
    judge->freed[0] = judge->focus;
    judge->freed_count = 1;
    for (uint32_t place = 0; place < judge->freed_count; place++) {
        const kl_sbox_node *node = &nodes[judge->freed[place]];
        for (uint32_t pin = 0; pin < node->pins; pin++) {
            const uint32_t input = node->gate.inputs[pin];
            const bool unread = ++judge->lost_loads[input] == kl_sbox_node_loads(&nodes[input]);
            if (unread && nodes[input].pins && judge->freed_count < KL_SBOX_MAX_FREED) {
                judge->freed[judge->freed_count++] = input;
            }
        }
    }
}

/* Returns the cost of them all. */
static int32_t price_freed(kl_sbox_judge *judge)
{
    int32_t total = 0;
    for (uint32_t place = judge->freed_count; place-- > 0;) {
        const kl_sbox_node *node = &judge->network->nodes[judge->freed[place]];
        uint32_t needs = 1U << place;
        int32_t cost = judge->network->costs->area[node->gate.kind];
        for (uint32_t pin = 0; pin < node->pins; pin++) {
            needs |= judge->needs[node->gate.inputs[pin]];
            cost += judge->timing.signals[node->gate.inputs[pin]].load_cost;
        }
        judge->needs[judge->freed[place]] = (uint8_t)needs;
        judge->freed_cost[place] = cost;
        total += cost;
    }
    return total;
}

/* The cost of the paths through the focus, if it had this level and arrival. */
static int32_t path_cost(const kl_sbox_judge *judge, uint32_t level, double arrival)
{
    const uint32_t depth = level + focus_node(judge)->height;
    const uint32_t late_levels = depth - KL_MIN(depth, judge->network->costs->depth_limit);
    return (int32_t)late_levels * COST_PER_LATE_LEVEL +
           kl_sbox_timing_cost(&judge->timing, judge->focus, arrival);
}

void kl_sbox_judge_open(kl_sbox_judge *judge, uint32_t focus, int32_t allowance)
{
    const kl_sbox_node *node = &judge->network->nodes[focus];
    const uint32_t depth_limit = judge->network->costs->depth_limit;
    judge->focus = focus;
    judge->level_limit = KL_MAX(node->level, depth_limit - KL_MIN(depth_limit, node->height));
    judge->outer.kind = KL_SBOX_NO_GATE;
    judge->best.kind = KL_SBOX_NO_GATE;
    judge->best_rank = INT32_MAX;
    list_freed(judge);
    kl_sbox_timing_update_arrival(&judge->timing, judge->network, focus);
    judge->budget = price_freed(judge) + allowance +
                    path_cost(judge, node->level, judge->timing.signals[focus].arrival);
}

void kl_sbox_judge_close(kl_sbox_judge *judge)
{
    for (uint32_t place = 0; place < judge->freed_count; place++) {
        const kl_sbox_node *node = &judge->network->nodes[judge->freed[place]];
        judge->needs[judge->freed[place]] = 0;
        for (uint32_t pin = 0; pin < KL_SBOX_MAX_PINS; pin++) {
            judge->lost_loads[node->gate.inputs[pin]] = 0;
        }
    }
}

kl_sbox_gate kl_sbox_draft_gate(const kl_sbox_draft *draft)
{
    kl_sbox_gate gate = {.kind = draft->kind};
    for (uint32_t pin = 0; pin < draft->count; pin++) {
        gate.inputs[pin] = draft->pins[(pin + draft->lone_pin_first) % draft->count];
    }
    return gate;
}

static bool repeats_focus(const kl_sbox_judge *judge, const kl_sbox_draft *draft)
{
    const kl_sbox_gate *old = &focus_node(judge)->gate;
    if (draft->kind != old->kind || judge->outer.kind != KL_SBOX_NO_GATE) {
        return false;
    }
    uint32_t old_pins = 0;
    for (uint32_t pin = 0; pin < draft->count; pin++) {
        for (uint32_t other = 0; other < draft->count; other++) {
            old_pins |= (uint32_t)(draft->pins[pin] == old->inputs[other]) << pin;
        }
    }
    return old_pins + 1 == 1U << draft->count;
}

static uint32_t level_of(const kl_sbox_judge *judge, const kl_sbox_draft *draft)
{
    uint32_t level = 0;
    for (uint32_t pin = 0; pin < draft->count; pin++) {
        level = KL_MAX(level, judge->network->nodes[draft->pins[pin]].level);
    }
    return level + (draft->kind != KL_SBOX_WIRE);
}

/* What the focus's arrival would be. */
static double arrival_of(const kl_sbox_judge *judge, const kl_sbox_draft *draft)
{
    const kl_sbox_timing *timing = &judge->timing;
    const uint32_t loads = kl_sbox_node_loads(focus_node(judge));
    if (draft->kind == KL_SBOX_WIRE) {
        const kl_sbox_gate_kind driver = judge->network->nodes[draft->pins[0]].gate.kind;
        return draft->arrival * kl_sbox_timing_factor(timing, driver, loads) /
               kl_sbox_timing_factor(timing, driver, 0);
    }
    if (judge->outer.kind == KL_SBOX_NO_GATE) {
        return draft->arrival * kl_sbox_timing_factor(timing, draft->kind, loads);
    }
    const double inner = draft->arrival * kl_sbox_timing_factor(timing, draft->kind, 1);
    return (judge->outer.arrival + inner) * kl_sbox_timing_factor(timing, judge->outer.kind, loads);
}

void kl_sbox_judge_offer(kl_sbox_judge *judge, kl_sbox_draft draft, uint8_t kind)
{
    const bool is_inner = judge->outer.kind != KL_SBOX_NO_GATE;
    draft.kind = kind;
    draft.cost += judge->area[kind];
    if (draft.cost > judge->budget || (is_inner && kind == KL_SBOX_WIRE) ||
        repeats_focus(judge, &draft)) {
        return;
    }
    if (kind == KL_SBOX_WIRE) {
        const uint32_t further_loads = kl_sbox_node_loads(focus_node(judge)) - 1;
        draft.cost += (int32_t)KL_MIN(further_loads, KL_SBOX_TIMED_LOADS) *
                      judge->timing.signals[draft.pins[0]].load_cost;
    }
    const uint32_t own_level = level_of(judge, &draft);
    const uint32_t level =
        is_inner ? KL_MAX(own_level + 1, level_of(judge, &judge->outer)) : own_level;
    draft.cost += path_cost(judge, level, arrival_of(judge, &draft));
    const int32_t rank = draft.cost + (int32_t)kl_sbox_judge_random(judge, RANK_NOISE);
    if (draft.cost <= judge->budget && level <= judge->level_limit && rank < judge->best_rank) {
        judge->best = draft;
        judge->best_outer = judge->outer;
        judge->best_rank = rank;
    }
}
