/* Puts OpenSTA under the conditions of our own timing. */
#ifndef KL_NETLIST_OPENSTA_H
#define KL_NETLIST_OPENSTA_H

#include "netlist/netlist.h"

/* Appends the commands that belong between `link_design` and a report, for a netlist written by
 * kl_netlist_write_verilog(): the wire model, the clock (a virtual one for KL_NONE), and the
 * ports' delays, drivers and loads. Port names are quoted. The shortest period is then `period_ns`
 * minus the worst slack, which OpenSTA reports in units of the library's `time_unit_ns`. */
void kl_opensta_add_constraints(const kl_netlist *netlist, kl_net clock, double period_ns,
                                kl_text *script);

#endif
