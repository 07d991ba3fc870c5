#include "assess/tvla/campaign.h"

#include <stdlib.h>

#include "assess/tvla/ttest.h"
#include "base/parallel.h"
#include "drive/planes.h"

typedef struct {
    kl_test_batch batch;
    const kl_simulated_traces *traces; /* NULL after a failure */
    kl_error error;
} worker_state;

typedef struct {
    const kl_experiment *experiment;
    const kl_trace_intake *intake;
    uint64_t first_batch;
    worker_state *workers;
    kl_error *error;
} campaign;

static kl_trace_field input_field(const kl_experiment *experiment)
{
    return experiment->decrypt ? KL_TRACE_CIPHERTEXT : KL_TRACE_PLAINTEXT;
}

static kl_trace_field output_field(const kl_experiment *experiment)
{
    return experiment->decrypt ? KL_TRACE_PLAINTEXT : KL_TRACE_CIPHERTEXT;
}

kl_trace_layout kl_experiment_layout(const kl_experiment *experiment)
{
    const kl_run_shape *shape = kl_runner_shape(kl_tracer_runner(experiment->tracer));
    kl_trace_layout layout = {
        .type = KL_SAMPLE_FLOAT32,
        .sample_count = kl_tracer_span(experiment->tracer)->sample_count,
    };
    layout.field_sizes[input_field(experiment)] = kl_value_bytes(shape->data_bits);
    layout.field_sizes[output_field(experiment)] =
        kl_tracer_settings(experiment->tracer)->partial ? 0 : kl_value_bytes(shape->output_bits);
    layout.field_sizes[KL_TRACE_KEY] = kl_value_bytes(shape->key_bits);
    layout.field_sizes[KL_TRACE_GROUP] = 1;
    return layout;
}

static void simulate(void *context, size_t index, uint32_t worker)
{
    const campaign *run = context;
    worker_state *state = &run->workers[worker];
    state->batch.experiment = run->experiment;
    const uint64_t batch = run->first_batch + index;
    kl_plan_test_batch(&state->batch, batch, kl_test_batch_size(run->experiment, batch));
    state->traces = kl_record_traces(state->batch.recorder, &state->batch.plan, &state->error);
}

/* A batch at either end may have traces that are another shard's. */
static kl_work_range wanted_lanes(const campaign *run, uint64_t batch)
{
    const kl_work_range traces = run->intake->traces;
    const uint64_t start = batch * KL_LANE_COUNT;
    return (kl_work_range){KL_MAX(traces.first, start) - start,
                           KL_MIN(traces.end - start, KL_LANE_COUNT)};
}

static void note_latencies(const campaign *run, const worker_state *state, kl_work_range lanes)
{
    kl_latencies *latencies = run->intake->latencies;
    const int32_t last_cycle = kl_tracer_span(run->experiment->tracer)->last_cycle;
    double ends[KL_LANE_COUNT];
    for (uint64_t lane = lanes.first; lane < lanes.end; lane++) {
        const int32_t end = state->traces->ends[lane];
        latencies->overruns += end > last_cycle;
        ends[lane] = end;
    }
    kl_latencies_add(latencies, run->intake->latency_test, ends + lanes.first,
                     state->batch.groups + lanes.first, lanes.end - lanes.first);
}

static bool hand_on(void *context, size_t index, uint32_t worker)
{
    const campaign *run = context;
    const worker_state *state = &run->workers[worker];
    if (!state->traces) {
        *run->error = state->error;
        return false;
    }
    const kl_work_range lanes = wanted_lanes(run, run->first_batch + index);
    note_latencies(run, state, lanes);
    kl_trace_chunk chunk = {
        .layout = kl_experiment_layout(run->experiment),
        .count = state->batch.count,
        .samples = state->traces->samples,
        .fields = {[KL_TRACE_KEY] = state->traces->keys, [KL_TRACE_GROUP] = state->batch.groups},
    };
    chunk.fields[input_field(run->experiment)] = state->traces->inputs;
    chunk.fields[output_field(run->experiment)] = state->traces->outputs;
    for (kl_trace_field field = 0; field < KL_TRACE_FIELD_COUNT; field++) {
        chunk.fields[field] = chunk.layout.field_sizes[field] > 0 ? chunk.fields[field] : NULL;
    }
    chunk = kl_chunk_part(&chunk, lanes.first, lanes.end - lanes.first);
    return run->intake->sink(run->intake->context, &chunk, run->error);
}

bool kl_simulate_traces(const kl_experiment *experiment, const kl_trace_intake *intake,
                        kl_error *error)
{
    campaign run = {
        .experiment = experiment,
        .intake = intake,
        .first_batch = intake->traces.first / KL_LANE_COUNT,
        .workers = kl_alloc(experiment->threads, sizeof *run.workers),
        .error = error,
    };
    const size_t batches = (intake->traces.end - 1) / KL_LANE_COUNT + 1 - run.first_batch;
    const bool ok = kl_parallel_in_order(experiment->threads, batches, simulate, hand_on, &run);
    for (uint32_t worker = 0; worker < experiment->threads; worker++) {
        kl_test_batch_free(&run.workers[worker].batch);
    }
    free(run.workers);
    return ok;
}

bool kl_run_experiment(const kl_experiment *experiment, kl_trace_sink *sink, void *context,
                       kl_latencies *latencies, kl_error *error)
{
    kl_ttest *latency_test = kl_latencies_begin(latencies, experiment->trace_count);
    const kl_trace_intake all = {
        {0, experiment->trace_count}, sink, context, latencies, latency_test};
    const bool ok = kl_simulate_traces(experiment, &all, error) &&
                    kl_latencies_finish(latencies, latency_test, error);
    kl_ttest_free(latency_test);
    return ok;
}

bool kl_dump_trace(const kl_experiment *experiment, uint64_t trace, const char *path,
                   uint32_t *group, kl_error *error)
{
    const uint64_t index = trace / KL_LANE_COUNT;
    const uint32_t lane = trace % KL_LANE_COUNT;
    kl_test_batch batch = {.experiment = experiment};
    kl_plan_test_batch(&batch, index, kl_test_batch_size(experiment, index));
    *group = batch.groups[lane];
    const bool ok = kl_record_vcd(batch.recorder, &batch.plan, lane, path, error);
    kl_test_batch_free(&batch);
    return ok;
}
