/* What is correlated: each sample, or at second order the centred product of each pair. */
#ifndef KL_ASSESS_CPA_POINTS_H
#define KL_ASSESS_CPA_POINTS_H

#include "assess/cpa/transform.h"
#include "traces/source.h"

typedef struct {
    uint32_t first;
    uint32_t second; /* the same at first order, and for a square */
} kl_sample_pair;

typedef struct {
    uint32_t order;
    size_t window; /* the greatest distance within a pair */
    size_t count;
    kl_sample_pair *pairs; /* of each point, rising */
    double *means;         /* of each sample, at second order */
} kl_cpa_points;

/* How many points traces of this length give. Too many are bad input. */
bool kl_cpa_count_points(size_t length, uint32_t order, size_t window, size_t *count,
                         kl_error *error);

/* A `window` of SIZE_MAX takes the widest that is affordable. The second order reads the whole set
 * for its means. Free the points also after a failure. */
bool kl_cpa_points_init(kl_cpa_points *points, kl_trace_source *source, uint32_t order,
                        size_t window, kl_error *error);
void kl_cpa_points_free(kl_cpa_points *points);

/* The samples that a range of points needs. */
kl_index_range kl_cpa_points_samples(const kl_cpa_points *points, kl_index_range range);

/* Fills a row for each trace with up to KL_CPA_TILE points, and zeros after them. The chunk starts
 * at sample `first_sample`. */
void kl_cpa_points_load(const kl_cpa_points *points, kl_index_range range,
                        const kl_trace_chunk *chunk, size_t first_sample, kl_cpa_row *rows);

#endif
