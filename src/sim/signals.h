/* Signals are the things that toggle: the nets, under their own numbers, and then the open output
 * pins, which take energy although they drive nothing. */
#ifndef KL_SIM_SIGNALS_H
#define KL_SIM_SIGNALS_H

#include "netlist/energy.h"

uint32_t kl_signal_count(const kl_netlist *netlist);

/* The signal on each pin, indexed like the netlist's pin_nets. To free(). */
uint32_t *kl_pin_signals(const kl_netlist *netlist);

/* For each signal, the energy of one toggle: its load, and every pin that it reaches. To free(). */
double *kl_signal_energies(const kl_netlist *netlist, const kl_toggle_energy *energy);

/* Adds the energy of `toggles` to two arrays with an entry for each scope. Internal energy belongs
 * to the cell's scope, and a net's load to the scope of its driver. */
void kl_add_scope_energies(const kl_netlist *netlist, const kl_toggle_energy *energy,
                           const uint64_t *toggles, double *internal_pj, double *switching_pj);

/* For each signal, the scope that its energy is counted under: its driver's, or the top for an
 * input. To free(). */
uint32_t *kl_signal_scopes(const kl_netlist *netlist);

#endif
