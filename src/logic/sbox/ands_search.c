/* Finds circuits with few ANDs. Declared in ands.h. */
#include "logic/sbox/ands.h"

#include <stdlib.h>

#include "base/parallel.h"
#include "logic/xor/cover.h"

enum {
    ROWS_OF_ALL_BOXES = KL_SBOX_MAX_BOXES * KL_SBOX_MAX_ROWS,
};

static uint32_t scatter_bits(uint32_t value, uint32_t mask)
{
    uint32_t scattered = 0;
    for (; mask; mask &= mask - 1, value >>= 1) {
        scattered |= value & 1 ? mask & -mask : 0;
    }
    return scattered;
}

/* Turns a truth table of five variables into the coefficients of its monomials. */
static uint32_t normal_form(uint32_t table)
{
    static const uint32_t variable_clear[] = {0x55555555, 0x33333333, 0x0f0f0f0f, 0x00ff00ff,
                                              0x0000ffff};
    for (uint32_t variable = 0; variable < KL_COUNT(variable_clear); variable++) {
        table ^= (table & variable_clear[variable]) << (1U << variable);
    }
    return table;
}

/* The truth tables, over the inner bits, of one output bit's rows. */
static void find_rows(const kl_sbox_ands *circuit, const uint8_t *table, uint32_t bit,
                      uint32_t *rows)
{
    const uint32_t full = (1U << kl_sbox_ands_outer_bits(circuit)) - 1;
    for (uint32_t x = 0; x < 1U << circuit->input_bits; x++) {
        const uint32_t outer = x & full;
        const uint32_t inner = x >> kl_sbox_ands_outer_bits(circuit);
        const uint32_t entry =
            table[scatter_bits(inner, circuit->inner) | scatter_bits(outer, ~circuit->inner)];
        for (uint32_t m = outer; m <= full; m = (m + 1) | outer) {
            rows[m] ^= (entry >> bit & 1) << inner;
        }
    }
    /* For complementary monomials m and n, one AND gives m f_m + n f_n as (f_m + n)(f_n + m). The
     * surplus f_m f_n + m n is taken off the rows of the empty and of the full monomial. */
    for (uint32_t m = 1; 2 * m < full; m++) {
        rows[0] ^= rows[m] & rows[full - m];
        rows[full] = ~rows[full];
    }
}

static kl_sbox_ands construct(const kl_sbox_set *set, uint32_t inner, uint32_t terms, bool thorough,
                              kl_random *random)
{
    kl_sbox_ands circuit = {.boxes = set->count,
                            .input_bits = set->input_bits,
                            .output_bits = set->output_bits,
                            .inner = inner,
                            .terms = terms};
    const uint32_t columns = (1U << kl_sbox_ands_inner_bits(&circuit)) - 1;
    const uint32_t row_count = kl_sbox_ands_rows(&circuit);
    uint32_t matrix[ROWS_OF_ALL_BOXES];
    for (uint32_t box = 0; box < set->count; box++) {
        for (uint32_t bit = 0; bit < set->output_bits; bit++) {
            uint32_t tables[1 << KL_SBOX_MAX_OUTER_BITS] = {0};
            find_rows(&circuit, set->tables[box], bit, tables);
            for (uint32_t row = bit; row < row_count; row += set->output_bits) {
                const uint32_t coefficients = normal_form(tables[row / set->output_bits]);
                circuit.constants[box] |= (uint64_t)(coefficients & 1) << row;
                matrix[box * row_count + row] = coefficients >> 1 & ((1U << columns) - 1);
            }
        }
    }
    const kl_xor_cover_problem problem = {matrix, set->count * row_count, columns, terms, thorough};
    circuit.network = kl_xor_cover(&problem, random);
    return circuit;
}

/* Beyond five inner bits, the XORs cost more than any ANDs that are saved. */
static uint32_t most_inner_bits(const kl_sbox_set *set)
{
    return KL_MIN(set->input_bits, (uint32_t)KL_SBOX_MAX_INNER_BITS);
}

static uint32_t usual_terms(const kl_sbox_set *set, uint32_t inner_bits)
{
    return set->count > 1 && inner_bits == KL_SBOX_MAX_INNER_BITS ? KL_XOR_COVER_MAX_TERMS : 1;
}

static void keep_cheaper(kl_sbox_ands *best, kl_sbox_ands other)
{
    if (!best->boxes || kl_sbox_ands_price(&other).masked_ge < kl_sbox_ands_price(best).masked_ge) {
        kl_sbox_ands_free(best);
        *best = other;
    } else {
        kl_sbox_ands_free(&other);
    }
}

kl_sbox_ands kl_sbox_ands_quick(const kl_sbox_set *set)
{
    kl_random random = kl_random_start(0, 0);
    kl_sbox_ands best = {0};
    for (uint32_t bits = most_inner_bits(set);
         bits > 0 && bits + KL_SBOX_MAX_OUTER_BITS >= set->input_bits; bits--) {
        keep_cheaper(&best,
                     construct(set, (1U << bits) - 1, usual_terms(set, bits), false, &random));
    }
    return best;
}

typedef struct {
    const kl_sbox_set *set;
    uint32_t inner_bits;
    uint64_t seed;
    uint64_t first_trial;
    kl_sbox_ands *found;
} search;

static void run_trial(void *context, size_t index, uint32_t worker)
{
    (void)worker;
    const search *state = context;
    kl_random random = kl_random_start(state->seed, state->first_trial + index);
    uint32_t inner = 0;
    while ((uint32_t)__builtin_popcount(inner) < state->inner_bits) {
        inner |= 1U << kl_random_below(&random, state->set->input_bits);
    }
    state->found[index] =
        construct(state->set, inner, usual_terms(state->set, state->inner_bits), true, &random);
}

kl_sbox_ands kl_sbox_ands_search(const kl_sbox_set *set, uint64_t seed, uint64_t trials,
                                 uint32_t jobs)
{
    kl_sbox_ands best = kl_sbox_ands_quick(set);
    const size_t round = (size_t)jobs * 8;
    search state = {set, kl_sbox_ands_inner_bits(&best), seed, 0, kl_alloc(round, sizeof best)};
    for (; state.first_trial < trials; state.first_trial += round) {
        const size_t count = KL_MIN(round, trials - state.first_trial);
        kl_parallel_for(jobs, count, run_trial, &state);
        for (size_t i = 0; i < count; i++) {
            keep_cheaper(&best, state.found[i]);
        }
    }
    free(state.found);
    return best;
}
