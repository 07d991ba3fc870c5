/* The plots and the table in tvla's -o folder. Declared in job.h. */
#include <math.h>
#include <stdlib.h>

#include "assess/tvla/threshold.h"
#include "base/file.h"
#include "cli/tvla/job.h"
#include "report/line_plot.h"
#include "report/result.h"
#include "report/result_folder.h"
#include "report/share_plot.h"

static kl_series series_over_time(const kl_findings *findings, const char *label, const double *y)
{
    const kl_trace_span *span = findings->span;
    return (kl_series){
        .label = label,
        .x_first = span ? span->first_cycle : (double)findings->first_sample,
        .x_step = span ? 1.0 / span->samples_per_cycle : 1,
        .y = y,
        .count = findings->result->sample_count,
    };
}

static const char *time_label(const kl_findings *findings)
{
    return findings->span ? kl_span_label(findings->span) : "Sample";
}

static const char *value_label(const kl_findings *findings)
{
    if (!findings->span) {
        return "Value";
    }
    return findings->span->in_steps ? "Bits" : "Energy (pJ)";
}

static void plot_curve(kl_text *plots, const kl_findings *findings, const kl_t_curve *curve,
                       const char *title, const char *note)
{
    char *label = kl_format("threshold, ±%.2f", curve->threshold);
    const kl_series series = series_over_time(findings, "t", curve->t);
    const kl_threshold lines[] = {
        {label, curve->threshold, false},
        {NULL, -curve->threshold, false},
        {"the usual ±4.5", KL_USUAL_THRESHOLD, true},
        {NULL, -KL_USUAL_THRESHOLD, true},
    };
    kl_line_plot_add(plots,
                     &(kl_line_plot){title, note, time_label(findings), "t", .series = &series,
                                     .series_count = 1, .thresholds = lines,
                                     .threshold_count = KL_COUNT(lines)});
    free(label);
}

static void plot_growth(kl_text *plots, const kl_ttest_result *result)
{
    const size_t count = result->growth.count;
    double *values = kl_alloc(3 * count, sizeof *values);
    for (size_t i = 0; i < count; i++) {
        values[i] = (double)result->growth.items[i].traces;
        values[count + i] = result->growth.items[i].max_t;
        values[2 * count + i] = result->growth.items[i].threshold;
    }
    const kl_series series[] = {
        {"max |t|", values, .y = values + count, .count = count},
        {"threshold", values, .y = values + 2 * count, .count = count},
    };
    const kl_threshold usual = {"the usual 4.5", KL_USUAL_THRESHOLD, true};
    kl_line_plot_add(plots,
                     &(kl_line_plot){"Max |t| against traces",
                                     "A real leak keeps growing, with the root of the traces.",
                                     "Traces", "Max |t|", .x_log = true, .y_log = true,
                                     .series = series, .series_count = KL_COUNT(series),
                                     .thresholds = &usual, .threshold_count = 1});
    free(values);
}

static void plot_means(kl_text *plots, const kl_findings *findings)
{
    const size_t count = findings->result->sample_count;
    double *means = kl_alloc(KL_GROUP_COUNT * count, sizeof *means);
    for (size_t i = 0; i < KL_GROUP_COUNT * count; i++) {
        means[i] = kl_mean(&findings->result->groups[i / count], i % count);
    }
    const kl_series series[] = {series_over_time(findings, "group 0", means),
                                series_over_time(findings, "group 1", means + count)};
    kl_line_plot_add(plots, &(kl_line_plot){"Mean trace", NULL, time_label(findings),
                                            value_label(findings), .series = series,
                                            .series_count = KL_COUNT(series)});
    free(means);
}

static void add_plots(kl_text *plots, const kl_findings *findings, const json_t *document)
{
    const kl_ttest_result *result = findings->result;
    const kl_ttest_settings *settings = findings->settings;
    plot_curve(plots, findings, &result->tested, "t against time",
               settings->bivariate ? "Each sample's strongest pair with itself or a later one."
                                   : NULL);
    plot_growth(plots, result);
    kl_share_plot_add(plots, "Leakage by module",
                      "The share of each module's own cells in the worst cycles.",
                      json_object_get(document, "modules"), "module");
    kl_share_plot_add(plots, "Leakage by function",
                      "The share of each function in the samples that pass the threshold.",
                      json_object_get(document, "functions"), "function");
    for (uint32_t order = 1; order <= result->order_count; order++) {
        if (order != settings->order || settings->bivariate) {
            char *title = kl_format("t at order %u", order);
            plot_curve(plots, findings, &result->orders[order - 1], title,
                       "From the same traces, and no part of the verdict.");
            free(title);
        }
    }
    plot_means(plots, findings);
}

static void write_number(FILE *stream, double value)
{
    fputc(',', stream);
    if (!isnan(value)) {
        fprintf(stream, "%.17g", value);
    }
}

static void write_heading(FILE *stream, const kl_findings *findings)
{
    fprintf(stream, "sample%s%s,t%s", findings->span ? "," : "",
            findings->span ? kl_span_unit(findings->span) : "",
            findings->settings->bivariate ? ",partner" : "");
    for (uint32_t order = 1; order <= findings->result->order_count; order++) {
        fprintf(stream, ",t%u", order);
    }
    for (size_t group = 0; group < KL_GROUP_COUNT; group++) {
        fprintf(stream, ",mean%zu,variance%zu,jarque_bera%zu", group, group, group);
    }
    fputc('\n', stream);
}

static void write_row(FILE *stream, const kl_findings *findings, size_t sample)
{
    const kl_ttest_result *result = findings->result;
    fprintf(stream, "%zu", findings->first_sample + sample);
    if (findings->span) {
        fprintf(stream, ",%d", kl_cycle_of(findings->span, sample));
    }
    write_number(stream, result->tested.t[sample]);
    if (findings->settings->bivariate) {
        fprintf(stream, ",%zu", findings->first_sample + result->tested.partners[sample]);
    }
    for (uint32_t order = 0; order < result->order_count; order++) {
        write_number(stream, result->orders[order].t[sample]);
    }
    for (const kl_moments *group = result->groups; group < result->groups + KL_GROUP_COUNT;
         group++) {
        const double count = (double)group->count;
        write_number(stream, kl_mean(group, sample));
        write_number(stream, kl_central_moment(group, sample, 2) * count / (count - 1));
        write_number(stream, kl_jarque_bera(group, sample));
    }
    fputc('\n', stream);
}

static bool write_table(const char *folder, const kl_findings *findings, kl_error *error)
{
    char *path = kl_path_join(folder, KL_TVLA_TABLE);
    kl_output_file file;
    const bool opened = kl_output_open(&file, path, error);
    free(path);
    if (!opened) {
        return false;
    }
    write_heading(file.stream, findings);
    for (size_t sample = 0; sample < findings->result->sample_count; sample++) {
        write_row(file.stream, findings, sample);
    }
    return kl_output_commit(&file, error);
}

bool kl_tvla_write_report(const char *folder, const kl_findings *findings, const json_t *document,
                          kl_error *error)
{
    kl_text plots = {0};
    add_plots(&plots, findings, document);
    const bool ok = (write_table(folder, findings, error) || kl_rescue_result(document, error)) &&
                    kl_report_write_plotted_result(folder, document, &plots, error);
    kl_text_free(&plots);
    return ok;
}
