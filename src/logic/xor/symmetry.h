/* Permutations of a matrix's inputs that only reorder its rows, as rotating the words of a
 * circulant matrix does. A search for networks with the same symmetry is far smaller. */
#ifndef KL_LOGIC_XOR_SYMMETRY_H
#define KL_LOGIC_XOR_SYMMETRY_H

#include "logic/xor/bit_matrix.h"

enum {
    KL_XOR_MAX_ORDER = 32,
    KL_XOR_MAX_SUBGROUPS = 6, /* each is at least twice the one before */
};

/* A group. Element 0 is the identity, and the first subgroup_orders[i] elements are a subgroup. */
typedef struct {
    uint32_t order;
    uint32_t input_count;
    uint32_t *images; /* element g takes input i to images[g * input_count + i] */
    uint8_t product[KL_XOR_MAX_ORDER][KL_XOR_MAX_ORDER]; /* [g][h] is h, then g */
    uint8_t inverse[KL_XOR_MAX_ORDER];
    uint32_t subgroup_orders[KL_XOR_MAX_SUBGROUPS]; /* rising from 1 to `order` */
    uint32_t subgroup_count;
} kl_xor_symmetry;

/* Tries every rotation within equal blocks of inputs, which covers circulant and Hadamard matrices
 * with their bits in word order or sliced. */
kl_xor_symmetry kl_xor_symmetry_find(const kl_bit_matrix *matrix);
void kl_xor_symmetry_free(kl_xor_symmetry *symmetry);

#endif
