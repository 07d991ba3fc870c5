#include "assess/tvla/stored_segments.h"

/* What a record begins with. */
enum {
    END_OF_SEGMENTS = 0,
    OF_SAMPLES = 1,
    OF_LATENCIES = 2
};

enum {
    CENTRE_PARTS = 2, /* the origin and the offset, which come before the sums */
    PAIR_SUMS = 4
};

/* Writes or reads some doubles. */
typedef bool mover(void *file, double *values, size_t count, kl_error *error);

static bool put_values(void *shard, double *values, size_t count,
                       kl_error *error __attribute__((unused)))
{
    kl_shard_put(shard, values, count, sizeof *values);
    return true;
}

static bool get_values(void *shard, double *values, size_t count, kl_error *error)
{
    return kl_shard_get(shard, values, count, sizeof *values, error);
}

static double *row_of_tile(kl_moment_tile *tile, uint32_t row)
{
    return row == 0 ? tile->origin : row == 1 ? tile->offset : tile->sums[row - CENTRE_PARTS];
}

static double *row_of_pairs(kl_pair_tile *tile, uint32_t row)
{
    double *const rows[PAIR_SUMS] = {tile->uv, tile->uuv, tile->uvv, tile->uuvv};
    return rows[row];
}

static bool move_pairs_of(const kl_moments *moments, size_t sample, mover *move, void *file,
                          kl_error *error)
{
    const kl_moments_shape *shape = &moments->shape;
    const size_t partners = KL_MIN(shape->window, shape->sample_count - 1 - sample);
    kl_pair_tile *tiles = &moments->pairs[sample * kl_tile_count(shape->window)];
    bool ok = true;
    for (uint32_t row = 0; row < PAIR_SUMS; row++) {
        for (size_t first = 0; ok && first < partners; first += KL_TILE_SAMPLES) {
            ok = move(file, row_of_pairs(&tiles[first / KL_TILE_SAMPLES], row),
                      KL_MIN(partners - first, KL_TILE_SAMPLES), error);
        }
    }
    return ok;
}

/* Row after row, so that the file knows nothing of tiles. */
static bool move_moments(const kl_moments *moments, mover *move, void *file, kl_error *error)
{
    const size_t samples = moments->count > 0 ? moments->shape.sample_count : 0;
    bool ok = true;
    for (uint32_t row = 0; row < CENTRE_PARTS + moments->shape.highest_power; row++) {
        for (size_t first = 0; ok && first < samples; first += KL_TILE_SAMPLES) {
            ok = move(file, row_of_tile(&moments->tiles[first / KL_TILE_SAMPLES], row),
                      KL_MIN(samples - first, KL_TILE_SAMPLES), error);
        }
    }
    for (size_t sample = 0; ok && moments->shape.window > 0 && sample < samples; sample++) {
        ok = move_pairs_of(moments, sample, move, file, error);
    }
    return ok;
}

static void store_segment(kl_shard_writer *shard, uint64_t kind,
                          const kl_moments groups[KL_GROUP_COUNT])
{
    kl_shard_put_u64(shard, kind);
    for (size_t group = 0; group < KL_GROUP_COUNT; group++) {
        kl_shard_put_u64(shard, groups[group].count);
        move_moments(&groups[group], put_values, shard, NULL);
    }
}

static void store_samples(void *shard, const kl_moments groups[KL_GROUP_COUNT])
{
    store_segment(shard, OF_SAMPLES, groups);
}

static void store_latencies(void *shard, const kl_moments groups[KL_GROUP_COUNT])
{
    store_segment(shard, OF_LATENCIES, groups);
}

void kl_begin_storing(kl_ttest *test, const kl_trace_intake *intake, kl_shard_writer *shard)
{
    kl_shard_put_u64(shard, intake->traces.first);
    kl_shard_put_u64(shard, intake->traces.end);
    kl_ttest_divert(test, intake->traces.first, store_samples, shard);
    if (intake->latencies) {
        kl_ttest_divert(intake->latency_test, intake->traces.first, store_latencies, shard);
    }
}

void kl_end_storing(const kl_trace_intake *intake, kl_shard_writer *shard)
{
    const kl_latencies *latencies = intake->latencies;
    kl_shard_put_u64(shard, END_OF_SEGMENTS);
    if (latencies) {
        kl_shard_put(shard, (const int32_t[]){latencies->fewest, latencies->most}, 2,
                     sizeof(int32_t));
        kl_shard_put_u64(shard, latencies->overruns);
    }
}

static bool load_segment(void *shard, uint64_t traces, kl_moments groups[KL_GROUP_COUNT],
                         kl_error *error)
{
    if (!kl_shard_get_u64(shard, &groups[0].count, error)) {
        return false;
    }
    if (groups[0].count > traces) {
        return kl_shard_refuse(shard, "a group has more traces than its segment", error);
    }
    groups[1].count = traces - groups[0].count;
    return move_moments(&groups[0], get_values, shard, error) &&
           kl_shard_expect(shard, groups[1].count, "the size of a group", error) &&
           move_moments(&groups[1], get_values, shard, error);
}

static bool take_segments(kl_ttest *test, const kl_trace_intake *intake, kl_shard_reader *shard,
                          kl_error *error)
{
    const uint64_t end = intake->traces.end;
    kl_ttest *timing = intake->latency_test;
    for (;;) {
        const bool lacks_samples = kl_ttest_seen(test) < end;
        const bool lacks_latencies = timing && kl_ttest_seen(timing) < end;
        if (!lacks_samples && !lacks_latencies) {
            return kl_shard_expect(shard, END_OF_SEGMENTS, "the mark after its segments", error);
        }
        uint64_t kind = 0;
        if (!kl_shard_get_u64(shard, &kind, error)) {
            return false;
        }
        if (!(kind == OF_SAMPLES && lacks_samples) && !(kind == OF_LATENCIES && lacks_latencies)) {
            return kl_shard_refuse(shard, "a segment is missing or out of place", error);
        }
        if (!kl_ttest_add_segment(kind == OF_SAMPLES ? test : timing, load_segment, shard, error)) {
            return false;
        }
    }
}

static bool take_latencies(const kl_trace_intake *intake, kl_shard_reader *shard, kl_error *error)
{
    const uint64_t traces = intake->traces.end - intake->traces.first;
    int32_t extremes[2];
    uint64_t overruns = 0;
    if (!kl_shard_get(shard, extremes, 2, sizeof *extremes, error) ||
        !kl_shard_get_u64(shard, &overruns, error)) {
        return false;
    }
    kl_latencies *latencies = intake->latencies;
    latencies->fewest = KL_MIN(latencies->fewest, extremes[0]);
    latencies->most = KL_MAX(latencies->most, extremes[1]);
    latencies->overruns += overruns;
    return overruns <= traces || kl_shard_refuse(shard, "it has more overruns than traces", error);
}

bool kl_take_stored(kl_ttest *test, const kl_trace_intake *intake, kl_shard_reader *shard,
                    kl_error *error)
{
    return kl_shard_expect(shard, intake->traces.first, "its first trace", error) &&
           kl_shard_expect(shard, intake->traces.end, "the end of its traces", error) &&
           take_segments(test, intake, shard, error) &&
           (!intake->latencies || take_latencies(intake, shard, error));
}
