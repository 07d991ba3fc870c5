/* Hands a circuit's generic gates to ABC and takes cells back, both as BLIF.
 * Net N of the circuit is "kN" there. ABC's own nets have other names. */
#ifndef KL_FLOW_BLIF_H
#define KL_FLOW_BLIF_H

#include "flow/circuit.h"

/* Appends the generic gates as one combinational model. False when no gate's output is used. */
bool kl_blif_format(const kl_circuit *generic, kl_text *blif);

/* A copy of `generic`, from which it borrows, with the cells of `blif` in place of its gates.
 * Buffers and tie cells become plain connections. NULL when `blif` is not a mapped model. */
kl_circuit *kl_blif_substitute(const kl_circuit *generic, const char *blif,
                               const kl_library *library);

#endif
