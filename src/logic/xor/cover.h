/* XOR networks for tall matrices of at most 32 columns, whose rows may be left as short sums.
 *
 * Where a multiplexer follows the network, the last XORs of a row are cheaper behind it, since
 * all the rows that it chooses among then share them. */
#ifndef KL_LOGIC_XOR_COVER_H
#define KL_LOGIC_XOR_COVER_H

#include "base/random.h"
#include "logic/xor/network.h"

enum {
    KL_XOR_COVER_MAX_COLUMNS = 32,
    KL_XOR_COVER_MAX_TERMS = 4,
};

typedef struct {
    const uint32_t *rows; /* bit c selects input c */
    uint32_t row_count;
    uint32_t columns;
    uint32_t terms; /* how many signals a row may be left as the sum of */
    bool thorough;  /* takes several times as long, and saves a tenth to a half */
} kl_xor_cover_problem;

/* Outputs r * terms to (r + 1) * terms - 1 of the network sum to row r. */
kl_xor_network kl_xor_cover(const kl_xor_cover_problem *problem, kl_random *random);

#endif
