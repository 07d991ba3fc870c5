/* Writes one of a simulator's runs as a Value Change Dump, for a waveform viewer. */
#ifndef KL_SIM_VCD_H
#define KL_SIM_VCD_H

#include "sim/power.h"

typedef struct {
    const kl_netlist *netlist;
    kl_net clock; /* KL_NONE for a design without one */
    /* With delays, the dump has glitches and their times. KL_DELAYS_NONE gives the simulator's own
     * settled values, so that it also shows a fault that was forced on a net. */
    kl_power_model model;
    uint32_t lane;
} kl_vcd_setup;

typedef struct kl_vcd kl_vcd;

kl_vcd *kl_vcd_open(const char *path, const kl_vcd_setup *setup, kl_error *error);

/* A watcher, with the dump as its context: kl_sim_watch(sim, kl_vcd_watch, vcd). The first cycle
 * that it sees gives the initial values. */
void kl_vcd_watch(void *context, const kl_sim *sim, uint32_t half);

/* Puts the finished file in place, and frees the dump in any case. */
bool kl_vcd_close(kl_vcd *vcd, kl_error *error);

#endif
