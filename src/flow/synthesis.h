/* From a design's sources to its final netlist: mapped, flattened, buffered and sized. */
#ifndef KL_FLOW_SYNTHESIS_H
#define KL_FLOW_SYNTHESIS_H

#include "design/design.h"
#include "flow/settings.h"
#include "netlist/netlist.h"

/* The netlist borrows `library`. It is the same with a cold or a warm cache and on any number of
 * threads. With a period it is the smallest one found that meets it, or else the fastest one.
 * Safe to call from many threads and processes at once. */
kl_netlist *kl_synthesise(const kl_design *design, const kl_library *library,
                          const kl_synthesis_settings *settings, kl_error *error);

/* The net of the design's clock port, or KL_NONE. */
kl_net kl_clock_net(const kl_design *design, const kl_netlist *netlist);

#endif
