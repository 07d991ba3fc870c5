/* Static timing from the library's tables, with one ideal clock, under the conditions that
 * kl_library states. docs/timing.md has the method. */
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

/* Each by edge. */
typedef struct {
    float arrival_ns[KL_EDGES]; /* -INFINITY where no path from a rising clock edge leads */
    float slew_ns[KL_EDGES];
    float load_pf[KL_EDGES];
} kl_net_timing;

typedef struct {
    double delay_ns; /* the shortest clock period: the longest path with its setup time */
    double setup_ns; /* the part of it that follows the path's last step */
    bool half_cycle; /* the path runs between opposite edges of the clock, and so counts twice */
    KL_LIST(kl_path_step) critical_path;
    kl_net_timing *nets;
} kl_timing;

/* `clock` is the clock port's net, or KL_NONE for a design without one. */
kl_timing *kl_timing_analyse(const kl_netlist *netlist, kl_net clock, kl_error *error);
void kl_timing_free(kl_timing *timing);

#endif
