/* Whether the time that an operation takes differs between the groups. */
#ifndef KL_ASSESS_TVLA_LATENCY_H
#define KL_ASSESS_TVLA_LATENCY_H

#include "assess/tvla/ttest.h"
#include "shard/place.h"
#include "traces/drain.h"

/* In which cycles the blocks finished. */
typedef struct {
    int32_t fewest;
    int32_t most;
    uint64_t overruns; /* how many did so after the end of their trace */
    double t;          /* of the latency itself, between the groups */
} kl_latencies;

/* Returns the test that the next two take, for kl_ttest_free(). */
kl_ttest *kl_latencies_begin(kl_latencies *latencies, uint64_t trace_count);
void kl_latencies_add(kl_latencies *latencies, kl_ttest *test, const double *cycles,
                      const uint8_t *groups, size_t count);
bool kl_latencies_finish(kl_latencies *latencies, kl_ttest *test, kl_error *error);

/* Some of an experiment's traces, and where they and their latencies go. */
typedef struct {
    kl_work_range traces;
    kl_trace_sink *sink;
    void *context;
    kl_latencies *latencies; /* this and the next are NULL for measured traces */
    kl_ttest *latency_test;
} kl_trace_intake;

#endif
