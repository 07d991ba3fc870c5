#include "assess/cpa/points.h"

#include <stdlib.h>

#include "base/vector_loop.h"

enum {
    DEFAULT_MAX_PAIRS = 50000,
    MAX_PAIRS = 1 << 24,
    PREFETCHED_ROWS = 16
};

static bool find_means(kl_cpa_points *points, kl_trace_source *source, kl_error *error)
{
    const kl_trace_set *set = kl_trace_source_set(source);
    const size_t length = set->layout.sample_count;
    double *trace = kl_alloc(length, sizeof *trace);
    points->means = kl_alloc(length, sizeof *points->means);
    kl_trace_source_rewind(source);
    kl_trace_chunk chunk = {0};
    bool ok = true;
    for (uint64_t done = 0; ok && done < set->trace_count; done += chunk.count) {
        ok = kl_trace_source_next(source, SIZE_MAX, &chunk, error);
        for (size_t t = 0; ok && t < chunk.count; t++) {
            kl_chunk_to_doubles(trace, &chunk, t, 0, length);
            /* A running mean is exact for a constant sample, which must give no product. */
            const double share = 1 / (double)(done + t + 1);
            for (size_t i = 0; i < length; i++) {
                points->means[i] += (trace[i] - points->means[i]) * share;
            }
        }
    }
    free(trace);
    return ok;
}

static size_t pair_count(size_t length, size_t window)
{
    return (window + 1) * length - window * (window + 1) / 2;
}

static size_t affordable_window(size_t length)
{
    size_t window = KL_MIN(1, length - 1);
    while (window + 1 < length && pair_count(length, window + 1) <= DEFAULT_MAX_PAIRS) {
        window++;
    }
    return window;
}

static size_t window_of(size_t length, uint32_t order, size_t window)
{
    if (order == 1) {
        return 0;
    }
    return window == SIZE_MAX ? affordable_window(length) : KL_MIN(window, length - 1);
}

bool kl_cpa_count_points(size_t length, uint32_t order, size_t window, size_t *count,
                         kl_error *error)
{
    *count = pair_count(length, window_of(length, order, window));
    return (length <= UINT32_MAX && (order == 1 || *count <= MAX_PAIRS)) ||
           KL_FAIL(error, KL_BAD_INPUT,
                   "%zu pairs of samples are too many; narrow --window or the samples", *count);
}

bool kl_cpa_points_init(kl_cpa_points *points, kl_trace_source *source, uint32_t order,
                        size_t window, kl_error *error)
{
    const size_t length = kl_trace_source_set(source)->layout.sample_count;
    *points = (kl_cpa_points){.order = order, .window = window_of(length, order, window)};
    size_t count = 0;
    if (!kl_cpa_count_points(length, order, window, &count, error)) {
        return false;
    }
    points->pairs = kl_alloc(count, sizeof *points->pairs);
    for (uint32_t first = 0; first < length; first++) {
        for (uint32_t second = first; second < length && second - first <= points->window;
             second++) {
            points->pairs[points->count++] = (kl_sample_pair){first, second};
        }
    }
    return order == 1 || find_means(points, source, error);
}

void kl_cpa_points_free(kl_cpa_points *points)
{
    free(points->pairs);
    free(points->means);
}

kl_index_range kl_cpa_points_samples(const kl_cpa_points *points, kl_index_range range)
{
    kl_index_range samples = {points->pairs[range.first].first, 0};
    for (size_t i = range.first; i < range.end; i++) {
        samples.end = KL_MAX(samples.end, (size_t)points->pairs[i].second + 1);
    }
    return samples;
}

/* With a fixed length and type, the compiler makes vector code of the inner loop. */
#define LOAD_WHOLE_TILE(type)                                                                      \
    for (size_t t = 0; t < chunk->count; t++) {                                                    \
        const type *restrict samples = (const type *)chunk->samples + t * length + first;          \
        __builtin_prefetch(samples + KL_MIN(PREFETCHED_ROWS, chunk->count - 1 - t) * length);      \
        for (size_t lane = 0; lane < KL_CPA_TILE; lane++) {                                        \
            rows[t].lanes[lane] = samples[lane];                                                   \
        }                                                                                          \
    }

KL_VECTOR_LOOP static void load_whole_tile(const kl_trace_chunk *chunk, size_t first,
                                           kl_cpa_row *restrict rows)
{
    const size_t length = chunk->layout.sample_count;
    switch (chunk->layout.type) {
    case KL_SAMPLE_INT8:
        LOAD_WHOLE_TILE(int8_t)
        break;
    case KL_SAMPLE_INT16:
        LOAD_WHOLE_TILE(int16_t)
        break;
    case KL_SAMPLE_FLOAT32:
        LOAD_WHOLE_TILE(float)
        break;
    case KL_SAMPLE_FLOAT64:
        LOAD_WHOLE_TILE(double)
        break;
    }
}

/* Pairs that share their first sample have consecutive second ones, so they load together. */
static void load_products(const kl_cpa_points *points, kl_index_range range,
                          const kl_trace_chunk *chunk, size_t first_sample, kl_cpa_row *rows)
{
    size_t run = 0;
    for (size_t point = range.first; point < range.end; point += run) {
        const kl_sample_pair pair = points->pairs[point];
        run = 1;
        while (point + run < range.end && points->pairs[point + run].first == pair.first) {
            run++;
        }
        for (size_t t = 0; t < chunk->count; t++) {
            double *products = rows[t].lanes + (point - range.first);
            double factor = 0;
            kl_chunk_to_doubles(&factor, chunk, t, pair.first - first_sample, 1);
            kl_chunk_to_doubles(products, chunk, t, pair.second - first_sample, run);
            factor -= points->means[pair.first];
            for (size_t i = 0; i < run; i++) {
                products[i] = (products[i] - points->means[pair.second + i]) * factor;
            }
        }
    }
}

void kl_cpa_points_load(const kl_cpa_points *points, kl_index_range range,
                        const kl_trace_chunk *chunk, size_t first_sample, kl_cpa_row *rows)
{
    const size_t width = range.end - range.first;
    for (size_t t = 0; width < KL_CPA_TILE && t < chunk->count; t++) {
        rows[t] = (kl_cpa_row){{0}};
    }
    if (points->order > 1) {
        load_products(points, range, chunk, first_sample, rows);
    } else if (width == KL_CPA_TILE) {
        load_whole_tile(chunk, range.first - first_sample, rows);
    } else {
        for (size_t t = 0; t < chunk->count; t++) {
            kl_chunk_to_doubles(rows[t].lanes, chunk, t, range.first - first_sample, width);
        }
    }
}
