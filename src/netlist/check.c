#include "netlist/check.h"

#include <stdlib.h>

static const char *module_of(const kl_netlist *netlist, const kl_instance *instance)
{
    return netlist->scopes.items[instance->scope].module;
}

static bool check_cell(const kl_netlist *netlist, const kl_instance *instance, kl_error *error)
{
    const kl_cell *cell = instance->cell;
    const char *problem = cell->kind == KL_CELL_UNSUPPORTED ? cell->unsupported_reason
                          : cell->area_um2 <= 0             ? "has no area in the library"
                          : cell->lacks_timing
                              ? "lacks timing tables or pin capacitances in the library"
                              : NULL;
    if (problem) {
        return KL_FAIL(
            error, KL_BAD_INPUT,
            "module %s uses the cell %s, which %s; avoid the cell or use another library",
            module_of(netlist, instance), cell->name, problem);
    }
    for (uint32_t pin = 0; pin < cell->input_count; pin++) {
        if (kl_instance_nets(netlist, instance)[pin] == KL_NONE) {
            return KL_FAIL(error, KL_BAD_INPUT,
                           "the input %s of a %s cell in module %s is not connected",
                           cell->pins[pin].name, cell->name, module_of(netlist, instance));
        }
    }
    return true;
}

static bool fail_at_net(const kl_netlist *netlist, kl_net net, const char *problem, kl_error *error)
{
    kl_text name = {0};
    kl_netlist_add_net_name(netlist, net, &name);
    kl_error_set(error, KL_BAD_INPUT, "the net %s in module %s %s", kl_text_string(&name),
                 netlist->scopes.items[netlist->nets.items[net].scope].module, problem);
    kl_text_free(&name);
    return false;
}

static bool check_nets(const kl_netlist *netlist, const kl_net *nets, uint32_t count, bool drives,
                       bool *driven, kl_error *error)
{
    for (uint32_t i = 0; i < count; i++) {
        if (nets[i] == KL_NONE) {
            continue;
        }
        if (driven[nets[i]] == drives) {
            return fail_at_net(netlist, nets[i],
                               drives ? "has several drivers" : "is read, but nothing drives it",
                               error);
        }
        driven[nets[i]] = true;
    }
    return true;
}

/* Goes over all that drive a net, or over all that read one. */
static bool check_connections(const kl_netlist *netlist, bool drives, bool *driven, kl_error *error)
{
    bool ok = true;
    for (size_t i = 0; ok && i < netlist->ports.count; i++) {
        const kl_port *port = &netlist->ports.items[i];
        ok = port->is_output == drives ||
             check_nets(netlist, port->nets, port->width, drives, driven, error);
    }
    for (size_t i = 0; ok && i < netlist->instances.count; i++) {
        const kl_cell *cell = netlist->instances.items[i].cell;
        const kl_net *nets = kl_instance_nets(netlist, &netlist->instances.items[i]);
        ok = check_nets(netlist, drives ? nets + cell->input_count : nets,
                        drives ? cell->output_count : cell->input_count, drives, driven, error);
    }
    return ok;
}

static bool check_port(const kl_port *port, kl_error *error)
{
    for (uint32_t bit = 0; bit < port->width; bit++) {
        if (port->nets[bit] == KL_NONE) {
            return KL_FAIL(error, KL_BAD_INPUT, "bit %u of the port %s is not connected", bit,
                           port->name);
        }
    }
    return true;
}

bool kl_netlist_check(const kl_netlist *netlist, kl_error *error)
{
    bool ok = true;
    for (size_t i = 0; ok && i < netlist->instances.count; i++) {
        ok = check_cell(netlist, &netlist->instances.items[i], error);
    }
    for (size_t i = 0; ok && i < netlist->ports.count; i++) {
        ok = check_port(&netlist->ports.items[i], error);
    }
    bool *driven = kl_alloc(netlist->nets.count, sizeof *driven);
    driven[KL_NET_ZERO] = driven[KL_NET_ONE] = true;
    ok = ok && check_connections(netlist, true, driven, error) &&
         check_connections(netlist, false, driven, error);
    free(driven);
    return ok;
}
