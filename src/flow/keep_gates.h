/* Maps a module marked keylathe_keep_gates gate for gate: each named wire becomes one cell. */
#ifndef KL_FLOW_KEEP_GATES_H
#define KL_FLOW_KEEP_GATES_H

#include "flow/circuit.h"

/* NULL when some wire is no function of at most four others that one cell of the library computes.
 * `generic` has no loop, and the result borrows from it. */
kl_circuit *kl_map_gate_for_gate(const kl_circuit *generic, const kl_library *library);

#endif
