/* The circuits that the optimisers have found, from data/CIPHER/STEM.EXTENSION. */
#ifndef KL_CORES_STORED_CIRCUITS_H
#define KL_CORES_STORED_CIRCUITS_H

#include "logic/xor/network.h"

/* Empty if there is no such file. */
const char *kl_stored_text(const char *cipher, const char *stem, const char *extension);

/* The stored network if it computes the matrix, and otherwise a greedy one. */
kl_xor_network kl_stored_xor_network(const char *cipher, const char *stem,
                                     const kl_bit_matrix *matrix);

#endif
