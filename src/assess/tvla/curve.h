/* The t of every sample, from the moments of two groups. */
#ifndef KL_ASSESS_TVLA_CURVE_H
#define KL_ASSESS_TVLA_CURVE_H

#include "assess/tvla/welch.h"

/* A t for each sample. In a bivariate test, that of its strongest pair with a later one. */
typedef struct {
    double *t;
    size_t *partners; /* the other sample of that pair, or else the sample itself */
    size_t peak;      /* the first sample with the largest |t| */
    double max_t;     /* absolute, and possibly infinite */
    double threshold;
    uint64_t tests;
} kl_t_curve;

uint64_t kl_smaller_count(const kl_moments groups[KL_GROUP_COUNT]);

/* Pairs up to `window` apart count too. Empty when a group has too few traces. */
kl_t_curve kl_curve_of(const kl_moments groups[KL_GROUP_COUNT], uint32_t order, size_t window);
void kl_curve_free(kl_t_curve *curve);

static inline bool kl_curve_leaks(const kl_t_curve *curve)
{
    return curve->max_t > curve->threshold;
}

/* Finds up to `most` samples beyond the threshold, the worst first. Of each `stretch` of samples,
 * such as a cycle, it takes only one. Returns how many there are. */
size_t kl_worst_samples(const kl_t_curve *curve, size_t sample_count, size_t stretch,
                        size_t *samples, size_t most);

#endif
