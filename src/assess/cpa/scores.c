#include "assess/cpa/scores.h"

#include <math.h>
#include <stdlib.h>

void kl_cpa_scores_init(kl_cpa_scores *scores, size_t checkpoint_count, size_t model_count,
                        size_t byte_count, size_t point_count)
{
    *scores = (kl_cpa_scores){
        .model_count = model_count,
        .byte_count = byte_count,
        .point_count = point_count,
        .peaks = kl_alloc(checkpoint_count * model_count * byte_count, sizeof *scores->peaks),
        .envelopes = kl_alloc(model_count * point_count, sizeof *scores->envelopes),
        .snr = kl_alloc(point_count, sizeof *scores->snr),
    };
}

kl_cpa_scores kl_cpa_scores_copy(const kl_cpa_scores *scores, size_t checkpoint_count)
{
    kl_cpa_scores copy = *scores;
    copy.peaks = kl_duplicate(scores->peaks, checkpoint_count * copy.model_count * copy.byte_count,
                              sizeof *copy.peaks);
    copy.envelopes = kl_duplicate(scores->envelopes, copy.model_count * copy.point_count,
                                  sizeof *copy.envelopes);
    copy.snr = kl_duplicate(scores->snr, copy.point_count, sizeof *copy.snr);
    return copy;
}

void kl_cpa_scores_free(kl_cpa_scores *scores)
{
    free(scores->peaks);
    free(scores->envelopes);
    free(scores->snr);
    *scores = (kl_cpa_scores){0};
}

kl_cpa_peaks *kl_cpa_peaks_at(const kl_cpa_scores *scores, size_t checkpoint, size_t model,
                              size_t byte)
{
    return &scores->peaks[(checkpoint * scores->model_count + model) * scores->byte_count + byte];
}

uint8_t kl_cpa_best_guess(const kl_cpa_peaks *peaks, size_t except)
{
    size_t best = except == 0;
    for (size_t guess = best; guess < KL_BYTE_VALUES; guess++) {
        if (guess != except && fabs(peaks->correlation[guess]) > fabs(peaks->correlation[best])) {
            best = guess;
        }
    }
    return (uint8_t)best;
}

uint32_t kl_cpa_rank(const kl_cpa_peaks *peaks, uint8_t guess)
{
    uint32_t rank = 0;
    for (size_t other = 0; other < KL_BYTE_VALUES; other++) {
        rank += fabs(peaks->correlation[other]) >= fabs(peaks->correlation[guess]);
    }
    return rank;
}

double kl_cpa_snr(double between, double spread, double classes, double traces)
{
    /* Any less within the classes is rounding: the traces have no noise. */
    const double within = fmax(spread - between, spread * 1e-12);
    return spread > 0 ? (between / within * (traces - classes) - (classes - 1)) / traces : 0;
}
