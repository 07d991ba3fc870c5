/* Has Yosys turn a unit into generic gates, flip-flops and latches. No library is involved. */
#ifndef KL_FLOW_LOWER_H
#define KL_FLOW_LOWER_H

#include "flow/circuit.h"
#include "flow/unit.h"

/* Appends all that the result depends on, besides Yosys's version. */
void kl_lowering_add_key(const kl_unit *unit, kl_text *key);

/* Cached. A wire with several drivers is bad input. */
kl_circuit *kl_lower(const kl_unit *unit, const char *yosys_version, kl_error *error);

#endif
