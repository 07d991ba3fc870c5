/* The truth tables of a network's signals, and a quick way to find those with given values.
 *
 * The tables are also kept transposed, as the set of signals that are 1 in each row. A few rows
 * then rule out nearly all signals at once, and only the rest are compared in full. */
#ifndef KL_LOGIC_SBOX_INDEX_H
#define KL_LOGIC_SBOX_INDEX_H

#include <stddef.h>

#include "logic/sbox/bits.h"

typedef struct {
    size_t row_blocks;
    size_t signal_blocks;
    kl_bits *tables;
    kl_bits *signals_by_row;
} kl_sbox_index;

/* Every table starts as 0. */
kl_sbox_index kl_sbox_index_start(size_t row_blocks, size_t signal_blocks);
void kl_sbox_index_free(kl_sbox_index *index);

KL_BITS_INLINE const kl_bits *kl_sbox_index_table(const kl_sbox_index *index, uint32_t signal)
{
    return &index->tables[signal * index->row_blocks];
}

void kl_sbox_index_set(kl_sbox_index *index, uint32_t signal, const kl_bits *table);

/* Lists the signals of `allowed` that have `value`, a word of equal bits, in all of `rows`, and
 * returns their number. `found` needs room for every signal. */
uint32_t kl_sbox_index_find(const kl_sbox_index *index, const kl_bits *allowed, const kl_bits *rows,
                            uint64_t value, uint16_t *found);

#endif
