#include "logic/sbox/truth_table.h"

kl_truth kl_truth_of_bit(const uint8_t *bytes, uint32_t bit)
{
    kl_truth table = {{0}};
    for (uint32_t x = 0; x < 64 * KL_TRUTH_WORDS; x++) {
        table.words[x / 64] |= (uint64_t)(bytes[x] >> bit & 1) << (x % 64);
    }
    return table;
}

kl_truth kl_truth_and(kl_truth a, kl_truth b)
{
    for (uint32_t i = 0; i < KL_TRUTH_WORDS; i++) {
        a.words[i] &= b.words[i];
    }
    return a;
}

kl_truth kl_truth_xor(kl_truth a, kl_truth b)
{
    for (uint32_t i = 0; i < KL_TRUTH_WORDS; i++) {
        a.words[i] ^= b.words[i];
    }
    return a;
}

typedef struct {
    kl_truth value;
    kl_truth_sum sum;
} row;

/* Only the first byte for which the function is 1, or nothing. */
static kl_truth pivot_of(kl_truth table)
{
    kl_truth pivot = {{0}};
    for (uint32_t i = 0; i < KL_TRUTH_WORDS; i++) {
        if (table.words[i] != 0) {
            pivot.words[i] = table.words[i] & -table.words[i];
            break;
        }
    }
    return pivot;
}

static bool is_zero(kl_truth table)
{
    return (table.words[0] | table.words[1] | table.words[2] | table.words[3]) == 0;
}

static row reduced(row given, const row *basis, uint32_t count)
{
    for (uint32_t i = 0; i < count; i++) {
        if (!is_zero(kl_truth_and(given.value, pivot_of(basis[i].value)))) {
            given.value = kl_truth_xor(given.value, basis[i].value);
            given.sum.terms ^= basis[i].sum.terms;
            given.sum.constant ^= basis[i].sum.constant;
        }
    }
    return given;
}

bool kl_truth_solve(const kl_truth *terms, uint32_t count, kl_truth target, kl_truth_sum *sum)
{
    row basis[1 + KL_TRUTH_MAX_TERMS] = {
        {{{UINT64_MAX, UINT64_MAX, UINT64_MAX, UINT64_MAX}}, {.constant = true}},
    };
    for (uint32_t i = 0; i < count; i++) {
        basis[1 + i] = reduced((row){terms[i], {.terms = 1U << i}}, basis, 1 + i);
    }
    const row rest = reduced((row){.value = target}, basis, 1 + count);
    *sum = rest.sum;
    return is_zero(rest.value);
}
