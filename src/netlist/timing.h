/* Static timing from the library's tables, with one ideal clock. */
#ifndef KL_NETLIST_TIMING_H
#define KL_NETLIST_TIMING_H

#include "netlist/netlist.h"

typedef struct {
    kl_net net;
    const kl_cell *cell; /* the net's driver; NULL for an input port */
    bool rising;
    double arrival_ns;
    double slew_ns;
    double load_pf;
} kl_path_step;

typedef struct {
    double delay_ns; /* the shortest clock period: the longest path with its setup time */
    KL_LIST(kl_path_step) critical_path;
} kl_timing;

/* `clock` is the clock port's net, or KL_NONE for a design without one. */
kl_timing *kl_timing_analyse(const kl_netlist *netlist, kl_net clock, kl_error *error);
void kl_timing_free(kl_timing *timing);

#endif
