/* Correlates a set of traces with several models of one round. Memory does not depend on the number
 * of traces. Points whose sums do not fit at once are taken in slices, with a pass for each. */
#ifndef KL_ASSESS_CPA_SCAN_H
#define KL_ASSESS_CPA_SCAN_H

#include "assess/cpa/leakage.h"
#include "assess/cpa/points.h"
#include "assess/cpa/scores.h"

typedef struct {
    kl_trace_source *source;
    const kl_cpa_points *points;
    const kl_cpa_round *round;
    const kl_cpa_model_list *models;
    const uint64_t *checkpoints; /* rising numbers of traces at which to take scores */
    size_t checkpoint_count;
    uint32_t jobs;
} kl_cpa_scan_plan;

/* Fails when the traces' keys differ. Free the scores also after a failure. */
bool kl_cpa_scan(const kl_cpa_scan_plan *plan, kl_cpa_scores *scores, kl_error *error);
/* The same on some points, from a multiple of KL_CPA_TILE on. Each gets the bits that it would get
 * among all. */
bool kl_cpa_scan_points(const kl_cpa_scan_plan *plan, kl_index_range points, kl_cpa_scores *scores,
                        kl_error *error);

#endif
