/* Builds a netlist's graph from the truth tables of its cells. */
#ifndef KL_SIM_LOWER_H
#define KL_SIM_LOWER_H

#include "sim/graph.h"

/* An input port's net becomes a BUF of the node that holds the value as it was set. */
bool kl_lower_netlist(const kl_netlist *netlist, kl_net clock, kl_graph *graph, kl_error *error);

#endif
