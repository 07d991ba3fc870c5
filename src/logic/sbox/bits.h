/* Sets of rows or of signals, as arrays of 256-bit blocks. */
#ifndef KL_LOGIC_SBOX_BITS_H
#define KL_LOGIC_SBOX_BITS_H

#include <stdbool.h>
#include <stdint.h>

#include "logic/sbox/sbox.h"

typedef uint64_t kl_bits __attribute__((vector_size(32), aligned(32), may_alias));

enum {
    KL_BITS_PER_BLOCK = 256,
    KL_WORDS_PER_BLOCK = 4,
    KL_SBOX_MAX_ROW_BLOCKS = (1 << KL_SBOX_MAX_INPUTS) / KL_BITS_PER_BLOCK,
};

/* Marks an inner loop, which is compiled a second time for processors with AVX2. */
#if defined(__x86_64__) && defined(__GLIBC__) && !defined(__clang__)
#define KL_BITS_LOOP __attribute__((target_clones("arch=x86-64-v3", "default")))
#else
#define KL_BITS_LOOP
#endif
#define KL_BITS_INLINE static inline __attribute__((always_inline))

KL_BITS_INLINE uint64_t kl_bits_word(const kl_bits *bits, size_t word)
{
    return ((const uint64_t *)bits)[word];
}

KL_BITS_INLINE void kl_bits_flip(kl_bits *bits, size_t index)
{
    ((uint64_t *)bits)[index / 64] ^= UINT64_C(1) << index % 64;
}

KL_BITS_INLINE void kl_bits_clear(kl_bits *bits, size_t index)
{
    ((uint64_t *)bits)[index / 64] &= ~(UINT64_C(1) << index % 64);
}

KL_BITS_INLINE bool kl_block_any(const kl_bits *block)
{
    const kl_bits folded = *block | __builtin_shufflevector(*block, *block, 2, 3, 0, 1);
    return (folded[0] | folded[1]) != 0;
}

/* Whether `rows` has a row in which `values`, XORed with `inversion`, is 1. */
KL_BITS_INLINE bool kl_bits_meet(const kl_bits *rows, const kl_bits *values, uint64_t inversion,
                                 size_t blocks)
{
    kl_bits common = rows[0] & (values[0] ^ inversion);
    for (size_t block = 1; block < blocks; block++) {
        common |= rows[block] & (values[block] ^ inversion);
    }
    return kl_block_any(&common);
}

/* Sets `result` to the rows that kl_bits_meet() looks for, and returns whether there are any. */
KL_BITS_INLINE bool kl_bits_restrict(kl_bits *result, const kl_bits *rows, const kl_bits *values,
                                     uint64_t inversion, size_t blocks)
{
    kl_bits common = result[0] = rows[0] & (values[0] ^ inversion);
    for (size_t block = 1; block < blocks; block++) {
        result[block] = rows[block] & (values[block] ^ inversion);
        common |= result[block];
    }
    return kl_block_any(&common);
}

#endif
