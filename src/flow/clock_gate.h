/* Replaces a module marked keylathe_clock_gate with the library's integrated clock gate. */
#ifndef KL_FLOW_CLOCK_GATE_H
#define KL_FLOW_CLOCK_GATE_H

#include "flow/circuit.h"

/* The smallest such cell, with its test enable tied off, behind the ports clk_i, enable_i and clk_o
 * of `lowered`, from which the result borrows. A library without one is bad input. */
kl_circuit *kl_map_clock_gate(const kl_circuit *lowered, const kl_library *library,
                              kl_error *error);

#endif
