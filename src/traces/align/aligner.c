#include "traces/align/aligner.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "base/list.h"
#include "traces/align/matcher.h"
#include "traces/align/window.h"

enum {
    MIN_SAMPLES = 16,
    MAX_DEFAULT_SHIFT = 4096,
    /* Later passes reuse this many shifts. More would make memory grow with the set. */
    REMEMBERED_SHIFTS = 1 << 16
};

static const double poor_correlation = 0.5;

struct kl_aligner {
    kl_matcher matcher; /* without a pattern when the traces are left as they are */
    size_t first_sample;
    double *trace;
    KL_LIST(uint8_t) shifted;
    KL_LIST(int64_t) remembered;
    uint64_t next_trace;
    uint64_t first_uncounted;
    kl_shift_counts counts;
};

static bool read_pilot(kl_trace_reader *reader, kl_pilot_traces *pilot, kl_error *error)
{
    kl_trace_chunk chunk;
    do {
        if (!kl_reader_next(reader, KL_PILOT_COUNT - pilot->count, &chunk, error)) {
            return false;
        }
        for (size_t i = 0; i < chunk.count; i++) {
            kl_chunk_to_doubles(pilot->traces + pilot->count++ * pilot->sample_count, &chunk, i, 0,
                                pilot->sample_count);
        }
    } while (chunk.count > 0);
    kl_reader_rewind(reader);
    return true;
}

/* The user counts samples as the file does. */
static bool place_window(const kl_trace_set *set, kl_index_range *window, kl_error *error)
{
    const size_t end = set->first_sample + set->layout.sample_count;
    window->end = window->end == SIZE_MAX ? end : window->end;
    if (window->first < set->first_sample || window->end > end || window->first >= window->end ||
        window->end - window->first == set->layout.sample_count) {
        return KL_FAIL(error, KL_BAD_INPUT,
                       "--align-window must lie within the samples %zu:%zu, with room to shift",
                       set->first_sample, end);
    }
    window->first -= set->first_sample;
    window->end -= set->first_sample;
    return true;
}

static bool prepare_matcher(kl_aligner *self, const kl_pilot_traces *pilot, const kl_trace_set *set,
                            const kl_trace_request *request, kl_error *error)
{
    const size_t length = pilot->sample_count;
    const size_t max_shift =
        request->max_shift ? request->max_shift : KL_MIN(length / 4, MAX_DEFAULT_SHIFT);
    kl_index_range window = request->align_window;
    if (window.end == 0 && length < MIN_SAMPLES) {
        return KL_FAIL(error, KL_BAD_INPUT, "traces of %zu samples are too short to align", length);
    }
    if (window.end == 0) {
        window = kl_choose_window(pilot, max_shift);
    } else if (!place_window(set, &window, error)) {
        return false;
    }
    return window.end == 0 ||
           kl_matcher_init(&self->matcher, pilot->traces, length, window, max_shift) ||
           KL_FAIL(error, KL_BAD_INPUT,
                   "the first trace is flat in --align-window; choose another");
}

kl_aligner *kl_aligner_new(kl_trace_reader *reader, const kl_trace_set *set,
                           const kl_trace_request *request, kl_error *error)
{
    const size_t length = set->layout.sample_count;
    kl_aligner *self = kl_alloc(1, sizeof *self);
    self->first_sample = set->first_sample;
    self->trace = kl_alloc(length, sizeof *self->trace);
    kl_pilot_traces pilot = {kl_alloc(KL_PILOT_COUNT * length, sizeof(double)), 0, length};
    const bool ok =
        read_pilot(reader, &pilot, error) && prepare_matcher(self, &pilot, set, request, error);
    free(pilot.traces);
    if (!ok) {
        kl_aligner_free(self);
        return NULL;
    }
    return self;
}

void kl_aligner_free(kl_aligner *aligner)
{
    if (aligner) {
        kl_matcher_free(&aligner->matcher);
        free(aligner->trace);
        free(aligner->shifted.items);
        free(aligner->remembered.items);
        free(aligner);
    }
}

static void add_counts(kl_shift_counts *total, const kl_shift_counts *part)
{
    total->seen += part->seen;
    total->poor += part->poor;
    total->at_limit += part->at_limit;
    total->lowest = KL_MIN(total->lowest, part->lowest);
    total->highest = KL_MAX(total->highest, part->highest);
}

static int64_t next_shift(kl_aligner *self, const kl_trace_chunk *chunk, size_t index)
{
    const uint64_t number = self->next_trace++;
    if (number < self->remembered.count) {
        return self->remembered.items[number];
    }
    kl_chunk_to_doubles(self->trace, chunk, index, 0, chunk->layout.sample_count);
    const kl_match match = kl_matcher_find(&self->matcher, self->trace);
    if (number == self->remembered.count && number < REMEMBERED_SHIFTS) {
        KL_PUSH(self->remembered, match.shift);
    }
    if (number >= self->first_uncounted) {
        self->first_uncounted = number + 1;
        const bool at_limit = (size_t)llabs(match.shift) == self->matcher.max_shift;
        add_counts(&self->counts, &(kl_shift_counts){1, match.correlation < poor_correlation,
                                                     at_limit, match.shift, match.shift});
    }
    return match.shift;
}

static void undo_shift(uint8_t *shifted, const uint8_t *trace, size_t length, size_t size,
                       int64_t shift)
{
    const size_t lost = (size_t)llabs(shift);
    const size_t kept = length - lost;
    memcpy(shifted + (shift < 0 ? lost : 0) * size, trace + (shift < 0 ? 0 : lost) * size,
           kept * size);
    const size_t first_filled = shift < 0 ? 0 : kept;
    for (size_t i = first_filled; i < first_filled + lost; i++) {
        memcpy(shifted + i * size, trace + kl_shifted_index(i, shift, length) * size, size);
    }
}

void kl_aligner_apply(kl_aligner *aligner, kl_trace_chunk *chunk)
{
    if (!aligner->matcher.pattern) {
        return;
    }
    const size_t length = chunk->layout.sample_count;
    const size_t size = kl_sample_size(chunk->layout.type);
    KL_RESIZE(aligner->shifted, chunk->count * length * size);
    for (size_t i = 0; i < chunk->count; i++) {
        undo_shift(aligner->shifted.items + i * length * size, kl_chunk_part(chunk, i, 1).samples,
                   length, size, next_shift(aligner, chunk, i));
    }
    chunk->samples = aligner->shifted.items;
}

void kl_aligner_move_to(kl_aligner *aligner, uint64_t trace)
{
    aligner->next_trace = trace;
}

kl_shift_counts kl_aligner_counts(const kl_aligner *aligner)
{
    return aligner->counts;
}

void kl_aligner_add_counts(kl_aligner *aligner, const kl_shift_counts *counts)
{
    add_counts(&aligner->counts, counts);
    aligner->first_uncounted = aligner->counts.seen;
}

void kl_aligner_describe(const kl_aligner *aligner, json_t *description)
{
    json_t *notes = json_object_get(description, "notes");
    if (!aligner->matcher.pattern) {
        kl_json_append_text(notes, "Shifted nothing, as no window brings the first traces closer "
                                   "together; --align-window forces one.");
        return;
    }
    const size_t first = aligner->first_sample + aligner->matcher.window.first;
    const size_t end = aligner->first_sample + aligner->matcher.window.end;
    kl_json_append_text(notes,
                        "Aligned on samples %zu:%zu of the first trace, by shifts of %" PRId64
                        " to %" PRId64 ".",
                        first, end, aligner->counts.lowest, aligner->counts.highest);
    if (aligner->counts.poor > 0 || aligner->counts.at_limit > 0) {
        kl_json_append_text(notes,
                            "Of %" PRIu64 " traces, %" PRIu64 " match poorly and %" PRIu64
                            " are at the --max-shift of %zu; all were kept.",
                            aligner->counts.seen, aligner->counts.poor, aligner->counts.at_limit,
                            aligner->matcher.max_shift);
    }
    json_object_set_new(description, "alignment",
                        json_pack("{s:[I,I], s:I, s:I, s:I}", "window", (json_int_t)first,
                                  (json_int_t)end, "lowest_shift",
                                  (json_int_t)aligner->counts.lowest, "highest_shift",
                                  (json_int_t)aligner->counts.highest, "poor_matches",
                                  (json_int_t)aligner->counts.poor));
}
