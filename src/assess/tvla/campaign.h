/* Simulates the traces of an experiment on many threads, and hands them on in order. */
#ifndef KL_ASSESS_TVLA_CAMPAIGN_H
#define KL_ASSESS_TVLA_CAMPAIGN_H

#include "assess/tvla/experiment.h"
#include "assess/tvla/latency.h"
#include "traces/drain.h"

kl_trace_layout kl_experiment_layout(const kl_experiment *experiment);

/* The intake has at least one trace. */
bool kl_simulate_traces(const kl_experiment *experiment, const kl_trace_intake *intake,
                        kl_error *error);
/* The same for all traces. */
bool kl_run_experiment(const kl_experiment *experiment, kl_trace_sink *sink, void *context,
                       kl_latencies *latencies, kl_error *error);

/* Dumps the run behind one of the traces, and gives its group. */
bool kl_dump_trace(const kl_experiment *experiment, uint64_t trace, const char *path,
                   uint32_t *group, kl_error *error);

#endif
