/* S-box circuits with few ANDs, for masking. docs/optimise-sbox.md explains the construction.
 *
 * The input is split into inner bits a and outer bits b, and each output bit is written as the sum
 * over the monomials m of b of m * f_m(a). The f_m, called rows, are linear in the monomials of a,
 * and are all that differs between the boxes of a set. */
#ifndef KL_LOGIC_SBOX_ANDS_H
#define KL_LOGIC_SBOX_ANDS_H

#include "logic/sbox/sbox.h"
#include "logic/xor/network.h"

enum {
    KL_SBOX_MAX_INNER_BITS = 5,
    KL_SBOX_MAX_OUTER_BITS = 3,
    KL_SBOX_MAX_ROWS = KL_SBOX_MAX_BITS << KL_SBOX_MAX_OUTER_BITS,
};

typedef struct {
    uint32_t boxes;
    uint32_t input_bits;
    uint32_t output_bits;
    uint32_t inner;                        /* the mask of the inner bits of x */
    uint32_t terms;                        /* outputs of the network that sum to one row */
    uint64_t constants[KL_SBOX_MAX_BOXES]; /* by box, a bit for each row */
    /* Input i is monomial i + 1 of the inner bits. The outputs go by box, row and term, where row
     * m * output_bits + j belongs to outer monomial m and output bit j. */
    kl_xor_network network;
} kl_sbox_ands;

void kl_sbox_ands_free(kl_sbox_ands *circuit);

static inline uint32_t kl_sbox_ands_inner_bits(const kl_sbox_ands *circuit)
{
    return (uint32_t)__builtin_popcount(circuit->inner);
}

static inline uint32_t kl_sbox_ands_outer_bits(const kl_sbox_ands *circuit)
{
    return circuit->input_bits - kl_sbox_ands_inner_bits(circuit);
}

static inline uint32_t kl_sbox_ands_rows(const kl_sbox_ands *circuit)
{
    return circuit->output_bits << kl_sbox_ands_outer_bits(circuit);
}

/* A monomial of several of `bits` variables is the product of this monomial and the rest. */
uint32_t kl_sbox_first_factor(uint32_t monomial, uint32_t bits);

/* Runs the circuit on every input of every box. A difference is KL_CHECK_FAILED. */
bool kl_sbox_ands_check(const kl_sbox_ands *circuit, const kl_sbox_set *set, kl_error *error);

typedef struct {
    uint32_t ands;
    uint32_t and_depth;
    uint32_t xors;       /* for each share */
    uint32_t selections; /* signals gated by `select`, for each share */
    uint32_t waits;      /* bit-cycles of delay, if each AND takes a cycle and comes late */
    double masked_ge;    /* a model of the area with two shares */
} kl_sbox_ands_cost;

kl_sbox_ands_cost kl_sbox_ands_price(const kl_sbox_ands *circuit);

/* Deterministic, and done within a fraction of a second. */
kl_sbox_ands kl_sbox_ands_quick(const kl_sbox_set *set);
/* The cheapest of the quick circuit and `trials` others. `jobs` does not change the result. */
kl_sbox_ands kl_sbox_ands_search(const kl_sbox_set *set, uint64_t seed, uint64_t trials,
                                 uint32_t jobs);

/* The text format of docs/optimise-sbox.md. A failure leaves nothing to free. */
bool kl_sbox_ands_parse(const char *text, const char *name, kl_sbox_ands *circuit, kl_error *error);
void kl_sbox_ands_print(const kl_sbox_ands *circuit, const char *comment, kl_text *text);

/* A feed-forward module with the input `x`, then a one-hot `select` if there are several boxes, and
 * the output `y`. It holds the ANDs and the constants. Its submodules NAME_words, NAME_factors and
 * NAME_sum are linear over GF(2) in all inputs but `select`, so each share may have its own.
 *
 * Gadgets give new shares in every cycle, even of a value that stands still. A unit that `rests`
 * has a last input, `active`, and spares its linear layer those toggles while that is low. */
kl_module *kl_sbox_ands_module(kl_rtl *rtl, const char *name, const kl_sbox_ands *circuit,
                               bool rests);

#endif
