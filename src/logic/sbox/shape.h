/* Builds S-box circuits as trees of multiplexers and decoders. They are where a search starts. */
#ifndef KL_LOGIC_SBOX_SHAPE_H
#define KL_LOGIC_SBOX_SHAPE_H

#include "logic/sbox/cost.h"

/* From the outputs down, each stage chooses by the next inputs in `order`. A stage of one input is
 * a 2:1 multiplexer, and a wider one is an AND-OR behind a one-hot decoder. After the stages that
 * are given, all take one input. Equal subfunctions are built once. */
typedef struct {
    uint8_t stage_bits[KL_SBOX_MAX_INPUTS];
    uint8_t order[KL_SBOX_MAX_INPUTS];
} kl_sbox_shape;

/* The circuit is tidy, and has no forbidden gate. INV and NAND2 must be allowed. */
kl_sbox_circuit kl_sbox_circuit_of_shape(const kl_sbox_set *set, const kl_sbox_shape *shape,
                                         const kl_sbox_costs *costs);

#endif
