/* A sum of weighted bits in every lane, at about one full adder a term. Terms of one weight w wait
 * in a bin, and a counter turns 15 of them into one each of w, 2w, 4w and 8w. Nothing is planned
 * ahead, so a net that stands still costs nothing. */
#ifndef KL_SIM_TIMED_SUM_H
#define KL_SIM_TIMED_SUM_H

#include "sim/vector.h"

enum {
    /* A bin's weight is a factor of exactly this many bits, times a power of two, with a sign. */
    KL_FACTOR_BITS = 6,
    KL_LEAST_FACTOR = 1 << (KL_FACTOR_BITS - 1),
    KL_BIN_DEPTH = 15,
    KL_BIN_BYTES = (KL_BIN_DEPTH + 1) * sizeof(kl_vector),
    /* The bin of weight 0. */
    KL_NO_BIN = 0
};

/* Bins come in rows of one factor, in which the weight doubles from each to the next. */
typedef struct {
    uint32_t octaves; /* the length of a row */
    uint32_t signs;   /* 2 if any weight is negative */
} kl_bin_layout;

/* For terms whose magnitudes add up to `most` at most, in any lane. */
kl_bin_layout kl_bin_layout_for(double most, bool has_negative);
/* The bin whose weight is the nearest. */
uint16_t kl_bin_of(kl_bin_layout layout, double weight);
int64_t kl_bin_weight(kl_bin_layout layout, uint32_t bin);

typedef struct {
    kl_bin_layout layout;
    bool avx2;
    uint32_t *tops; /* for each bin, where its next term goes, in bytes from `terms` */
    char *terms;
} kl_sum;

kl_sum kl_sum_new(kl_bin_layout layout, bool avx2);
void kl_sum_free(kl_sum *sum);

/* Makes room in a full bin. */
void kl_sum_carry(const kl_sum *sum, uint32_t bin);

/* Stores the term, and keeps it if `kept`. That takes no branch. */
KL_KERNEL void kl_sum_offer(const kl_sum *sum, uint32_t bin, const kl_vector *term, bool kept)
{
    uint32_t top = sum->tops[bin];
    *(kl_vector *)(sum->terms + top) = *term;
    top += kept * (uint32_t)sizeof(kl_vector);
    sum->tops[bin] = top;
    if (__builtin_expect((top + sizeof(kl_vector)) % KL_BIN_BYTES == 0, false)) {
        kl_sum_carry(sum, bin);
    }
}

KL_KERNEL void kl_sum_add(const kl_sum *sum, uint32_t bin, const kl_vector *term)
{
    kl_sum_offer(sum, bin, term, true);
}

/* For terms that are often 0 in every lane. */
KL_KERNEL void kl_sum_add_if_any(const kl_sum *sum, uint32_t bin, const kl_vector *term, bool avx2)
{
    kl_sum_offer(sum, bin, term, kl_vector_any(term, avx2));
}

/* Adds each lane's total to `totals`, and starts afresh. */
void kl_sum_take(const kl_sum *sum, int64_t totals[KL_LANE_COUNT]);

#endif
