/* Thins a matrix by adding rows to rows and columns to columns. Each addition is one in-place gate
 * x[i] ^= x[j], after or before what is left of the matrix. */
#ifndef KL_LOGIC_XOR_REDUCTION_H
#define KL_LOGIC_XOR_REDUCTION_H

#include "base/random.h"
#include "logic/xor/network.h"

enum {
    KL_XOR_REDUCTION_SIZE = 64 /* the most rows and columns: a line is one word */
};

typedef enum {
    KL_XOR_ROWS,
    KL_XOR_COLUMNS,
} kl_xor_side;

/* Line `target` ^= line `source`. */
typedef struct {
    kl_xor_side side;
    uint32_t target;
    uint32_t source;
} kl_xor_step;

/* Arrays of two are by side. Release with free(steps.items). */
typedef struct {
    uint32_t sizes[2];
    uint64_t lines[2][KL_XOR_REDUCTION_SIZE];  /* what is left of the matrix */
    uint32_t depths[2][KL_XOR_REDUCTION_SIZE]; /* the gates between each line and the ports */
    KL_LIST(kl_xor_step) steps;
} kl_xor_reduction;

/* Without a compiler flag, the built-in is a call that takes several times as long. */
static inline int32_t kl_xor_line_weight(uint64_t line)
{
    line -= line >> 1 & 0x5555555555555555;
    line = (line & 0x3333333333333333) + (line >> 2 & 0x3333333333333333);
    return (int32_t)(((line + (line >> 4)) & 0x0f0f0f0f0f0f0f0f) * 0x0101010101010101 >> 56);
}

kl_xor_reduction kl_xor_reduction_start(const kl_bit_matrix *matrix);
void kl_xor_reduction_take(kl_xor_reduction *work, kl_xor_step step);
/* Takes the step that removes most ones within the depth limits, with ties left to chance. False
 * when none removes `least_gain`. */
bool kl_xor_reduction_take_best(kl_xor_reduction *work, int32_t least_gain,
                                const uint32_t depth_limits[2], kl_random *random);
/* What is left on that side: the matrix, or its transpose. */
kl_bit_matrix kl_xor_reduction_rest(const kl_xor_reduction *work, kl_xor_side side);

/* The steps of `first_side`, then `core`, then the other steps backwards. With the columns first
 * and a core for the rest, this computes the matrix. With the rows first and a core for the rest's
 * inverse, it computes the matrix's inverse. */
kl_xor_network kl_xor_reduction_network(const kl_xor_reduction *work, kl_xor_side first_side,
                                        const kl_xor_network *core);

#endif
