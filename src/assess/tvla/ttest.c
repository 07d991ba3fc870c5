#include "assess/tvla/ttest.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>

#include "assess/tvla/segments.h"

enum {
    /* Six or eight sets of moments are held, which at this size take 130 MB each. */
    MOST_PAIRS = 4 * 1000 * 1000
};

struct kl_ttest {
    kl_ttest_settings settings;
    uint64_t trace_count;
    uint64_t seen;
    uint64_t segment_end;
    kl_moments block[KL_GROUP_COUNT];
    kl_moments long_segment[KL_GROUP_COUNT]; /* only where a segment may have several blocks */
    kl_segment_sink *sink;                   /* NULL unless the segments are diverted */
    void *sink_context;
    kl_moments later_half[KL_GROUP_COUNT];
    uint32_t members[KL_GROUP_COUNT][KL_BLOCK_TRACES];
    kl_ttest_result result;
};

kl_ttest *kl_ttest_new(const kl_ttest_settings *settings, size_t sample_count, uint64_t trace_count,
                       kl_error *error)
{
    kl_moments_shape shape = {sample_count, settings->order > 2 ? 6 : 4, 0, settings->portable};
    if (settings->bivariate) {
        shape.window = KL_MIN(settings->window ? settings->window : SIZE_MAX, sample_count - 1);
    }
    if (shape.window > MOST_PAIRS / sample_count) {
        kl_error_set(error, KL_BAD_INPUT,
                     "%zu samples make too many pairs for memory; test fewer samples, or lower "
                     "--window to %zu",
                     sample_count, (size_t)MOST_PAIRS / sample_count);
        return NULL;
    }
    kl_ttest *test = kl_alloc(1, sizeof *test);
    test->settings = *settings;
    test->trace_count = trace_count;
    test->segment_end = kl_segment_at(trace_count, 0).end;
    test->result.sample_count = sample_count;
    for (size_t group = 0; group < KL_GROUP_COUNT; group++) {
        test->block[group] = kl_moments_new(&shape);
        if (kl_longest_segment(trace_count) > KL_BLOCK_TRACES) {
            test->long_segment[group] = kl_moments_new(&shape);
        }
        test->later_half[group] = kl_moments_new(&shape);
        test->result.groups[group] = kl_moments_new(&shape);
    }
    return test;
}

void kl_ttest_free(kl_ttest *test)
{
    if (!test) {
        return;
    }
    for (size_t group = 0; group < KL_GROUP_COUNT; group++) {
        kl_moments_free(&test->block[group]);
        kl_moments_free(&test->long_segment[group]);
        kl_moments_free(&test->later_half[group]);
        kl_moments_free(&test->result.groups[group]);
    }
    for (size_t order = 0; order < KL_MAX_ORDER; order++) {
        kl_curve_free(&test->result.orders[order]);
    }
    kl_curve_free(&test->result.tested);
    kl_curve_free(&test->result.halves[0]);
    kl_curve_free(&test->result.halves[1]);
    free(test->result.growth.items);
    free(test);
}

static kl_t_curve tested_curve(const kl_ttest *test, const kl_moments groups[KL_GROUP_COUNT])
{
    return kl_curve_of(groups, test->settings.order, groups->shape.window);
}

static void note_growth(kl_ttest *test, const kl_t_curve *curve)
{
    if (!curve->t) {
        return;
    }
    const size_t channels = KL_MAX(test->settings.channels, 1);
    kl_checkpoint point = {test->seen, curve->max_t, curve->threshold, {0}};
    for (size_t sample = 0; sample < test->result.sample_count; sample++) {
        double *highest = &point.channel_max_t[sample % channels];
        *highest = fmax(*highest, fabs(curve->t[sample]));
    }
    KL_PUSH(test->result.growth, point);
}

static void merge_segment(kl_ttest *test, const kl_moments segment[KL_GROUP_COUNT])
{
    const uint64_t middle = test->trace_count / 2;
    for (size_t group = 0; group < KL_GROUP_COUNT; group++) {
        kl_moments_merge(&test->result.groups[group], &segment[group]);
        if (test->seen > middle) {
            kl_moments_merge(&test->later_half[group], &segment[group]);
        }
    }
    if (test->seen == middle) {
        test->result.halves[0] = tested_curve(test, test->result.groups);
    }
    if (kl_is_checkpoint(test->seen) && test->seen < test->trace_count) {
        kl_t_curve curve = tested_curve(test, test->result.groups);
        note_growth(test, &curve);
        kl_curve_free(&curve);
    }
}

static void close_segment(kl_ttest *test, kl_moments segment[KL_GROUP_COUNT])
{
    if (test->sink) {
        test->sink(test->sink_context, segment);
    } else {
        merge_segment(test, segment);
    }
    for (size_t group = 0; group < KL_GROUP_COUNT; group++) {
        kl_moments_clear(&segment[group]);
    }
    test->segment_end = kl_segment_at(test->trace_count, test->seen).end;
}

static void close_block(kl_ttest *test)
{
    const bool has_long_segments = test->long_segment->tiles != NULL;
    for (size_t group = 0; has_long_segments && group < KL_GROUP_COUNT; group++) {
        kl_moments_merge(&test->long_segment[group], &test->block[group]);
        kl_moments_clear(&test->block[group]);
    }
    if (test->seen == test->segment_end) {
        close_segment(test, has_long_segments ? test->long_segment : test->block);
    }
}

/* How many more traces the open block takes. */
static uint64_t room_in_block(const kl_ttest *test)
{
    return KL_MIN(KL_BLOCK_TRACES - test->seen % KL_BLOCK_TRACES, test->segment_end - test->seen);
}

static void add_to_block(kl_ttest *test, const kl_trace_chunk *part)
{
    size_t counts[KL_GROUP_COUNT] = {0};
    for (uint32_t trace = 0; trace < part->count; trace++) {
        const size_t group = part->fields[KL_TRACE_GROUP][trace] != 0;
        test->members[group][counts[group]++] = trace;
    }
    for (size_t group = 0; group < KL_GROUP_COUNT; group++) {
        kl_moments_add(&test->block[group], part, test->members[group], counts[group],
                       test->settings.threads);
    }
    test->seen += part->count;
}

void kl_ttest_add(kl_ttest *test, const kl_trace_chunk *chunk)
{
    for (size_t first = 0; first < chunk->count;) {
        const size_t room = (size_t)room_in_block(test);
        const kl_trace_chunk part = kl_chunk_part(chunk, first, KL_MIN(room, chunk->count - first));
        add_to_block(test, &part);
        if (part.count == room) {
            close_block(test);
        }
        first += part.count;
    }
}

uint64_t kl_ttest_seen(const kl_ttest *test)
{
    return test->seen;
}

void kl_ttest_divert(kl_ttest *test, uint64_t first_trace, kl_segment_sink *sink, void *context)
{
    test->seen = first_trace;
    test->segment_end = kl_segment_at(test->trace_count, first_trace).end;
    test->sink = sink;
    test->sink_context = context;
}

bool kl_ttest_add_segment(kl_ttest *test, kl_segment_loader *load, void *context, kl_error *error)
{
    if (!load(context, test->segment_end - test->seen, test->block, error)) {
        return false;
    }
    test->seen = test->segment_end;
    close_segment(test, test->block);
    return true;
}

static bool check_finite(const kl_t_curve *curve, kl_error *error)
{
    return !isnan(curve->max_t) ||
           KL_FAIL(error, KL_BAD_INPUT,
                   "the powers of sample %zu are beyond the range of a double; scale the traces",
                   curve->peak);
}

const kl_ttest_result *kl_ttest_finish(kl_ttest *test, kl_error *error)
{
    kl_ttest_result *result = &test->result;
    if (kl_smaller_count(result->groups) < 2) {
        kl_error_set(error, KL_BAD_INPUT,
                     "group 0 has %" PRIu64 " traces and group 1 has %" PRIu64
                     "; a t-test needs at least 2 in each",
                     result->groups[0].count, result->groups[1].count);
        return NULL;
    }
    result->tested = tested_curve(test, result->groups);
    result->halves[1] = tested_curve(test, test->later_half);
    note_growth(test, &result->tested);
    result->order_count = result->groups->shape.highest_power / 2;
    bool ok = check_finite(&result->tested, error);
    for (uint32_t order = 1; ok && order <= result->order_count; order++) {
        result->orders[order - 1] = kl_curve_of(result->groups, order, 0);
        ok = check_finite(&result->orders[order - 1], error);
    }
    return ok ? result : NULL;
}

size_t kl_constant_samples(const kl_ttest_result *result)
{
    size_t count = 0;
    for (size_t sample = 0; sample < result->sample_count; sample++) {
        count += kl_central_moment(&result->groups[0], sample, 2) == 0 &&
                 kl_central_moment(&result->groups[1], sample, 2) == 0;
    }
    return count;
}
