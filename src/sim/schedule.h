/* Orders the nodes of a phase so that long runs of one shape follow each other. */
#ifndef KL_SIM_SCHEDULE_H
#define KL_SIM_SCHEDULE_H

#include "sim/graph.h"

typedef KL_LIST(uint32_t) kl_indices;

/* Appends the phase's nodes to `order`, each after its operands. A loop is bad input, and the
 * message names its nets. */
bool kl_schedule_phase(const kl_netlist *netlist, const kl_graph *graph, kl_phase phase,
                       kl_indices *order, kl_error *error);

#endif
