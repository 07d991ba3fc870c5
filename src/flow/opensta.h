/* A second opinion on a netlist's delay, from OpenSTA. */
#ifndef KL_FLOW_OPENSTA_H
#define KL_FLOW_OPENSTA_H

#include "netlist/netlist.h"

/* The shortest clock period, under the conditions of our own timing. The netlist must have a timed
 * path. `expected_ns` is only the period at which slack is taken. */
bool kl_opensta_delay(const kl_netlist *netlist, kl_net clock, double expected_ns, double *delay_ns,
                      kl_error *error);

#endif
