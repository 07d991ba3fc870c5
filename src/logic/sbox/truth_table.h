/* Boolean functions of a byte, and how to write one as an XOR of others. */
#ifndef KL_LOGIC_SBOX_TRUTH_TABLE_H
#define KL_LOGIC_SBOX_TRUTH_TABLE_H

#include <stdbool.h>
#include <stdint.h>

enum {
    KL_TRUTH_WORDS = 4,
    KL_TRUTH_MAX_TERMS = 31
};

/* Bit x is the value for the byte x. */
typedef struct {
    uint64_t words[KL_TRUTH_WORDS];
} kl_truth;

/* The XOR of the terms whose bits are set, and of the constant. */
typedef struct {
    uint32_t terms;
    bool constant;
} kl_truth_sum;

/* Bit number `bit` of each of 256 bytes. */
kl_truth kl_truth_of_bit(const uint8_t *bytes, uint32_t bit);
kl_truth kl_truth_and(kl_truth a, kl_truth b);
kl_truth kl_truth_xor(kl_truth a, kl_truth b);

/* False if no sum of the terms equals `target`. */
bool kl_truth_solve(const kl_truth *terms, uint32_t count, kl_truth target, kl_truth_sum *sum);

#endif
