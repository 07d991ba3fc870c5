#include "assess/cpa/stored_traces.h"

#include <math.h>
#include <stdlib.h>

static bool store_chunk(void *shard, const kl_trace_chunk *chunk,
                        kl_error *error __attribute__((unused)))
{
    const size_t *sizes = chunk->layout.field_sizes;
    for (size_t i = 0; i < chunk->count; i++) {
        const kl_trace_chunk trace = kl_chunk_part(chunk, i, 1);
        kl_shard_put(shard, trace.samples, trace.layout.sample_count, sizeof(float));
        kl_shard_put(shard, trace.fields[KL_TRACE_PLAINTEXT], sizes[KL_TRACE_PLAINTEXT], 1);
        kl_shard_put(shard, trace.fields[KL_TRACE_CIPHERTEXT], sizes[KL_TRACE_CIPHERTEXT], 1);
    }
    return true;
}

bool kl_cpa_store_traces(const kl_cpa_simulation *simulation, kl_shard_place place,
                         kl_shard_writer *shard, kl_error *error)
{
    const kl_work_range traces = kl_shard_range(place, simulation->count, KL_LANE_COUNT);
    kl_shard_put_u64(shard, traces.first);
    kl_shard_put_u64(shard, traces.end);
    return kl_cpa_simulate_range(simulation, traces, store_chunk, shard, error);
}

static bool get_samples(kl_shard_reader *shard, float *samples, size_t count, kl_error *error)
{
    bool ok = kl_shard_get(shard, samples, count, sizeof *samples, error);
    for (size_t i = 0; ok && i < count; i++) {
        ok = isfinite(samples[i]) || kl_shard_refuse(shard, "a sample is not finite", error);
    }
    return ok;
}

bool kl_cpa_take_traces(const kl_cpa_simulation *simulation, kl_trace_writer *writer,
                        kl_shard_reader *shard, kl_error *error)
{
    const kl_work_range traces =
        kl_shard_range(kl_shard_reader_header(shard)->place, simulation->count, KL_LANE_COUNT);
    const kl_trace_layout layout = kl_cpa_simulated_layout(simulation);
    float *samples = kl_alloc(layout.sample_count, sizeof *samples);
    uint8_t plaintext[KL_MAX_BLOCK_BYTES];
    uint8_t ciphertext[KL_MAX_BLOCK_BYTES];
    const kl_trace_chunk trace = {layout, 1, samples, {plaintext, ciphertext, simulation->key}};
    bool ok = kl_shard_expect(shard, traces.first, "its first trace", error) &&
              kl_shard_expect(shard, traces.end, "the end of its traces", error);
    for (uint64_t i = traces.first; ok && i < traces.end; i++) {
        ok = get_samples(shard, samples, layout.sample_count, error) &&
             kl_shard_get(shard, plaintext, layout.field_sizes[KL_TRACE_PLAINTEXT], 1, error) &&
             kl_shard_get(shard, ciphertext, layout.field_sizes[KL_TRACE_CIPHERTEXT], 1, error) &&
             kl_trace_writer_add(writer, &trace, error);
    }
    free(samples);
    return ok;
}
