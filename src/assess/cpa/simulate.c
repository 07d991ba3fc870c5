#include "assess/cpa/simulate.h"

#include <stdlib.h>

#include "assess/cpa/recording.h"
#include "base/parallel.h"
#include "base/progress.h"
#include "drive/planes.h"
#include "traces/writer.h"

typedef struct {
    kl_recorder *recorder;
    const kl_simulated_traces *traces;
    kl_error error;
} worker;

typedef struct {
    const kl_cpa_simulation *simulation;
    kl_work_range traces;
    kl_trace_sink *sink;
    void *context;
    worker *workers;
    kl_progress_line progress;
    kl_error *error;
} recording;

static const kl_design *design_of(const kl_cpa_simulation *simulation)
{
    return kl_runner_settings(kl_tracer_runner(simulation->tracer))->design;
}

kl_trace_layout kl_cpa_simulated_layout(const kl_cpa_simulation *simulation)
{
    const kl_model *algorithm = design_of(simulation)->model;
    return (kl_trace_layout){
        .type = KL_SAMPLE_FLOAT32,
        .sample_count = kl_tracer_span(simulation->tracer)->sample_count,
        .field_sizes = {algorithm->block_bytes, algorithm->block_bytes, algorithm->key_bytes},
    };
}

static void record_batch(void *context, size_t index, uint32_t worker_index)
{
    static const kl_lanes zero_block[8 * KL_MAX_BLOCK_BYTES];
    const recording *self = context;
    const kl_cpa_simulation *simulation = self->simulation;
    const kl_design *design = design_of(simulation);
    kl_lanes key[8 * KL_MAX_KEY_BYTES];
    const uint64_t batch = self->traces.first / KL_LANE_COUNT + index;
    kl_random random = kl_random_start(simulation->seed, batch);
    kl_planes_randomise(&random, 8 * design->model->key_bytes, key);
    if (simulation->key) {
        const kl_lanes all = kl_lanes_all(true);
        kl_planes_fix(design, simulation->key, 8 * design->model->key_bytes, &all, key);
    }
    const kl_run_plan plan = {
        .seed = simulation->seed,
        .index = batch,
        .values = {.key = key},
        .earlier = {.key = key, .data = simulation->follows_zero_block ? zero_block : NULL},
        .rehearse = true,
    };
    worker *own = &self->workers[worker_index];
    if (!own->recorder) {
        own->recorder = kl_recorder_new(simulation->tracer);
    }
    own->traces = kl_record_traces(own->recorder, &plan, &own->error);
}

static bool deliver_batch(void *context, size_t index, uint32_t worker_index)
{
    recording *self = context;
    const worker *own = &self->workers[worker_index];
    if (!own->traces) {
        *self->error = own->error;
        return false;
    }
    const uint64_t done = (uint64_t)index * KL_LANE_COUNT;
    const bool decrypts = design_of(self->simulation)->decrypts;
    const kl_trace_chunk chunk = {
        .layout = kl_cpa_simulated_layout(self->simulation),
        .count = (size_t)KL_MIN(self->traces.end - self->traces.first - done, KL_LANE_COUNT),
        .samples = own->traces->samples,
        .fields = {decrypts ? own->traces->outputs : own->traces->inputs,
                   decrypts ? own->traces->inputs : own->traces->outputs, own->traces->keys},
    };
    kl_progress_line_show(&self->progress, done);
    return self->sink(self->context, &chunk, self->error);
}

bool kl_cpa_simulate_range(const kl_cpa_simulation *simulation, kl_work_range traces,
                           kl_trace_sink *sink, void *context, kl_error *error)
{
    const uint64_t count = traces.end - traces.first;
    recording self = {
        .simulation = simulation,
        .traces = traces,
        .sink = sink,
        .context = context,
        .workers = kl_alloc(simulation->jobs, sizeof *self.workers),
        .progress =
            kl_progress_line_begin(simulation->key ? "traces simulated" : "traces profiled", count),
        .error = error,
    };
    const size_t batches = (size_t)((count + KL_LANE_COUNT - 1) / KL_LANE_COUNT);
    const bool ok =
        kl_parallel_in_order(simulation->jobs, batches, record_batch, deliver_batch, &self);
    kl_progress_line_end(&self.progress);
    for (uint32_t i = 0; i < simulation->jobs; i++) {
        kl_recorder_free(self.workers[i].recorder);
    }
    free(self.workers);
    return ok;
}

static bool write_chunk(void *writer, const kl_trace_chunk *chunk, kl_error *error)
{
    return kl_trace_writer_add(writer, chunk, error);
}

static bool write_all(void *context, kl_trace_writer *writer, kl_error *error)
{
    const kl_cpa_simulation *simulation = context;
    return kl_cpa_simulate_range(simulation, (kl_work_range){0, simulation->count}, write_chunk,
                                 writer, error);
}

kl_trace_source *kl_cpa_simulate(const kl_cpa_simulation *simulation, const char *path,
                                 kl_error *error)
{
    const kl_trace_layout layout = kl_cpa_simulated_layout(simulation);
    kl_cpa_simulation context = *simulation;
    return kl_cpa_record(&layout, write_all, &context, path, error);
}

static bool learn_chunk(void *profile, const kl_trace_chunk *chunk,
                        kl_error *error __attribute__((unused)))
{
    kl_cpa_profile_learn(profile, chunk);
    return true;
}

bool kl_cpa_simulate_profile(const kl_cpa_simulation *simulation, kl_cpa_profile *profile,
                             kl_error *error)
{
    const bool ok = kl_cpa_simulate_range(simulation, (kl_work_range){0, simulation->count},
                                          learn_chunk, profile, error);
    if (ok) {
        kl_cpa_profile_finish(profile);
    }
    return ok;
}
