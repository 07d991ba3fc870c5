#include "cli/probe/output.h"

#include <inttypes.h>
#include <stdio.h>

#include "flow/description.h"
#include "report/line_plot.h"
#include "report/result.h"

enum {
    MOST_PRINTED = 5,
    MOST_SIGNALS_PRINTED = 8
};

static void print_findings(const kl_probe_result *result)
{
    for (size_t i = 0; i < KL_MIN(result->findings.count, (size_t)MOST_PRINTED); i++) {
        const kl_probe_finding *finding = &result->findings.items[i];
        printf("\nLeak at %s in cycle %d", finding->probes[0].net, finding->probes[0].cycle);
        if (finding->probes[1].net) {
            printf(" and %s in cycle %d", finding->probes[1].net, finding->probes[1].cycle);
        }
        printf(" (evidence %.0f), from:\n", finding->evidence);
        for (uint32_t k = 0; k < KL_MIN(finding->signal_count, (uint32_t)MOST_SIGNALS_PRINTED);
             k++) {
            printf("  %s\n", finding->signals[k]);
        }
        if (finding->signal_count > MOST_SIGNALS_PRINTED) {
            printf("  and %u more\n", finding->signal_count - MOST_SIGNALS_PRINTED);
        }
        if (finding->contradicts_proof) {
            puts("  The proof covers this probe, so an assumption fails or Keylathe has a bug.");
        }
    }
    if (result->findings.count > MOST_PRINTED) {
        puts("\n--json and -o list more findings.");
    }
}

static void print_gaps(const kl_probe_result *result)
{
    for (size_t i = 0; i < KL_MIN(result->gaps.count, (size_t)MOST_PRINTED); i++) {
        const kl_probe_gap *gap = &result->gaps.items[i];
        printf("\nUnjudged: %s in cycle %d, of width %u. No proof covers it:\n  %s.\n",
               gap->probe.net, gap->probe.cycle, gap->width, gap->reason);
    }
    if (result->untested > 0) {
        printf("\n%" PRIu64 " were too many to test; a larger --memory takes more.\n",
               result->untested);
    }
}

void kl_print_probe_summary(const kl_probe_request *request, const kl_probe_result *result,
                            const json_t *document)
{
    printf("%s: %s\n", request->design->top, kl_json_string(document, "verdict"));
    printf("%s: %" PRIu64 " over %u cycles; %" PRIu64 " proved, %" PRIu64
           " more judged by statistics, %" PRIu64 " unjudged\n",
           request->order == 1 ? "Probes" : "Pairs of probes", result->probes, result->cycle_count,
           result->proved, result->probes - result->proved - result->unjudged, result->unjudged);
    printf("Statistical tests: %" PRIu64 ", which judge up to %u bits; highest evidence %.1f, "
           "threshold %.1f\n",
           result->tests, result->judged_width, result->max_evidence, result->threshold);
    for (size_t i = 0; i < result->assumptions.count; i++) {
        puts(result->assumptions.items[i]);
    }
    kl_print_notes(document);
    if (result->leaking_tests > 0) {
        print_findings(result);
    } else {
        print_gaps(result);
    }
}

bool kl_write_probe_report(const char *folder, const kl_probe_result *result,
                           const json_t *document, kl_error *error)
{
    const kl_series evidence = {.x_first = result->first_cycle,
                                .y = result->evidence_by_cycle,
                                .count = result->cycle_count};
    const kl_threshold threshold = {.label = "Threshold", .y = result->threshold};
    const kl_line_plot plot = {
        .title = "Evidence of leakage in each cycle",
        .note = "The highest of the cycle's statistical tests. A gap means that none was run.",
        .x_label = "Cycle",
        .y_label = "Evidence, -log10 p",
        .y_log = result->max_evidence > 10 * result->threshold,
        .series = &evidence,
        .series_count = 1,
        .thresholds = &threshold,
        .threshold_count = 1,
    };
    kl_text plots = {0};
    kl_line_plot_add(&plots, &plot);
    const bool ok = kl_report_write_plotted_result(folder, document, &plots, error);
    kl_text_free(&plots);
    return ok;
}
