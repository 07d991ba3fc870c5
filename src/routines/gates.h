/* Runs the optimisers' circuits on bit slices. */
#ifndef KL_ROUTINES_GATES_H
#define KL_ROUTINES_GATES_H

#include "codegen/code.h"
#include "logic/sbox/ands.h"

/* Substitutes in place. The circuit has one box, and one term a row. */
void kl_slices_apply_sbox(const kl_sbox_ands *circuit, kl_value *bits);

#endif
