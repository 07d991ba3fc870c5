#include <stdlib.h>

#include "assess/cpa/selection.h"
#include "cli/cpa/output.h"
#include "report/line_plot.h"

enum {
    MAX_BYTE_SERIES = KL_CPA_MAX_DEPTH * KL_MAX_BLOCK_BYTES
};

static void add_rank_plot(kl_text *plots, const kl_cpa_result *result, const json_t *ranks)
{
    const size_t count = result->checkpoint_count;
    double traces[KL_CPA_MAX_CHECKPOINTS];
    double worst[KL_CPA_MAX_CHECKPOINTS];
    for (size_t i = 0; i < count; i++) {
        traces[i] = (double)result->checkpoints[i];
        worst[i] = kl_json_number(json_array_get(ranks, i), "worst_rank");
    }
    kl_series series[1 + MAX_BYTE_SERIES] = {
        {.label = "the worst byte", .x = traces, .y = worst, .count = count}};
    size_t used = 1;
    double *values = kl_alloc(KL_COUNT(series) * count, sizeof *values);
    for (size_t depth = 0; depth < kl_cpa_depth(result->cipher); depth++) {
        for (size_t byte = 0; byte < result->cipher->block_size; byte++) {
            double *y = values + used * count;
            for (size_t i = 0; i < count; i++) {
                y[i] = result->stages[result->side][depth].ranks[i][byte];
            }
            series[used] = (kl_series){used == 1 ? "each byte" : NULL, traces, .y = y,
                                       .count = count, .faint = true};
            used += kl_cpa_byte_is_needed(result->cipher, result->side, depth, byte);
        }
    }
    kl_line_plot_add(plots, &(kl_line_plot){
                                .title = "Rank of the true key",
                                .note = "The key is recovered once every byte ranks 1 of 256.",
                                .x_label = "Traces",
                                .y_label = "Rank",
                                .x_log = true,
                                .y_log = true,
                                .series = series,
                                .series_count = used,
                            });
    free(values);
}

/* A pair of samples counts for both. */
static void raise_by_sample(double *by_sample, const kl_cpa_points *points, const double *by_point)
{
    for (size_t i = 0; i < points->count; i++) {
        const kl_sample_pair pair = points->pairs[i];
        by_sample[pair.first] = KL_MAX(by_sample[pair.first], by_point[i]);
        by_sample[pair.second] = KL_MAX(by_sample[pair.second], by_point[i]);
    }
}

static void add_time_plot(kl_text *plots, kl_line_plot plot, kl_cpa_timeline timeline,
                          const double *values, size_t count)
{
    kl_series series = {.x_first = (double)timeline.first_sample, .y = values, .count = count};
    plot.x_label = "Sample";
    if (timeline.span) {
        series.x_first = timeline.span->first_cycle;
        series.x_step = 1.0 / timeline.span->samples_per_cycle;
        plot.x_label = kl_span_label(timeline.span);
    }
    plot.series = &series;
    plot.series_count = 1;
    kl_line_plot_add(plots, &plot);
}

void kl_cpa_add_plots(kl_text *plots, const kl_cpa_result *result, kl_cpa_timeline timeline,
                      const json_t *document)
{
    const kl_cpa_points *points = &result->points;
    const size_t length = (size_t)points->pairs[points->count - 1].second + 1;
    double *correlation = kl_alloc(length, sizeof *correlation);
    double *snr = kl_alloc(length, sizeof *snr);
    for (size_t depth = 0; depth < kl_cpa_depth(result->cipher); depth++) {
        const kl_cpa_stage *stage = &result->stages[result->side][depth];
        raise_by_sample(snr, points, stage->scores.snr);
        for (size_t byte = 0; byte < result->cipher->block_size; byte++) {
            const size_t model = kl_cpa_place_in(&stage->models, stage->best->bytes[byte].model);
            raise_by_sample(correlation, points, stage->scores.envelopes + model * points->count);
        }
    }
    if (result->knows_key) {
        add_rank_plot(plots, result, json_object_get(document, "ranks"));
    }
    const kl_line_plot correlation_plot = {
        .title = "Correlation",
        .note = "The greatest of any guess at any byte, under the best model.",
        .y_label = "|r|",
    };
    add_time_plot(plots, correlation_plot, timeline, correlation, length);
    if (result->trace_count >= KL_CPA_MIN_TRACES_FOR_SNR) {
        const kl_line_plot snr_plot = {
            .title = "Signal-to-noise ratio",
            .note = "The greatest for any one byte of the known text. It needs no model or key.",
            .y_label = "SNR",
        };
        add_time_plot(plots, snr_plot, timeline, snr, length);
    }
    free(snr);
    free(correlation);
}
