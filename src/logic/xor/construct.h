/* Randomised constructions, which give the annealer unlike places to start from. Any of them
 * may come out too deep. */
#ifndef KL_LOGIC_XOR_CONSTRUCT_H
#define KL_LOGIC_XOR_CONSTRUCT_H

#include "base/random.h"
#include "logic/xor/network.h"

bool kl_xor_boyar_peralta_applies(const kl_bit_matrix *matrix);
/* Boyar and Peralta's heuristic: always add the gate that brings the rows nearest in sum. Ties go
 * to the most uneven distances, and then to chance. */
kl_xor_network kl_xor_boyar_peralta(const kl_bit_matrix *matrix, kl_random *random);

/* Whether the matrix is square, invertible and small enough for kl_xor_in_place(). */
bool kl_xor_in_place_applies(const kl_bit_matrix *matrix);
/* Decomposes the matrix into steps x[i] ^= x[j]. The steps of its inverse, backwards, serve too, so
 * a dense matrix with a sparse inverse comes out small. */
kl_xor_network kl_xor_in_place(const kl_bit_matrix *matrix, kl_random *random);

bool kl_xor_thinning_applies(const kl_bit_matrix *matrix);
/* Takes only the in-place steps that pay well, and leaves the rest to greedy pair sharing. The
 * depth that the limit leaves to spare is split between the two ends at random. */
kl_xor_network kl_xor_thinned(const kl_bit_matrix *matrix, uint32_t depth_limit, kl_random *random);

/* The network run backwards, with forks and gates exchanged. It computes the transposed matrix. */
kl_xor_network kl_xor_network_transpose(const kl_xor_network *network);

#endif
