#include "assess/cpa/scan.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "assess/cpa/correlate.h"
#include "base/parallel.h"
#include "base/progress.h"

enum {
    LEAST_TABLE_MEMORY = 1 << 24,
    MOST_TABLE_MEMORY = 1 << 28,
    BATCH_MEMORY = 1 << 26
};

typedef struct {
    kl_cpa_workspace workspace;
    kl_cpa_correlator correlator;
    double *envelopes; /* as in the scores, but over the slice and this worker's bytes */
    double *snr;
} worker;

typedef struct {
    const kl_cpa_scan_plan *plan;
    kl_index_range wanted; /* points */
    kl_cpa_scores *scores;
    kl_cpa_transform transform;
    kl_cpa_tally tally;
    kl_cpa_prediction *predictions; /* by model and byte */
    kl_cpa_scales *scales;          /* by checkpoint, model and byte; found in the first slice */
    worker **workers;
    uint32_t worker_count;
    kl_cpa_table *tables;
    kl_cpa_sums *tiles;
    size_t slice_width;

    kl_index_range slice; /* of points */
    kl_cpa_batch batch;   /* has only the samples that the slice needs */
    uint8_t *batch_samples;
    size_t checkpoint;
    uint8_t first_key[KL_MAX_KEY_BYTES];
    kl_progress_line progress;
    uint64_t done; /* traces, over the earlier slices */
} scan;

static size_t tile_count(size_t points)
{
    return (points + KL_CPA_TILE - 1) / KL_CPA_TILE;
}

static kl_index_range points_of_tile(const scan *self, size_t tile)
{
    const size_t first = self->slice.first + tile * KL_CPA_TILE;
    return (kl_index_range){first, KL_MIN(first + KL_CPA_TILE, self->slice.end)};
}

/* A small set is cheaper to read again than large tables are to fill. */
static void allocate_tiles(scan *self)
{
    const kl_trace_set *set = kl_trace_source_set(self->plan->source);
    const double set_size = (double)set->trace_count * (double)set->layout.sample_count * 8;
    const size_t memory = (size_t)fmin(fmax(set_size, LEAST_TABLE_MEMORY), MOST_TABLE_MEMORY);
    const size_t planes = self->tally.byte_count * self->tally.planes_a_byte;
    const size_t affordable = KL_MAX(memory / sizeof(kl_cpa_table) / planes, 2);
    const size_t tiles = KL_MAX(KL_MIN(affordable, tile_count(self->plan->points->count)), 1);
    self->slice_width = tiles * KL_CPA_TILE;
    self->tables = kl_alloc_aligned(tiles * planes, sizeof *self->tables);
    self->tiles = kl_alloc_aligned(tiles, sizeof *self->tiles);
    for (size_t i = 0; i < tiles; i++) {
        self->tiles[i].tables = self->tables + i * planes;
    }
}

static void begin_scan(scan *self)
{
    const kl_cpa_scan_plan *plan = self->plan;
    const kl_cpa_cipher *cipher = plan->round->cipher;
    const size_t pairs = plan->models->count * cipher->block_size;
    kl_cpa_transform_init(&self->transform, !cipher->is_aes);
    kl_cpa_tally_init(&self->tally, plan->round, plan->models);
    self->scales = kl_alloc(plan->checkpoint_count * pairs, sizeof *self->scales);
    self->predictions = kl_alloc(pairs, sizeof *self->predictions);
    for (size_t i = 0; i < pairs; i++) {
        kl_cpa_prediction_init(&self->predictions[i], &self->transform, cipher,
                               plan->models->items[i / cipher->block_size], i % cipher->block_size);
    }
    allocate_tiles(self);
    self->worker_count = (uint32_t)KL_MIN(plan->jobs, self->slice_width);
    self->workers = kl_alloc(self->worker_count, sizeof *self->workers);
    for (uint32_t i = 0; i < self->worker_count; i++) {
        self->workers[i] = kl_alloc_aligned(1, sizeof *self->workers[i]);
        self->workers[i]->envelopes =
            kl_alloc(plan->models->count * self->slice_width, sizeof(double));
        self->workers[i]->snr = kl_alloc(self->slice_width, sizeof(double));
        self->workers[i]->correlator.transform = &self->transform;
        self->workers[i]->correlator.tally = &self->tally;
    }
}

static void end_scan(scan *self)
{
    for (uint32_t i = 0; i < self->worker_count; i++) {
        free(self->workers[i]->envelopes);
        free(self->workers[i]->snr);
        free(self->workers[i]);
    }
    free(self->workers);
    free(self->tiles);
    free(self->tables);
    free(self->predictions);
    free(self->scales);
    kl_cpa_tally_free(&self->tally);
}

static bool check_key(scan *self, const kl_trace_chunk *trace, kl_error *error)
{
    const size_t size = KL_MIN(trace->layout.field_sizes[KL_TRACE_KEY], sizeof self->first_key);
    if (size > 0 && self->tally.trace_count == 0) {
        memcpy(self->first_key, trace->fields[KL_TRACE_KEY], size);
    }
    return size == 0 || memcmp(self->first_key, trace->fields[KL_TRACE_KEY], size) == 0 ||
           KL_FAIL(error, KL_BAD_INPUT,
                   "trace %" PRIu64 " (from 0) has another key than the first, and an attack "
                   "needs one key throughout; --keys none ignores them",
                   self->tally.trace_count);
}

static bool read_batch(scan *self, size_t count, kl_error *error)
{
    const bool is_first = self->plan->round->side == KL_CPA_FIRST;
    const size_t size = kl_sample_size(self->batch.traces.layout.type);
    const size_t row_size = self->batch.traces.layout.sample_count * size;
    kl_cpa_tally_begin_batch(&self->tally);
    self->batch.traces.count = 0;
    while (self->batch.traces.count < count) {
        kl_trace_chunk chunk;
        if (!kl_trace_source_next(self->plan->source, count - self->batch.traces.count, &chunk,
                                  error)) {
            return false;
        }
        for (size_t i = 0; i < chunk.count; i++) {
            const kl_trace_chunk trace = kl_chunk_part(&chunk, i, 1);
            if (!check_key(self, &trace, error)) {
                return false;
            }
            memcpy(self->batch_samples + self->batch.traces.count++ * row_size,
                   (const uint8_t *)trace.samples + self->batch.first_sample * size, row_size);
            kl_cpa_tally_add(&self->tally,
                             trace.fields[is_first ? KL_TRACE_PLAINTEXT : KL_TRACE_CIPHERTEXT]);
        }
    }
    kl_cpa_tally_end_batch(&self->tally);
    return true;
}

static void add_batch_to_tile(void *context, size_t tile, uint32_t worker_index)
{
    scan *self = context;
    kl_cpa_sums_add(&self->tiles[tile], &self->tally, &self->batch, points_of_tile(self, tile),
                    &self->workers[worker_index]->workspace);
}

static void keep_peaks(const kl_cpa_table *table, kl_index_range points, kl_cpa_peaks *peaks,
                       double *envelope)
{
    for (size_t guess = 0; guess < KL_BYTE_VALUES; guess++) {
        double peak = fabs(peaks->correlation[guess]);
        for (size_t lane = 0; lane < points.end - points.first; lane++) {
            const double r = table->rows[guess].lanes[lane];
            envelope[lane] = KL_MAX(envelope[lane], fabs(r));
            if (fabs(r) > peak) {
                peak = fabs(r);
                peaks->correlation[guess] = r;
                peaks->point[guess] = (uint32_t)(points.first + lane);
            }
        }
    }
}

/* One thread takes all tiles of a byte in order, so ties fall the same way at any -j. */
static void score_byte(void *context, size_t byte, uint32_t worker_index)
{
    scan *self = context;
    worker *own = self->workers[worker_index];
    const size_t model_count = self->plan->models->count;
    const size_t byte_count = self->tally.byte_count;
    kl_cpa_scales *scales = self->scales + self->checkpoint * model_count * byte_count;
    for (size_t m = 0; self->slice.first == self->wanted.first && m < model_count; m++) {
        const size_t pair = m * byte_count + byte;
        kl_cpa_find_scales(&scales[pair], &self->predictions[pair], &self->tally, m, byte);
    }
    own->correlator.byte = byte;
    for (size_t tile = 0; tile < tile_count(self->slice.end - self->slice.first); tile++) {
        own->correlator.sums = &self->tiles[tile];
        kl_cpa_correlator_load(&own->correlator);
        for (size_t lane = 0; lane < KL_CPA_TILE; lane++) {
            double *snr = &own->snr[tile * KL_CPA_TILE + lane];
            *snr = KL_MAX(*snr, own->correlator.snr.lanes[lane]);
            if (self->checkpoint + 1 == self->plan->checkpoint_count) {
                double *highest = &self->scores->byte_snr[byte];
                *highest = KL_MAX(*highest, own->correlator.snr.lanes[lane]);
            }
        }
        for (size_t m = 0; m < model_count; m++) {
            const size_t pair = m * byte_count + byte;
            kl_cpa_correlate(&own->correlator, m, &self->predictions[pair], &scales[pair]);
            keep_peaks(&own->correlator.correlations, points_of_tile(self, tile),
                       kl_cpa_peaks_at(self->scores, self->checkpoint, m, byte),
                       own->envelopes + m * self->slice_width + tile * KL_CPA_TILE);
        }
    }
}

/* Leaves the worker's part cleared. */
static void merge_highest(double *highest, double *part, size_t count, bool is_first_part)
{
    for (size_t i = 0; i < count; i++) {
        highest[i] = is_first_part ? part[i] : KL_MAX(highest[i], part[i]);
        part[i] = 0;
    }
}

static void score_slice(scan *self)
{
    kl_cpa_scores *scores = self->scores;
    const size_t width = self->slice.end - self->slice.first;
    kl_parallel_for(self->worker_count, self->tally.byte_count, score_byte, self);
    for (uint32_t i = 0; i < self->worker_count; i++) {
        merge_highest(scores->snr + self->slice.first, self->workers[i]->snr, width, i == 0);
        for (size_t m = 0; m < scores->model_count; m++) {
            merge_highest(scores->envelopes + m * scores->point_count + self->slice.first,
                          self->workers[i]->envelopes + m * self->slice_width, width, i == 0);
        }
    }
}

static bool read_to_checkpoint(scan *self, size_t batch_size, kl_error *error)
{
    const kl_cpa_scan_plan *plan = self->plan;
    const uint64_t end = plan->checkpoints[self->checkpoint];
    while (self->tally.trace_count < end) {
        kl_progress_line_show(&self->progress, self->done + self->tally.trace_count);
        if (!read_batch(self, (size_t)KL_MIN(batch_size, end - self->tally.trace_count), error)) {
            return false;
        }
        kl_parallel_for(self->worker_count, tile_count(self->slice.end - self->slice.first),
                        add_batch_to_tile, self);
    }
    return true;
}

/* Batches decide how sums round, so theirs is the size for the whole slice, wanted or not. */
static size_t batch_size_of(const scan *self, kl_index_range whole_slice)
{
    const kl_index_range samples = kl_cpa_points_samples(self->plan->points, whole_slice);
    const size_t row_size =
        (samples.end - samples.first) * kl_sample_size(self->batch.traces.layout.type);
    return KL_MIN(BATCH_MEMORY / row_size + 1, kl_cpa_batch_size(&self->batch));
}

static bool scan_slice(scan *self, kl_index_range whole_slice, kl_error *error)
{
    self->slice = (kl_index_range){KL_MAX(whole_slice.first, self->wanted.first),
                                   KL_MIN(whole_slice.end, self->wanted.end)};
    const kl_sample_type type = kl_trace_source_set(self->plan->source)->layout.type;
    const kl_index_range samples = kl_cpa_points_samples(self->plan->points, self->slice);
    const size_t length = samples.end - samples.first;
    self->batch =
        (kl_cpa_batch){self->plan->points, {.layout = {type, length, {0}}}, samples.first};
    const size_t batch_size = batch_size_of(self, whole_slice);
    self->batch_samples = kl_alloc(batch_size * length, kl_sample_size(type));
    self->batch.traces.samples = self->batch_samples;
    kl_trace_source_rewind(self->plan->source);
    kl_cpa_tally_restart(&self->tally);
    bool ok = true;
    for (size_t i = 0; ok && i < self->plan->checkpoint_count; i++) {
        self->checkpoint = i;
        ok = read_to_checkpoint(self, batch_size, error);
        if (ok) {
            score_slice(self);
        }
    }
    free(self->batch_samples);
    return ok;
}

bool kl_cpa_scan_points(const kl_cpa_scan_plan *plan, kl_index_range points, kl_cpa_scores *scores,
                        kl_error *error)
{
    const size_t count = plan->points->count;
    kl_cpa_scores_init(scores, plan->checkpoint_count, plan->models->count,
                       plan->round->cipher->block_size, count);
    if (points.first == points.end) {
        return true;
    }
    scan self = {.plan = plan, .wanted = points, .scores = scores};
    begin_scan(&self);
    const size_t width = self.slice_width;
    const size_t first_slice = points.first / width;
    const size_t end_slice = (points.end + width - 1) / width;
    const uint64_t traces = plan->checkpoints[plan->checkpoint_count - 1];
    self.progress = kl_progress_line_begin("traces correlated", (end_slice - first_slice) * traces);
    bool ok = true;
    for (size_t i = first_slice; ok && i < end_slice; i++) {
        ok = scan_slice(&self, (kl_index_range){i * width, KL_MIN((i + 1) * width, count)}, error);
        self.done += traces;
    }
    kl_progress_line_end(&self.progress);
    end_scan(&self);
    return ok;
}

bool kl_cpa_scan(const kl_cpa_scan_plan *plan, kl_cpa_scores *scores, kl_error *error)
{
    return kl_cpa_scan_points(plan, (kl_index_range){0, plan->points->count}, scores, error);
}
