/* What a scan of the traces finds: the peak correlation of every guess. */
#ifndef KL_ASSESS_CPA_SCORES_H
#define KL_ASSESS_CPA_SCORES_H

#include "assess/cpa/cipher.h"

/* Of one key byte, under one model. */
typedef struct {
    double correlation[KL_BYTE_VALUES]; /* of greatest magnitude over all points */
    uint32_t point[KL_BYTE_VALUES];
} kl_cpa_peaks;

typedef struct {
    size_t model_count;
    size_t byte_count;
    size_t point_count;
    kl_cpa_peaks *peaks; /* by checkpoint, model and byte */
    /* With all traces: */
    double *envelopes; /* by model and point, the greatest |r| of any byte and guess */
    double *snr;       /* by point, the greatest of any byte */
    double byte_snr[KL_MAX_BLOCK_BYTES];
} kl_cpa_scores;

void kl_cpa_scores_init(kl_cpa_scores *scores, size_t checkpoint_count, size_t model_count,
                        size_t byte_count, size_t point_count);
kl_cpa_scores kl_cpa_scores_copy(const kl_cpa_scores *scores, size_t checkpoint_count);
void kl_cpa_scores_free(kl_cpa_scores *scores);
kl_cpa_peaks *kl_cpa_peaks_at(const kl_cpa_scores *scores, size_t checkpoint, size_t model,
                              size_t byte);

/* The guess of greatest |r|, leaving out `except`, which may be KL_BYTE_VALUES for none. */
uint8_t kl_cpa_best_guess(const kl_cpa_peaks *peaks, size_t except);
/* From 1. A tie counts against the guess. */
uint32_t kl_cpa_rank(const kl_cpa_peaks *peaks, uint8_t guess);

/* The variance between classes over that within them, less what chance adds. `between` and `spread`
 * are the squared deviations of the class means, and of the traces, summed over the traces. */
double kl_cpa_snr(double between, double spread, double classes, double traces);

#endif
