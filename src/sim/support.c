#include "sim/support.h"

#include <stdlib.h>

#include "netlist/liberty/expression.h"

typedef struct {
    const kl_netlist *netlist;
    kl_net clock;
    kl_clock_role *roles;
    bool *driven;
    kl_error *error;
} checker;

/* Fails with "cannot simulate CELL in MODULE, on net NET: REASON". */
static bool refuse(const checker *check, const kl_instance *instance, kl_net net,
                   const char *reason)
{
    kl_text place = {0};
    kl_text_printf(&place, "%s in module %s", instance->cell->name,
                   check->netlist->scopes.items[instance->scope].module);
    if (net != KL_NONE) {
        kl_text_add(&place, ", on net ");
        kl_netlist_add_net_name(check->netlist, net, &place);
    }
    kl_error_set(check->error, KL_BAD_INPUT, "cannot simulate %s: %s", kl_text_string(&place),
                 reason);
    kl_text_free(&place);
    return false;
}

/* The input through which a cell may pass the clock on, or KL_NONE. */
static uint32_t clock_passage(const kl_cell *cell)
{
    if (cell->kind == KL_CELL_CLOCK_GATE) {
        return cell->clock_pin;
    }
    if (cell->kind != KL_CELL_GATE || cell->input_count != 1 || cell->output_count != 1) {
        return KL_NONE;
    }
    const kl_truth function = cell->pins[1].function;
    return function && kl_truth_at(function, 0) != kl_truth_at(function, 1) ? 0 : KL_NONE;
}

/* Returns whether that reached a new net. */
static bool pass_clock(const checker *check, uint32_t index)
{
    const kl_instance *instance = &check->netlist->instances.items[index];
    const kl_cell *cell = instance->cell;
    const kl_net *nets = kl_instance_nets(check->netlist, instance);
    const uint32_t pin = clock_passage(cell);
    if (pin == KL_NONE || nets[pin] == KL_NONE || !check->roles[nets[pin]].is_clock) {
        return false;
    }
    const kl_net output = nets[cell->input_count];
    if (output == KL_NONE || check->roles[output].is_clock) {
        return false;
    }
    kl_clock_role role = check->roles[nets[pin]];
    if (cell->kind == KL_CELL_CLOCK_GATE) {
        role.gate = index;
    } else {
        role.inverted ^= kl_truth_at(cell->pins[1].function, 0);
    }
    check->roles[output] = role;
    return true;
}

static void trace_clock(const checker *check)
{
    check->roles[check->clock] = (kl_clock_role){.is_clock = true, .gate = KL_NONE};
    /* Clock trees are shallow, so few passes are needed. */
    for (bool grew = true; grew;) {
        grew = false;
        for (uint32_t index = 0; index < check->netlist->instances.count; index++) {
            grew |= pass_clock(check, index);
        }
    }
}

static bool mark_drivers(const checker *check)
{
    const kl_netlist *netlist = check->netlist;
    check->driven[KL_NET_ZERO] = check->driven[KL_NET_ONE] = true;
    for (size_t index = 0; index < netlist->ports.count; index++) {
        const kl_port *port = &netlist->ports.items[index];
        for (uint32_t bit = 0; bit < port->width && !port->is_output; bit++) {
            check->driven[port->nets[bit]] = true;
        }
    }
    for (size_t index = 0; index < netlist->instances.count; index++) {
        const kl_instance *instance = &netlist->instances.items[index];
        const kl_net *outputs = kl_instance_nets(netlist, instance) + instance->cell->input_count;
        for (uint32_t pin = 0; pin < instance->cell->output_count; pin++) {
            if (outputs[pin] == KL_NONE) {
                continue;
            }
            if (check->driven[outputs[pin]]) {
                return refuse(check, instance, outputs[pin], "the net has another driver too");
            }
            check->driven[outputs[pin]] = true;
        }
    }
    return true;
}

static bool depends_on(const kl_cell *cell, kl_truth truth, uint32_t variable)
{
    return kl_truth_depends_on(truth, kl_cell_row_count(cell), variable);
}

/* Why no instance of this cell can be simulated, or NULL. */
static const char *cell_obstacle(const kl_cell *cell)
{
    if (cell->kind == KL_CELL_UNSUPPORTED) {
        return cell->unsupported_reason ? cell->unsupported_reason : "its function is unknown";
    }
    if (cell->kind == KL_CELL_LATCH) {
        return "it is a latch; use flops, or the library's integrated clock gate";
    }
    if (cell->kind == KL_CELL_CLOCK_GATE) {
        const bool remembers = depends_on(cell, cell->next_state, cell->input_count);
        return remembers ? "this clock gate's enable depends on its own stored bit" : NULL;
    }
    for (uint32_t pin = cell->input_count; pin < cell->input_count + cell->output_count; pin++) {
        const kl_truth function = cell->pins[pin].function;
        if (!function) {
            return "one of its outputs has no function";
        }
        if (cell->kind == KL_CELL_FLOP && depends_on(cell, function, cell->clock_pin)) {
            return "one of its outputs follows the clock";
        }
    }
    return NULL;
}

static bool check_clock_pin(const checker *check, const kl_instance *instance, kl_net net)
{
    if (check->clock == KL_NONE) {
        return refuse(check, instance, net, "it needs a clock; set \"clock\" in design.json");
    }
    if (!check->roles[net].is_clock) {
        return refuse(check, instance, net,
                      "this is a second clock; every flop must get the design's one clock, through "
                      "buffers and integrated clock gates alone");
    }
    if (check->roles[net].inverted != kl_acts_on_falling_edge(instance->cell)) {
        return refuse(check, instance, net,
                      "it acts on the clock's falling edge; only the rising edge is simulated");
    }
    return true;
}

static bool check_inputs(const checker *check, const kl_instance *instance)
{
    const kl_cell *cell = instance->cell;
    const kl_net *nets = kl_instance_nets(check->netlist, instance);
    for (uint32_t pin = 0; pin < cell->input_count; pin++) {
        const kl_net net = nets[pin];
        if (net == KL_NONE || !check->driven[net]) {
            return refuse(check, instance, net, "nothing drives this input");
        }
        if (cell->kind != KL_CELL_GATE && pin == cell->clock_pin) {
            if (!check_clock_pin(check, instance, net)) {
                return false;
            }
        } else if (check->roles[net].is_clock && pin != clock_passage(cell)) {
            return refuse(check, instance, net,
                          "it uses the clock as data; gate a clock with the library's integrated "
                          "clock gate");
        }
    }
    return true;
}

static bool check_cells(const checker *check)
{
    const kl_netlist *netlist = check->netlist;
    bool *accepted = kl_alloc(netlist->library->cell_count, sizeof *accepted);
    bool ok = true;
    for (size_t index = 0; ok && index < netlist->instances.count; index++) {
        const kl_instance *instance = &netlist->instances.items[index];
        const kl_cell *cell = instance->cell;
        const char *obstacle =
            accepted[cell - netlist->library->cells] ? NULL : cell_obstacle(cell);
        accepted[cell - netlist->library->cells] = true;
        if (obstacle) {
            const kl_net *nets = kl_instance_nets(netlist, instance);
            ok = refuse(check, instance, cell->output_count ? nets[cell->input_count] : KL_NONE,
                        obstacle);
        }
    }
    free(accepted);
    return ok;
}

kl_clock_role *kl_check_support(const kl_netlist *netlist, kl_net clock, kl_error *error)
{
    const checker check = {
        .netlist = netlist,
        .clock = clock,
        .roles = kl_alloc(netlist->nets.count, sizeof *check.roles),
        .driven = kl_alloc(netlist->nets.count, sizeof *check.driven),
        .error = error,
    };
    bool ok = check_cells(&check) && mark_drivers(&check);
    if (ok && clock != KL_NONE) {
        trace_clock(&check);
    }
    for (size_t index = 0; ok && index < netlist->instances.count; index++) {
        ok = check_inputs(&check, &netlist->instances.items[index]);
    }
    free(check.driven);
    if (!ok) {
        free(check.roles);
        return NULL;
    }
    return check.roles;
}
