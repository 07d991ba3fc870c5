/* Simulated traces of random blocks, for an attack or for its profile. */
#ifndef KL_ASSESS_CPA_SIMULATE_H
#define KL_ASSESS_CPA_SIMULATE_H

#include "assess/cpa/profile.h"
#include "drive/tracer.h"
#include "shard/place.h"
#include "traces/drain.h"

typedef struct {
    const kl_tracer *tracer; /* of a design with an algorithm */
    const uint8_t *key;      /* NULL gives each trace a random one */
    /* The block before each trace is zero, not random, so that registers start from a constant. */
    bool follows_zero_block;
    uint64_t count;
    uint64_t seed;
    uint32_t jobs;
} kl_cpa_simulation;

kl_trace_layout kl_cpa_simulated_layout(const kl_cpa_simulation *simulation);

/* Hands on some of the traces in order, from a multiple of KL_LANE_COUNT on. */
bool kl_cpa_simulate_range(const kl_cpa_simulation *simulation, kl_work_range traces,
                           kl_trace_sink *sink, void *context, kl_error *error);

/* `path` is as for kl_cpa_record(). */
kl_trace_source *kl_cpa_simulate(const kl_cpa_simulation *simulation, const char *path,
                                 kl_error *error);

bool kl_cpa_simulate_profile(const kl_cpa_simulation *simulation, kl_cpa_profile *profile,
                             kl_error *error);

#endif
