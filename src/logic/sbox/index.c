#include "logic/sbox/index.h"

#include <stdlib.h>

#include "base/memory.h"

enum {
    SAMPLED_ROWS = 32
};

kl_sbox_index kl_sbox_index_start(size_t row_blocks, size_t signal_blocks)
{
    const size_t blocks = row_blocks * signal_blocks * KL_BITS_PER_BLOCK;
    return (kl_sbox_index){
        .row_blocks = row_blocks,
        .signal_blocks = signal_blocks,
        .tables = kl_alloc_aligned(blocks, sizeof(kl_bits)),
        .signals_by_row = kl_alloc_aligned(blocks, sizeof(kl_bits)),
    };
}

void kl_sbox_index_free(kl_sbox_index *index)
{
    free(index->tables);
    free(index->signals_by_row);
}

KL_BITS_LOOP void kl_sbox_index_set(kl_sbox_index *index, uint32_t signal, const kl_bits *table)
{
    const size_t row_blocks = index->row_blocks;
    const size_t signal_blocks = index->signal_blocks;
    kl_bits *stored = &index->tables[signal * row_blocks];
    kl_bits *signals_by_row = index->signals_by_row;
    for (size_t word = 0; word < row_blocks * KL_WORDS_PER_BLOCK; word++) {
        uint64_t changed = kl_bits_word(stored, word) ^ kl_bits_word(table, word);
        for (; changed; changed &= changed - 1) {
            const size_t row = 64 * word + (size_t)__builtin_ctzll(changed);
            kl_bits_flip(&signals_by_row[row * signal_blocks], signal);
        }
    }
    for (size_t block = 0; block < row_blocks; block++) {
        stored[block] = table[block];
    }
}

/* Fills `offsets` with the places of some of `rows` in signals_by_row, repeating rows where there
 * are too few. It avoids branches, which would be mispredicted. False if there are no rows. */
KL_BITS_INLINE bool sample_rows(const kl_sbox_index *index, const kl_bits *rows, size_t row_blocks,
                                uint32_t *offsets)
{
    const size_t words = row_blocks * KL_WORDS_PER_BLOCK;
    const size_t samples_per_word = SAMPLED_ROWS / words;
    const size_t signal_blocks = index->signal_blocks;
    size_t word = 0;
    while (word < words && kl_bits_word(rows, word) == 0) {
        word++;
    }
    if (word == words) {
        return false;
    }
    size_t row = 64 * word + (size_t)__builtin_ctzll(kl_bits_word(rows, word));
    for (word = 0; word < words; word++) {
        uint64_t left = kl_bits_word(rows, word);
#pragma GCC unroll 8
        for (size_t taken = 0; taken < samples_per_word; taken++) {
            const size_t next = 64 * word + (size_t)__builtin_ctzll(left | UINT64_C(1) << 63);
            row ^= (row ^ next) & -(size_t)(left != 0);
            left &= left - 1;
            *offsets++ = (uint32_t)(row * signal_blocks);
        }
    }
    return true;
}

KL_BITS_INLINE uint32_t find_in_blocks(const kl_sbox_index *index, const kl_bits *allowed,
                                       const kl_bits *rows, uint64_t value, uint16_t *found,
                                       size_t row_blocks)
{
    uint32_t offsets[SAMPLED_ROWS];
    if (!sample_rows(index, rows, row_blocks, offsets)) {
        return 0;
    }
    uint32_t likely_count = 0;
    for (size_t block = 0; block < index->signal_blocks; block++) {
        const kl_bits *signals_by_row = &index->signals_by_row[block];
        kl_bits wrong = ~allowed[block];
#pragma GCC unroll 32
        for (size_t sample = 0; sample < SAMPLED_ROWS; sample++) {
            wrong |= signals_by_row[offsets[sample]] ^ value;
        }
        for (size_t word = 0; word < KL_WORDS_PER_BLOCK; word++) {
            const size_t first = block * KL_BITS_PER_BLOCK + word * 64;
            for (uint64_t left = ~wrong[word]; left; left &= left - 1) {
                found[likely_count++] = (uint16_t)(first + (size_t)__builtin_ctzll(left));
            }
        }
    }
    uint32_t count = 0;
    for (uint32_t likely = 0; likely < likely_count; likely++) {
        const uint16_t signal = found[likely];
        found[count] = signal;
        count += !kl_bits_meet(rows, &index->tables[signal * row_blocks], value, row_blocks);
    }
    return count;
}

KL_BITS_LOOP uint32_t kl_sbox_index_find(const kl_sbox_index *index, const kl_bits *allowed,
                                         const kl_bits *rows, uint64_t value, uint16_t *found)
{
    /* A constant number of blocks lets the compiler unroll the loops. */
    switch (index->row_blocks) {
    case 1:
        return find_in_blocks(index, allowed, rows, value, found, 1);
    case 2:
        return find_in_blocks(index, allowed, rows, value, found, 2);
    case 4:
        return find_in_blocks(index, allowed, rows, value, found, 4);
    default:
        return find_in_blocks(index, allowed, rows, value, found, KL_SBOX_MAX_ROW_BLOCKS);
    }
}
