#include "assess/tvla/curve.h"

#include <math.h>
#include <stdlib.h>

#include "assess/tvla/threshold.h"
#include "base/memory.h"

uint64_t kl_smaller_count(const kl_moments groups[KL_GROUP_COUNT])
{
    return KL_MIN(groups[0].count, groups[1].count);
}

/* A NaN wins and stays, so that it cannot pass for a small value. */
static bool is_worse(double t, double worst)
{
    return isnan(t) || fabs(t) > fabs(worst);
}

kl_t_curve kl_curve_of(const kl_moments groups[KL_GROUP_COUNT], uint32_t order, size_t window)
{
    kl_t_curve curve = {0};
    if (kl_smaller_count(groups) < 2) {
        return curve;
    }
    const size_t samples = groups->shape.sample_count;
    curve.t = kl_alloc(samples, sizeof *curve.t);
    curve.partners = kl_alloc(samples, sizeof *curve.partners);
    for (size_t sample = 0; sample < samples; sample++) {
        const size_t reach = KL_MIN(window, samples - 1 - sample);
        curve.t[sample] = kl_welch_t(groups, order, sample);
        curve.partners[sample] = sample;
        for (size_t distance = 1; distance <= reach; distance++) {
            const double t = kl_welch_t_of_pair(groups, sample, distance);
            if (is_worse(t, curve.t[sample])) {
                curve.t[sample] = t;
                curve.partners[sample] = sample + distance;
            }
        }
        curve.tests += 1 + reach;
        curve.peak = is_worse(curve.t[sample], curve.t[curve.peak]) ? sample : curve.peak;
    }
    curve.max_t = fabs(curve.t[curve.peak]);
    curve.threshold = kl_t_threshold(curve.tests, kl_smaller_count(groups));
    return curve;
}

void kl_curve_free(kl_t_curve *curve)
{
    free(curve->t);
    free(curve->partners);
}

static bool is_taken(const size_t *samples, size_t count, size_t sample, size_t stretch)
{
    for (size_t i = 0; i < count; i++) {
        if (samples[i] / stretch == sample / stretch) {
            return true;
        }
    }
    return false;
}

size_t kl_worst_samples(const kl_t_curve *curve, size_t sample_count, size_t stretch,
                        size_t *samples, size_t most)
{
    for (size_t count = 0; count < most; count++) {
        double worst = curve->threshold;
        for (size_t sample = 0; sample < sample_count; sample++) {
            if (fabs(curve->t[sample]) > worst && !is_taken(samples, count, sample, stretch)) {
                worst = fabs(curve->t[sample]);
                samples[count] = sample;
            }
        }
        if (worst == curve->threshold) {
            return count;
        }
    }
    return most;
}
