#include "flow/ladder.h"

#include <stdlib.h>
#include <string.h>

#include "netlist/passes.h"
#include "netlist/timing.h"

enum {
    MAX_CLIMBS = 8
};

static bool is_same_mapping(const kl_circuit *a, const kl_circuit *b)
{
    bool same = a->terminals.count == b->terminals.count && a->parts.count == b->parts.count;
    for (size_t i = 0; same && i < a->parts.count; i++) {
        same = strcmp(a->parts.items[i].type, b->parts.items[i].type) == 0;
    }
    for (size_t i = 0; same && i < a->terminals.count; i++) {
        same = a->terminals.items[i].net == b->terminals.items[i].net;
    }
    return same;
}

/* The next goal that maps the unit differently, or KL_LADDER_GOALS. */
static size_t next_goal(const kl_ladder *ladder, size_t unit, size_t goal)
{
    size_t next = goal + 1;
    while (next < KL_LADDER_GOALS && is_same_mapping(ladder->mappings[goal].circuits[unit],
                                                     ladder->mappings[next].circuits[unit])) {
        next++;
    }
    return next;
}

static void add_rung(kl_ladder *ladder, kl_circuit *const *circuits)
{
    const size_t count = ladder->assembly->units.count;
    for (size_t i = 0; i < ladder->rungs.count; i++) {
        size_t unit = 0;
        while (unit < count && is_same_mapping(ladder->rungs.items[i][unit], circuits[unit])) {
            unit++;
        }
        if (unit == count) {
            return;
        }
    }
    KL_PUSH(ladder->rungs, kl_duplicate(circuits, count, sizeof *circuits));
}

static double time_in_module(const kl_netlist *netlist, const kl_timing *timing,
                             const uint32_t *drivers, const char *module)
{
    double total_ns = 0;
    double previous_ns = 0;
    for (size_t i = 0; i < timing->critical_path.count; i++) {
        const kl_path_step *step = &timing->critical_path.items[i];
        const uint32_t driver = drivers[step->net];
        const uint32_t scope = driver == KL_NONE ? 0 : netlist->instances.items[driver].scope;
        if (strcmp(netlist->scopes.items[scope].module, module) == 0) {
            total_ns += step->arrival_ns - previous_ns;
        }
        previous_ns = step->arrival_ns;
    }
    return total_ns;
}

/* Of the units that have a faster mapping left, the one to give it to, or KL_NONE. */
static uint32_t slowest_unit(const kl_ladder *ladder, const size_t *goals,
                             const kl_netlist *netlist, const kl_timing *timing)
{
    const kl_units *units = &ladder->assembly->units;
    uint32_t *drivers = kl_netlist_drivers(netlist);
    uint32_t slowest = KL_NONE;
    double most_ns = 0;
    for (uint32_t i = 0; i < units->count; i++) {
        const double ns = time_in_module(netlist, timing, drivers, units->items[i].module->name);
        if (ns > most_ns && next_goal(ladder, i, goals[i]) < KL_LADDER_GOALS) {
            slowest = i;
            most_ns = ns;
        }
    }
    free(drivers);
    return slowest;
}

static bool find_slowest_unit(const kl_ladder *ladder, const size_t *goals,
                              kl_circuit *const *circuits, uint32_t *unit, kl_error *error)
{
    kl_netlist *netlist = kl_assemble(ladder->assembly, circuits, error);
    const kl_net clock = netlist ? kl_clock_net(ladder->assembly->design, netlist) : KL_NONE;
    kl_timing *timing =
        netlist && kl_netlist_buffer_and_size(netlist, clock, KL_EFFORT_BALANCED, error)
            ? kl_timing_analyse(netlist, clock, error)
            : NULL;
    const bool ok = timing != NULL;
    if (ok) {
        *unit = slowest_unit(ladder, goals, netlist, timing);
        kl_timing_free(timing);
    }
    kl_netlist_free(netlist);
    return ok;
}

static bool climb(kl_ladder *ladder, kl_error *error)
{
    const size_t count = ladder->assembly->units.count;
    size_t *goals = kl_alloc(count, sizeof *goals);
    kl_circuit **circuits = kl_duplicate(ladder->mappings[0].circuits, count, sizeof *circuits);
    add_rung(ladder, circuits);
    bool ok = true;
    for (size_t step = 0; step < MAX_CLIMBS; step++) {
        uint32_t unit = KL_NONE;
        ok = find_slowest_unit(ladder, goals, circuits, &unit, error);
        if (unit == KL_NONE) {
            break;
        }
        goals[unit] = next_goal(ladder, unit, goals[unit]);
        circuits[unit] = ladder->mappings[goals[unit]].circuits[unit];
        add_rung(ladder, circuits);
    }
    free(circuits);
    free(goals);
    return ok;
}

bool kl_ladder_build(kl_ladder *ladder, const kl_assembly *assembly, uint32_t threads,
                     kl_error *error)
{
    static const kl_goal goals[KL_LADDER_GOALS] = {KL_GOAL_AREA, KL_GOAL_BALANCED, KL_GOAL_SPEED};
    *ladder = (kl_ladder){.assembly = assembly};
    for (size_t i = 0; i < KL_LADDER_GOALS; i++) {
        if (!kl_map_units(&assembly->units, assembly->library, kl_recipes_for(goals[i]), threads,
                          &ladder->mappings[i], error)) {
            return false;
        }
    }
    kl_assembly_warn(assembly, &ladder->mappings[0]);
    if (!climb(ladder, error)) {
        return false;
    }
    for (size_t i = 1; i < KL_LADDER_GOALS; i++) {
        add_rung(ladder, ladder->mappings[i].circuits);
    }
    return true;
}

void kl_ladder_free(kl_ladder *ladder)
{
    for (size_t i = 0; i < KL_LADDER_GOALS; i++) {
        kl_mapping_free(&ladder->mappings[i]);
    }
    for (size_t i = 0; i < ladder->rungs.count; i++) {
        free(ladder->rungs.items[i]);
    }
    free(ladder->rungs.items);
}
