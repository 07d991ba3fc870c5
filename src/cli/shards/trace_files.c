#include "cli/shards/trace_files.h"

#include <sha2.h>
#include <stdlib.h>

#include "shard/byte_order.h"

enum {
    /* To digest all of a larger set, each shard would do more work than the whole test. */
    MOST_DIGESTED_BYTES = 4 << 20,
    MOST_STRETCHES = 256
};

static void add_chunk(SHA2_CTX *digest, const kl_trace_chunk *chunk)
{
    const kl_trace_layout *layout = &chunk->layout;
    const size_t size = kl_sample_size(layout->type);
    const size_t row_size = layout->sample_count * size;
    uint8_t *samples = kl_duplicate(chunk->samples, chunk->count, row_size);
    kl_swap_shard_order(samples, chunk->count * layout->sample_count, size);
    for (size_t trace = 0; trace < chunk->count; trace++) {
        SHA256Update(digest, samples + trace * row_size, row_size);
        for (kl_trace_field field = 0; field < KL_TRACE_FIELD_COUNT; field++) {
            const size_t length = layout->field_sizes[field];
            if (length > 0) {
                SHA256Update(digest, chunk->fields[field] + trace * length, length);
            }
        }
    }
    free(samples);
}

static bool add_stretch(SHA2_CTX *digest, kl_trace_source *source, uint64_t first, uint64_t count,
                        kl_error *error)
{
    kl_trace_chunk chunk = {0};
    bool ok = kl_trace_source_select(source, first, first + count, error);
    for (uint64_t done = 0; ok && done < count; done += chunk.count) {
        ok = kl_trace_source_next_unaligned(source, SIZE_MAX, &chunk, error);
        if (ok) {
            add_chunk(digest, &chunk);
        }
    }
    return ok;
}

static uint64_t most_digested_traces(const kl_trace_set *set)
{
    const size_t row_size = set->layout.sample_count * kl_sample_size(set->layout.type);
    return KL_MAX(MOST_DIGESTED_BYTES / row_size, 2);
}

static bool is_digested_whole(const kl_trace_set *set)
{
    return set->trace_count <= most_digested_traces(set);
}

/* All traces, or else stretches that are spread from the first to the last. */
static bool add_traces(SHA2_CTX *digest, kl_trace_source *source, kl_error *error)
{
    const kl_trace_set *set = kl_trace_source_set(source);
    const uint64_t affordable = most_digested_traces(set);
    if (is_digested_whole(set)) {
        return add_stretch(digest, source, 0, set->trace_count, error);
    }
    const uint64_t stretches = KL_MIN(affordable, MOST_STRETCHES);
    const uint64_t length = affordable / stretches;
    bool ok = true;
    for (uint64_t i = 0; ok && i < stretches; i++) {
        const uint64_t first = (set->trace_count - length) * i / (stretches - 1);
        ok = add_stretch(digest, source, first, length, error);
    }
    return ok;
}

bool kl_identify_trace_files(kl_trace_source *source, json_t *run, kl_error *error)
{
    const kl_trace_set *set = kl_trace_source_set(source);
    SHA2_CTX context;
    SHA256Init(&context);
    const bool ok = add_traces(&context, source, error);
    kl_trace_source_rewind(source);
    kl_digest digest;
    SHA256End(&context, digest.hex);
    json_object_update_new(
        run, json_pack("{s:I, s:I, s:s, s:s}", "traces", (json_int_t)set->trace_count, "samples",
                       (json_int_t)set->layout.sample_count, "sample type",
                       kl_sample_type_name(set->layout.type), "trace files", digest.hex));
    return ok;
}

bool kl_identify_every_trace(kl_trace_source *source, json_t *run, kl_error *error)
{
    const kl_trace_set *set = kl_trace_source_set(source);
    uint32_t checksum = 0;
    if (is_digested_whole(set)) {
        return true;
    }
    const bool ok = kl_trace_source_checksum(source, 0, set->trace_count, &checksum, error);
    json_object_set_new(run, "the traces' checksum", json_integer(checksum));
    return ok;
}

bool kl_store_checksum(kl_trace_source *source, kl_work_range traces, kl_shard_writer *shard,
                       kl_error *error)
{
    const kl_trace_set *set = kl_trace_source_set(source);
    uint32_t checksum = 0;
    if (is_digested_whole(set) || traces.first == traces.end) {
        return true;
    }
    const bool ok = kl_trace_source_checksum(source, traces.first, traces.end, &checksum, error);
    kl_shard_put(shard, (const uint32_t[]){set->stamp, checksum}, 2, sizeof checksum);
    return ok;
}

bool kl_take_checksum(kl_trace_source *source, kl_work_range traces, kl_shard_reader *shard,
                      kl_error *error)
{
    const kl_trace_set *set = kl_trace_source_set(source);
    uint32_t stamp = 0;
    uint32_t stored = 0;
    uint32_t checksum = 0;
    if (is_digested_whole(set) || traces.first == traces.end) {
        return true;
    }
    if (!kl_shard_get(shard, &stamp, 1, sizeof stamp, error) ||
        !kl_shard_get(shard, &stored, 1, sizeof stored, error)) {
        return false;
    }
    if (stamp == set->stamp) {
        return true; /* reading every trace again would cost much of what the shards saved */
    }
    return kl_trace_source_checksum(source, traces.first, traces.end, &checksum, error) &&
           (checksum == stored ||
            KL_FAIL(error, KL_BAD_INPUT,
                    "the traces of %s have changed since it was made; delete it and run that "
                    "shard again",
                    kl_shard_reader_path(shard)));
}

void kl_store_shifts(const kl_trace_source *source, kl_shard_writer *shard)
{
    const kl_shift_counts counts = kl_trace_source_shifts(source);
    kl_shard_put(shard, (const uint64_t[]){counts.seen, counts.poor, counts.at_limit}, 3,
                 sizeof(uint64_t));
    kl_shard_put(shard, (const int64_t[]){counts.lowest, counts.highest}, 2, sizeof(int64_t));
}

bool kl_take_shifts(kl_trace_source *source, kl_shard_reader *shard, kl_error *error)
{
    uint64_t counts[3];
    int64_t extremes[2];
    if (!kl_shard_get(shard, counts, KL_COUNT(counts), sizeof *counts, error) ||
        !kl_shard_get(shard, extremes, KL_COUNT(extremes), sizeof *extremes, error)) {
        return false;
    }
    const kl_shift_counts shifts = {counts[0], counts[1], counts[2], extremes[0], extremes[1]};
    if (shifts.seen > kl_trace_source_set(source)->trace_count || shifts.poor > shifts.seen ||
        shifts.at_limit > shifts.seen) {
        return kl_shard_refuse(shard, "it counts more shifts than traces", error);
    }
    kl_trace_source_add_shifts(source, &shifts);
    return true;
}
