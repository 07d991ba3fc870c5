/* Dead cells and constants. Declared in passes.h. */
#include "netlist/passes.h"

#include <stdlib.h>
#include <string.h>

enum {
    MAX_LOADS_A_TIE = 32
};

typedef struct {
    uint32_t *drivers;
    bool *live;
    KL_LIST(uint32_t) unvisited;
} liveness;

static void mark_drivers(liveness *marks, const kl_net *nets, uint32_t count)
{
    for (uint32_t i = 0; i < count; i++) {
        const uint32_t driver = nets[i] == KL_NONE ? KL_NONE : marks->drivers[nets[i]];
        if (driver != KL_NONE && !marks->live[driver]) {
            marks->live[driver] = true;
            KL_PUSH(marks->unvisited, driver);
        }
    }
}

/* Drivers that fight over a net stay, so that the check still finds them. */
static void mark_rival_drivers(liveness *marks, const kl_netlist *netlist)
{
    for (uint32_t i = 0; i < netlist->instances.count; i++) {
        const kl_cell *cell = netlist->instances.items[i].cell;
        const kl_net *nets = kl_instance_nets(netlist, &netlist->instances.items[i]);
        for (uint32_t pin = cell->input_count; pin < kl_cell_pin_count(cell); pin++) {
            if (nets[pin] != KL_NONE &&
                (marks->drivers[nets[pin]] != i || nets[pin] <= KL_NET_ONE)) {
                mark_drivers(marks, &nets[pin], 1);
                marks->live[i] = true;
                KL_PUSH(marks->unvisited, i);
            }
        }
    }
}

uint32_t kl_netlist_remove_dead_cells(kl_netlist *netlist)
{
    const size_t count = netlist->instances.count;
    liveness marks = {kl_netlist_drivers(netlist), kl_alloc(count, sizeof(bool)), {0}};
    mark_rival_drivers(&marks, netlist);
    for (size_t i = 0; i < netlist->ports.count; i++) {
        const kl_port *port = &netlist->ports.items[i];
        mark_drivers(&marks, port->nets, port->width);
    }
    while (marks.unvisited.count > 0) {
        const kl_instance *instance =
            &netlist->instances.items[marks.unvisited.items[--marks.unvisited.count]];
        mark_drivers(&marks, kl_instance_nets(netlist, instance), instance->cell->input_count);
    }
    kl_netlist_keep_instances(netlist, marks.live);
    free(marks.drivers);
    free(marks.live);
    free(marks.unvisited.items);
    return (uint32_t)(count - netlist->instances.count);
}

typedef struct {
    kl_net net;
    uint32_t loads;
    double load_pf;
} tie;

/* The net of a tie cell with room for one more load, or `net` itself if it needs or has none. */
static kl_net tied_net(kl_netlist *netlist, tie *ties, kl_net net, double load_pf)
{
    const kl_cell *cell = net <= KL_NET_ONE ? netlist->library->tie_cells[net] : NULL;
    if (!cell) {
        return net;
    }
    const uint32_t output = netlist->library->tie_pins[net];
    const double limit_pf = cell->pins[output].max_load_pf;
    tie *current = &ties[net];
    if (current->loads % MAX_LOADS_A_TIE == 0 ||
        (limit_pf > 0 && current->load_pf + load_pf > limit_pf)) {
        *current = (tie){.net = kl_netlist_add_net(netlist, 0, net == KL_NET_ONE ? "one" : "zero")};
        kl_net nets[KL_MAX_CELL_PINS];
        memset(nets, 0xff, sizeof nets);
        nets[output] = current->net;
        kl_netlist_add_instance(netlist, 0, cell, nets);
    }
    current->loads++;
    current->load_pf += load_pf;
    return current->net;
}

void kl_netlist_tie_constants(kl_netlist *netlist)
{
    tie ties[2] = {0};
    for (size_t i = 0; i < netlist->instances.count; i++) {
        const kl_instance instance = netlist->instances.items[i];
        for (uint32_t pin = 0; pin < instance.cell->input_count; pin++) {
            const kl_net net = tied_net(netlist, ties, kl_instance_nets(netlist, &instance)[pin],
                                        instance.cell->pins[pin].capacitance_pf[KL_RISE]);
            kl_instance_nets(netlist, &instance)[pin] = net;
        }
    }
    for (size_t i = 0; i < netlist->ports.count; i++) {
        const kl_port *port = &netlist->ports.items[i];
        for (uint32_t bit = 0; port->is_output && bit < port->width; bit++) {
            port->nets[bit] =
                tied_net(netlist, ties, port->nets[bit], netlist->library->output_load_pf);
        }
    }
}
