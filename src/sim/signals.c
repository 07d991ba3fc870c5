#include "sim/signals.h"

#include <stdlib.h>

uint32_t kl_signal_count(const kl_netlist *netlist)
{
    size_t count = netlist->nets.count;
    for (size_t pin = 0; pin < netlist->pin_nets.count; pin++) {
        count += netlist->pin_nets.items[pin] == KL_NONE;
    }
    return (uint32_t)count;
}

uint32_t *kl_pin_signals(const kl_netlist *netlist)
{
    uint32_t *signals = kl_alloc(netlist->pin_nets.count, sizeof *signals);
    uint32_t next_open = (uint32_t)netlist->nets.count;
    for (size_t pin = 0; pin < netlist->pin_nets.count; pin++) {
        const kl_net net = netlist->pin_nets.items[pin];
        signals[pin] = net == KL_NONE ? next_open++ : net;
    }
    return signals;
}

double *kl_signal_energies(const kl_netlist *netlist, const kl_toggle_energy *energy)
{
    double *energies = kl_alloc(kl_signal_count(netlist), sizeof *energies);
    uint32_t *signals = kl_pin_signals(netlist);
    for (size_t net = 0; net < netlist->nets.count; net++) {
        energies[net] = energy->switching_pj[net];
    }
    for (size_t pin = 0; pin < netlist->pin_nets.count; pin++) {
        energies[signals[pin]] += energy->internal_pj[pin];
    }
    free(signals);
    return energies;
}

void kl_add_scope_energies(const kl_netlist *netlist, const kl_toggle_energy *energy,
                           const uint64_t *toggles, double *internal_pj, double *switching_pj)
{
    uint32_t *signals = kl_pin_signals(netlist);
    for (size_t index = 0; index < netlist->instances.count; index++) {
        const kl_instance *instance = &netlist->instances.items[index];
        const uint32_t pin_count = kl_cell_pin_count(instance->cell);
        for (uint32_t pin = instance->first_pin; pin < instance->first_pin + pin_count; pin++) {
            internal_pj[instance->scope] +=
                (double)toggles[signals[pin]] * energy->internal_pj[pin];
        }
    }
    free(signals);

    uint32_t *drivers = kl_netlist_drivers(netlist);
    for (size_t net = 0; net < netlist->nets.count; net++) {
        const uint32_t scope =
            drivers[net] == KL_NONE ? 0 : netlist->instances.items[drivers[net]].scope;
        switching_pj[scope] += (double)toggles[net] * energy->switching_pj[net];
    }
    free(drivers);
}

uint32_t *kl_signal_scopes(const kl_netlist *netlist)
{
    uint32_t *scopes = kl_alloc(kl_signal_count(netlist), sizeof *scopes);
    uint32_t *signals = kl_pin_signals(netlist);
    for (size_t i = 0; i < netlist->instances.count; i++) {
        const kl_instance *instance = &netlist->instances.items[i];
        const kl_cell *cell = instance->cell;
        for (uint32_t pin = cell->input_count; pin < kl_cell_pin_count(cell); pin++) {
            scopes[signals[instance->first_pin + pin]] = instance->scope;
        }
    }
    free(signals);
    return scopes;
}
