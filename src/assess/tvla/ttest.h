/* The t-test over a stream of traces, in one pass and constant memory. */
#ifndef KL_ASSESS_TVLA_TTEST_H
#define KL_ASSESS_TVLA_TTEST_H

#include "assess/tvla/curve.h"
#include "base/memory.h"

enum {
    KL_MAX_CHANNELS = 4
};

typedef struct {
    uint32_t order;
    bool bivariate; /* the second order, on pairs of samples too */
    size_t window;  /* how far apart those may be; 0 for any distance */
    uint32_t threads;
    bool portable;
    uint32_t channels; /* so many kinds of sample alternate in a trace; 0 means 1 */
} kl_ttest_settings;

typedef struct {
    uint64_t traces;
    double max_t;
    double threshold;
    double channel_max_t[KL_MAX_CHANNELS];
} kl_checkpoint;

typedef struct {
    size_t sample_count;
    kl_moments groups[KL_GROUP_COUNT];
    kl_t_curve tested;               /* which the verdict rests on */
    kl_t_curve orders[KL_MAX_ORDER]; /* univariate, as far as the moments reach */
    uint32_t order_count;
    /* The earlier and the later traces. `t` is NULL where a half lacks one of the groups. */
    kl_t_curve halves[2];
    KL_LIST(kl_checkpoint) growth;
} kl_ttest_result;

typedef struct kl_ttest kl_ttest;

/* `trace_count` is exactly how many will come. Too many pairs for memory are bad input. */
kl_ttest *kl_ttest_new(const kl_ttest_settings *settings, size_t sample_count, uint64_t trace_count,
                       kl_error *error);
void kl_ttest_free(kl_ttest *test);

/* The chunk has groups. The result does not depend on where chunks are cut. */
void kl_ttest_add(kl_ttest *test, const kl_trace_chunk *chunk);

uint64_t kl_ttest_seen(const kl_ttest *test);

/* A test in parts, by the segments of segments.h. One part starts at a segment's first trace, and
 * hands each finished segment to `sink`. Another test then takes them all, in order. */
typedef void kl_segment_sink(void *context, const kl_moments groups[KL_GROUP_COUNT]);
void kl_ttest_divert(kl_ttest *test, uint64_t first_trace, kl_segment_sink *sink, void *context);
/* Fills the cleared `groups` with the next segment, which has so many traces. */
typedef bool kl_segment_loader(void *context, uint64_t traces, kl_moments groups[KL_GROUP_COUNT],
                               kl_error *error);
bool kl_ttest_add_segment(kl_ttest *test, kl_segment_loader *load, void *context, kl_error *error);

/* After the last trace. The result belongs to the test. A group of fewer than two traces, and
 * samples whose powers overflow, are bad input. */
const kl_ttest_result *kl_ttest_finish(kl_ttest *test, kl_error *error);

/* How many samples vary in neither group. */
size_t kl_constant_samples(const kl_ttest_result *result);

#endif
