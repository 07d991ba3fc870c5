#include "assess/cpa/stored_scores.h"

#include <math.h>

static double *envelope_at(const kl_cpa_scores *scores, size_t model, size_t point)
{
    return scores->envelopes + model * scores->point_count + point;
}

void kl_cpa_store_scores(const kl_cpa_scores *scores, size_t checkpoint_count,
                         kl_index_range points, kl_shard_writer *shard)
{
    const size_t width = points.end - points.first;
    kl_shard_put_u64(shard, points.first);
    kl_shard_put_u64(shard, points.end);
    if (width == 0) {
        return;
    }
    for (size_t i = 0; i < checkpoint_count * scores->model_count * scores->byte_count; i++) {
        kl_shard_put(shard, scores->peaks[i].correlation, KL_BYTE_VALUES, sizeof(double));
        kl_shard_put(shard, scores->peaks[i].point, KL_BYTE_VALUES, sizeof(uint32_t));
    }
    for (size_t model = 0; model < scores->model_count; model++) {
        kl_shard_put(shard, envelope_at(scores, model, points.first), width, sizeof(double));
    }
    kl_shard_put(shard, scores->snr + points.first, width, sizeof(double));
    kl_shard_put(shard, scores->byte_snr, scores->byte_count, sizeof(double));
}

static bool get_finite(kl_shard_reader *shard, double *values, size_t count, kl_error *error)
{
    bool ok = kl_shard_get(shard, values, count, sizeof *values, error);
    for (size_t i = 0; ok && i < count; i++) {
        ok = isfinite(values[i]) || kl_shard_refuse(shard, "a score is not finite", error);
    }
    return ok;
}

/* Of equal peaks the earliest stays. */
static bool take_peaks(kl_cpa_peaks *peaks, kl_index_range points, kl_shard_reader *shard,
                       kl_error *error)
{
    kl_cpa_peaks found;
    if (!get_finite(shard, found.correlation, KL_BYTE_VALUES, error) ||
        !kl_shard_get(shard, found.point, KL_BYTE_VALUES, sizeof *found.point, error)) {
        return false;
    }
    for (size_t guess = 0; guess < KL_BYTE_VALUES; guess++) {
        if (fabs(found.correlation[guess]) <= fabs(peaks->correlation[guess])) {
            continue;
        }
        if (found.point[guess] < points.first || found.point[guess] >= points.end) {
            return kl_shard_refuse(shard, "a peak lies outside its points", error);
        }
        peaks->correlation[guess] = found.correlation[guess];
        peaks->point[guess] = found.point[guess];
    }
    return true;
}

bool kl_cpa_take_scores(kl_cpa_scores *scores, size_t checkpoint_count, kl_index_range points,
                        kl_shard_reader *shard, kl_error *error)
{
    const size_t width = points.end - points.first;
    bool ok = kl_shard_expect(shard, points.first, "its first point", error) &&
              kl_shard_expect(shard, points.end, "the end of its points", error);
    if (width == 0) {
        return ok;
    }
    for (size_t i = 0; ok && i < checkpoint_count * scores->model_count * scores->byte_count; i++) {
        ok = take_peaks(&scores->peaks[i], points, shard, error);
    }
    for (size_t model = 0; ok && model < scores->model_count; model++) {
        ok = get_finite(shard, envelope_at(scores, model, points.first), width, error);
    }
    double byte_snr[KL_MAX_BLOCK_BYTES];
    ok = ok && get_finite(shard, scores->snr + points.first, width, error) &&
         get_finite(shard, byte_snr, scores->byte_count, error);
    for (size_t byte = 0; ok && byte < scores->byte_count; byte++) {
        scores->byte_snr[byte] = KL_MAX(scores->byte_snr[byte], byte_snr[byte]);
    }
    return ok;
}
