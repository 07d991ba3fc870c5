/* A set of 32-bit words that finds two of them with a given XOR in constant time. */
#ifndef KL_LOGIC_XOR_PAIRS_H
#define KL_LOGIC_XOR_PAIRS_H

#include <stdbool.h>
#include <stdint.h>

enum {
    KL_XOR_PAIRS_MAX_WORDS = 512,
    KL_XOR_PAIRS_TABLE_BITS = 18,
    KL_XOR_PAIRS_FILTER_BITS = 21,
};

typedef struct {
    uint32_t sum; /* zero in an empty entry */
    uint16_t left;
    uint16_t right;
} kl_xor_pair;

/* Start from zeroed memory. */
typedef struct {
    uint32_t count;
    uint32_t words[KL_XOR_PAIRS_MAX_WORDS];
    /* Nearly every search fails, and this turns most of them away within the cache. */
    uint64_t filter[1 << (KL_XOR_PAIRS_FILTER_BITS - 6)];
    kl_xor_pair table[1 << KL_XOR_PAIRS_TABLE_BITS];
} kl_xor_pairs;

static inline uint32_t kl_xor_pairs_hash(uint32_t sum, uint32_t bits)
{
    return sum * 0x9e3779b1U >> (32 - bits);
}

/* The entry that holds the sum, or the empty one where it belongs. */
static inline uint32_t kl_xor_pairs_place(const kl_xor_pairs *pairs, uint32_t sum)
{
    uint32_t place = kl_xor_pairs_hash(sum, KL_XOR_PAIRS_TABLE_BITS);
    while (pairs->table[place].sum && pairs->table[place].sum != sum) {
        place = (place + 1) % (1U << KL_XOR_PAIRS_TABLE_BITS);
    }
    return place;
}

static inline bool kl_xor_pairs_find(const kl_xor_pairs *pairs, uint32_t sum, kl_xor_pair *pair)
{
    const uint32_t bit = kl_xor_pairs_hash(sum, KL_XOR_PAIRS_FILTER_BITS);
    if (!(pairs->filter[bit / 64] >> (bit % 64) & 1)) {
        return false;
    }
    *pair = pairs->table[kl_xor_pairs_place(pairs, sum)];
    return pair->sum != 0;
}

/* There must be room. The earliest pair with a sum is the one that is found. */
static inline void kl_xor_pairs_add(kl_xor_pairs *pairs, uint32_t word)
{
    for (uint32_t other = 0; other < pairs->count; other++) {
        const uint32_t sum = word ^ pairs->words[other];
        const uint32_t bit = kl_xor_pairs_hash(sum, KL_XOR_PAIRS_FILTER_BITS);
        kl_xor_pair *entry = &pairs->table[kl_xor_pairs_place(pairs, sum)];
        if (!entry->sum) {
            *entry = (kl_xor_pair){sum, (uint16_t)other, (uint16_t)pairs->count};
        }
        pairs->filter[bit / 64] |= UINT64_C(1) << (bit % 64);
    }
    pairs->words[pairs->count++] = word;
}

#endif
