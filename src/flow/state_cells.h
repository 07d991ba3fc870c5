/* Maps flip-flops and latches to library cells, which it knows by function alone. */
#ifndef KL_FLOW_STATE_CELLS_H
#define KL_FLOW_STATE_CELLS_H

#include "flow/circuit.h"

/* A copy of `lowered` whose only generic parts are combinational gates. It borrows from `lowered`.
 * A part that the library cannot stand in for is bad input. */
kl_circuit *kl_map_state(const kl_circuit *lowered, const kl_library *library, kl_error *error);

#endif
