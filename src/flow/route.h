/* Places and routes an iCE40 netlist with nextpnr, through the cache.
 * A core has more ports than any package has pins, so it sits in a harness: a shift register feeds
 * its inputs, and its outputs are folded into another, at one logic cell for each bit. */
#ifndef KL_FLOW_ROUTE_H
#define KL_FLOW_ROUTE_H

#include "flow/fpga.h"

#define KL_ROUTED_DEVICE "iCE40 HX8K"

enum {
    KL_DEVICE_LOGIC_CELLS = 7680,
    KL_DEVICE_BRAMS = 32
};

typedef struct {
    double fmax_mhz; /* 0 when the design does not fit */
    uint32_t harness_cells;
} kl_routing;

bool kl_route(const kl_fpga_netlist *netlist, uint64_t seed, kl_routing *routing, kl_error *error);

#endif
