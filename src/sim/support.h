/* Decides whether a netlist can be simulated, and finds its clock tree on the way. */
#ifndef KL_SIM_SUPPORT_H
#define KL_SIM_SUPPORT_H

#include "netlist/netlist.h"

typedef struct {
    bool is_clock;
    bool inverted;
    uint32_t gate; /* the nearest clock gate on the way from the port, or KL_NONE */
} kl_clock_role;

static inline bool kl_acts_on_falling_edge(const kl_cell *cell)
{
    return cell->kind == KL_CELL_FLOP && cell->clock_inverted;
}

/* A role for each net, to free(). What cannot be simulated is bad input. */
kl_clock_role *kl_check_support(const kl_netlist *netlist, kl_net clock, kl_error *error);

#endif
