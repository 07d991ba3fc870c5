#include "sim/lower.h"

#include <stdlib.h>

#include "sim/lowering.h"
#include "sim/signals.h"
#include "sim/support.h"

static bool is_pulsed(const kl_lowering *lower, kl_net net)
{
    return lower->result->halves == 1 && lower->roles[net].is_clock;
}

static void lower_gate(const kl_lowering *lower, const kl_instance *instance)
{
    const kl_cell *cell = instance->cell;
    const uint32_t *signals = &lower->pin_signals[instance->first_pin];
    if (cell->input_count == 1 && is_pulsed(lower, signals[0])) {
        kl_lower_pulsed_net(lower, signals[1], kl_lower_clock_edge(lower, signals[0], true));
        return;
    }
    const kl_recipe *outputs = kl_lowering_recipes(lower, cell) + KL_RECIPE_FIRST_OUTPUT;
    for (uint32_t output = 0; output < cell->output_count; output++) {
        kl_graph_put_recipe(lower->graph, signals[cell->input_count + output], KL_PHASE_SETTLE,
                            &outputs[output], signals);
    }
}

static void lower_ports(const kl_lowering *lower)
{
    for (size_t index = 0; index < lower->netlist->ports.count; index++) {
        const kl_port *port = &lower->netlist->ports.items[index];
        for (uint32_t bit = 0; bit < port->width && !port->is_output && !port->is_memory; bit++) {
            if (is_pulsed(lower, port->nets[bit])) {
                kl_lower_pulsed_net(lower, port->nets[bit], lower->port_pulse);
            } else {
                const uint32_t setting = kl_lowering_add_node(lower);
                kl_graph_put(lower->graph, port->nets[bit],
                             (kl_node){KL_SHAPE_BUF, KL_PHASE_SETTLE, {setting}});
            }
        }
    }
}

static void lower_instances(const kl_lowering *lower)
{
    const kl_instance *instances = lower->netlist->instances.items;
    for (uint32_t index = 0; index < lower->netlist->instances.count; index++) {
        if (instances[index].cell->kind == KL_CELL_CLOCK_GATE) {
            lower->gate_nodes[index] = kl_lowering_add_node(lower);
        }
    }
    for (uint32_t index = 0; index < lower->netlist->instances.count; index++) {
        const kl_cell_kind kind = instances[index].cell->kind;
        if (kind == KL_CELL_GATE) {
            lower_gate(lower, &instances[index]);
        } else if (kind == KL_CELL_FLOP) {
            kl_lower_flop(lower, &instances[index]);
        } else if (kind == KL_CELL_CLOCK_GATE && lower->result->halves == 1) {
            kl_lower_pulsed_gate(lower, index);
        } else {
            kl_lower_latch(lower, index);
        }
    }
}

static void free_lowering(const kl_lowering *lower)
{
    const kl_library *library = lower->netlist->library;
    for (uint32_t cell = 0; cell < library->cell_count; cell++) {
        const uint32_t count = KL_RECIPE_FIRST_OUTPUT + library->cells[cell].output_count;
        for (uint32_t i = 0; lower->recipes[cell] && i < count; i++) {
            free(lower->recipes[cell][i].items);
        }
        free(lower->recipes[cell]);
    }
    free(lower->recipes);
    free(lower->roles);
    free(lower->drivers);
    free(lower->pin_signals);
    free(lower->gate_nodes);
    free(lower->coming_levels);
    free(lower->edges);
}

static kl_lowered start_result(const kl_sim_setup *setup, const kl_clock_role *roles)
{
    const kl_netlist *netlist = setup->netlist;
    kl_lowered lowered = {
        .halves = kl_halves_needed(netlist, roles),
        .is_clock = kl_alloc(netlist->nets.count, sizeof *lowered.is_clock),
    };
    for (size_t net = 0; net < netlist->nets.count; net++) {
        lowered.is_clock[net] = roles[net].is_clock;
    }
    if (setup->for_faults) {
        lowered.stored_nodes = kl_alloc(netlist->instances.count, sizeof *lowered.stored_nodes);
    }
    lowered.graph.count = lowered.graph.capacity = kl_signal_count(netlist);
    lowered.graph.items = kl_alloc(lowered.graph.count, sizeof *lowered.graph.items);
    return lowered;
}

bool kl_lower_netlist(const kl_sim_setup *setup, kl_lowered *lowered, kl_error *error)
{
    const kl_netlist *netlist = setup->netlist;
    kl_clock_role *roles = kl_check_support(netlist, setup->clock, error);
    if (!roles) {
        return false;
    }
    *lowered = start_result(setup, roles);
    kl_graph *graph = &lowered->graph;
    const kl_lowering lower = {
        .netlist = netlist,
        .result = lowered,
        .graph = graph,
        .roles = roles,
        .drivers = kl_netlist_drivers(netlist),
        .pin_signals = kl_pin_signals(netlist),
        .recipes = kl_alloc(netlist->library->cell_count, sizeof *lower.recipes),
        .port_pulse =
            kl_graph_put(graph, KL_NONE, (kl_node){KL_SHAPE_BUF, KL_PHASE_EDGE, {KL_NET_ONE}}),
        .gate_nodes = kl_alloc(netlist->instances.count, sizeof *lower.gate_nodes),
        .coming_levels = kl_alloc(netlist->nets.count, sizeof *lower.coming_levels),
        .edges = kl_alloc(netlist->nets.count, sizeof *lower.edges),
    };
    lower_ports(&lower);
    lower_instances(&lower);
    for (size_t i = 0; i < netlist->memories.count; i++) {
        kl_lower_memory(&lower, &netlist->memories.items[i]);
    }
    free_lowering(&lower);
    return true;
}
