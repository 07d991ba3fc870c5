/* Passes over a mapped netlist. None restructures logic or touches the clock's nets.
 * Run them in this order, with kl_netlist_check() after the first. Nets keep their numbers, ports
 * may move to new nets, and instances are renumbered. A new cell joins the scope of the net's
 * driver, or the top. */
#ifndef KL_NETLIST_PASSES_H
#define KL_NETLIST_PASSES_H

#include "netlist/netlist.h"

/* Removes the cells that no output port depends on, and returns how many. */
uint32_t kl_netlist_remove_dead_cells(kl_netlist *netlist);

/* Feeds cells and ports that read a constant from tie cells, where the library has them. */
void kl_netlist_tie_constants(kl_netlist *netlist);

typedef enum {
    KL_EFFORT_AREA,
    KL_EFFORT_BALANCED,
    KL_EFFORT_SPEED,
} kl_effort;

/* Builds buffer trees and chooses cell sizes, across module boundaries. */
bool kl_netlist_buffer_and_size(kl_netlist *netlist, kl_net clock, kl_effort effort,
                                kl_error *error);

/* Speeds up critical paths until the period is met or nothing helps, then recovers area from the
 * slack. A period of 0 asks for the fastest. The result is no slower than the larger of the period
 * and the input's delay. Missing the period is no error: time the result to see. */
bool kl_netlist_meet_period(kl_netlist *netlist, kl_net clock, double period_ns, kl_error *error);

#endif
