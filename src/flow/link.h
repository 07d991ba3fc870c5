/* Joins the mapped units of a design into one flat netlist, with scopes and net names. */
#ifndef KL_FLOW_LINK_H
#define KL_FLOW_LINK_H

#include "flow/circuit.h"
#include "flow/unit.h"

/* `circuits` has one entry for each unit. The netlist borrows only the library. */
kl_netlist *kl_link(const kl_units *units, kl_circuit *const *circuits, const kl_library *library,
                    kl_error *error);

#endif
