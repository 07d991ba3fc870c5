/* The two groups of a t-test on firmware. Calls share nothing, so the groups simply alternate. */
#ifndef KL_ASSESS_FIRMWARE_EXPERIMENT_H
#define KL_ASSESS_FIRMWARE_EXPERIMENT_H

#include "assess/tvla/campaign.h"
#include "drive/firmware/tracer.h"

typedef struct {
    const kl_firmware_tracer *tracer;
    kl_group_test test;
    const uint8_t *key; /* the fixed values */
    const uint8_t *data;
    uint64_t seed;
    uint64_t trace_count;
    uint32_t threads;
} kl_firmware_experiment;

/* A test that the firmware lacks the buffers for is bad input. */
bool kl_check_firmware_test(const kl_target *target, kl_group_test test, kl_error *error);

static inline uint8_t kl_group_of_trace(uint64_t trace)
{
    return trace % KL_GROUP_COUNT;
}

/* Loads one place of the batch with the call behind this trace. */
void kl_load_trace(const kl_firmware_experiment *experiment, kl_call_batch *batch, size_t call,
                   uint64_t trace);

kl_trace_layout kl_firmware_experiment_layout(const kl_firmware_experiment *experiment);

/* Hands the traces on in order. Latencies are in cycles. */
bool kl_simulate_firmware_traces(const kl_firmware_experiment *experiment,
                                 const kl_trace_intake *intake, kl_error *error);
/* The same for all traces. */
bool kl_run_firmware_experiment(const kl_firmware_experiment *experiment, kl_trace_sink *sink,
                                void *context, kl_latencies *latencies, kl_error *error);

#endif
