#include "assess/cpa/sums.h"

#include <string.h>

#include "base/vector_loop.h"

enum {
    WORDS = KL_CPA_TILE / 2,
    BIAS = 1 << 15, /* makes a packed sample unsigned */
    ROWS_AT_ONCE = 128,
    UNPACKED_BATCH = 3072,
    PREFETCHED_CLASSES = 8
};

static bool is_packed(const kl_cpa_batch *batch)
{
    return batch->points->order == 1 && kl_sample_size(batch->traces.layout.type) <= 2;
}

size_t kl_cpa_batch_size(const kl_cpa_batch *batch)
{
    return is_packed(batch) ? KL_CPA_BATCH : UNPACKED_BATCH;
}

KL_VECTOR_LOOP static void pack(kl_cpa_packed_row *restrict packed, const kl_cpa_row *restrict rows,
                                size_t count)
{
    for (size_t t = 0; t < count; t++) {
        uint32_t words[WORDS];
        for (size_t i = 0; i < WORDS; i++) {
            const uint32_t low = (uint32_t)((int32_t)rows[t].lanes[i] + BIAS);
            const uint32_t high = (uint32_t)((int32_t)rows[t].lanes[WORDS + i] + BIAS);
            words[i] = high << 16 | low;
        }
        memcpy(&packed[t], words, sizeof words);
    }
}

KL_VECTOR_LOOP static void add_totals(kl_cpa_sums *sums, kl_cpa_row *rows, size_t count)
{
    kl_cpa_row total = {{0}};
    kl_cpa_row squares = {{0}};
    for (size_t t = 0; t < count; t++) {
#pragma GCC unroll 4
        for (size_t v = 0; v < KL_CPA_TILE_VECTORS; v++) {
            const kl_cpa_vector value = rows[t].vectors[v] - sums->origin.vectors[v];
            rows[t].vectors[v] = value;
            total.vectors[v] += value;
            squares.vectors[v] += value * value;
        }
    }
    for (size_t v = 0; v < KL_CPA_TILE_VECTORS; v++) {
        sums->total.vectors[v] += total.vectors[v];
        sums->squares.vectors[v] += squares.vectors[v];
    }
}

static inline void prefetch_ahead(const kl_cpa_table *table, size_t known)
{
    const kl_cpa_row *row = &table->rows[(known + PREFETCHED_CLASSES) % KL_BYTE_VALUES];
    __builtin_prefetch(row->lanes);
    __builtin_prefetch(row->lanes + WORDS);
}

KL_VECTOR_LOOP static void add_rows(kl_cpa_table *table, const kl_cpa_plane *plane,
                                    const kl_cpa_row *rows)
{
    for (size_t known = 0; known < KL_BYTE_VALUES; known++) {
        kl_cpa_vector sum[KL_CPA_TILE_VECTORS] = {{0}};
        prefetch_ahead(table, known);
        for (size_t i = plane->starts[known]; i < plane->starts[known + 1]; i++) {
#pragma GCC unroll 4
            for (size_t v = 0; v < KL_CPA_TILE_VECTORS; v++) {
                sum[v] += rows[plane->sorted[i]].vectors[v];
            }
        }
#pragma GCC unroll 4
        for (size_t v = 0; v < KL_CPA_TILE_VECTORS; v++) {
            table->rows[known].vectors[v] += sum[v];
        }
    }
}

/* The sum of whole words is that of the low halves, plus that of the high ones shifted up. */
KL_VECTOR_LOOP static void add_packed(kl_cpa_table *restrict table, const kl_cpa_plane *plane,
                                      const kl_cpa_packed_row *rows,
                                      const kl_cpa_row *restrict origin)
{
    for (size_t known = 0; known < KL_BYTE_VALUES; known++) {
        kl_cpa_packed_row whole = {0};
        kl_cpa_packed_row high = {0};
        prefetch_ahead(table, known);
        for (size_t i = plane->starts[known]; i < plane->starts[known + 1]; i++) {
            whole += rows[plane->sorted[i]];
            high += rows[plane->sorted[i]] >> 16;
        }
        const kl_cpa_packed_row halves[] = {whole - (high << 16), high};
        int32_t sums[KL_CPA_TILE];
        memcpy(sums, halves, sizeof sums);
        const double count = plane->starts[known + 1] - plane->starts[known];
        for (size_t lane = 0; lane < KL_CPA_TILE; lane++) {
            table->rows[known].lanes[lane] += sums[lane] - count * (origin->lanes[lane] + BIAS);
        }
    }
}

static void load_batch(kl_cpa_sums *sums, const kl_cpa_batch *batch, kl_index_range range,
                       bool is_first, kl_cpa_workspace *workspace)
{
    for (size_t first = 0; first < batch->traces.count; first += ROWS_AT_ONCE) {
        const size_t count = KL_MIN(batch->traces.count - first, ROWS_AT_ONCE);
        const kl_trace_chunk part = kl_chunk_part(&batch->traces, first, count);
        kl_cpa_row *rows = workspace->rows + (is_packed(batch) ? 0 : first);
        kl_cpa_points_load(batch->points, range, &part, batch->first_sample, rows);
        if (is_first && first == 0) {
            *sums = (kl_cpa_sums){.origin = rows[0], .tables = sums->tables};
        }
        if (is_packed(batch)) {
            pack(workspace->packed + first, rows, count);
        }
        add_totals(sums, rows, count);
    }
}

void kl_cpa_sums_add(kl_cpa_sums *sums, const kl_cpa_tally *tally, const kl_cpa_batch *batch,
                     kl_index_range range, kl_cpa_workspace *workspace)
{
    const bool is_first = tally->trace_count == tally->batch_count;
    load_batch(sums, batch, range, is_first, workspace);
    for (size_t i = 0; i < tally->byte_count * tally->planes_a_byte; i++) {
        if (is_first) {
            memset(&sums->tables[i], 0, sizeof sums->tables[i]);
        }
        if (is_packed(batch)) {
            add_packed(&sums->tables[i], &tally->planes[i], workspace->packed, &sums->origin);
        } else {
            add_rows(&sums->tables[i], &tally->planes[i], workspace->rows);
        }
    }
}

KL_VECTOR_LOOP static void centre_table(const kl_cpa_sums *sums, const kl_cpa_tally *tally,
                                        size_t plane, kl_cpa_table *centred)
{
    kl_cpa_row mean;
    for (size_t v = 0; v < KL_CPA_TILE_VECTORS; v++) {
        mean.vectors[v] = sums->total.vectors[v] / (double)tally->trace_count;
    }
    for (size_t known = 0; known < KL_BYTE_VALUES; known++) {
        const double count = (double)tally->planes[plane].counts[known];
#pragma GCC unroll 4
        for (size_t v = 0; v < KL_CPA_TILE_VECTORS; v++) {
            centred->rows[known].vectors[v] =
                sums->tables[plane].rows[known].vectors[v] - mean.vectors[v] * count;
        }
    }
}

void kl_cpa_sums_centred(const kl_cpa_sums *sums, const kl_cpa_tally *tally, size_t plane,
                         kl_cpa_table *centred)
{
    centre_table(sums, tally, plane, centred);
}

double kl_cpa_sums_spread(const kl_cpa_sums *sums, const kl_cpa_tally *tally, size_t lane)
{
    const double total = sums->total.lanes[lane];
    return sums->squares.lanes[lane] - total * total / (double)tally->trace_count;
}
