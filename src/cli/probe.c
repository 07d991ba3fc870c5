#include <inttypes.h>
#include <stdio.h>
#include <string.h>

#include "assess/probe/probe.h"
#include "cli/commands.h"
#include "cli/flags/library.h"
#include "cli/flags/synthesis.h"
#include "cli/subject.h"
#include "flow/description.h"
#include "report/line_plot.h"
#include "report/result.h"

enum {
    MOST_MEGABYTES = 1000 * 1000,
    MOST_PRINTED = 5,
    MOST_SIGNALS_PRINTED = 8
};

static const kl_flag probe_flags[] = {
    {"count", 'n', "N", "how many simulations, in both groups (default 1000000)"},
    {"order", 0, "K", "how many probes an attacker has: 1 (the default) or 2"},
    {"no-glitches", 0, NULL, "a probe sees its net alone, not the flops behind it"},
    {"no-transitions", 0, NULL, "a probe sees one cycle, not the one before as well"},
    {"no-proof", 0, NULL, "judge by statistics alone"},
    {"fixed", 0, "zero|random", "the fixed key and data (default zero)"},
    {"decrypt", 0, NULL, "probe decryption, in a design with a decrypt input"},
    {"memory", 0, "MB", "the most memory for the analysis (default 900)"},
    {0},
};

static bool read_probe_flags(const kl_arguments *arguments, kl_probe_request *request,
                             kl_error *error)
{
    uint64_t order = 1;
    if (!kl_flag_integer(arguments, "count", 1, KL_MAX_PROBE_SIMULATIONS, &request->simulations,
                         error) ||
        !kl_flag_integer(arguments, "order", 1, 2, &order, error) ||
        !kl_flag_integer(arguments, "memory", 1, MOST_MEGABYTES, &request->megabytes, error)) {
        return false;
    }
    request->order = (uint32_t)order;
    request->no_glitches = kl_flag_given(arguments, "no-glitches");
    request->no_transitions = kl_flag_given(arguments, "no-transitions");
    request->no_proof = kl_flag_given(arguments, "no-proof");
    request->decrypt = kl_flag_given(arguments, "decrypt");
    const char *fixed = kl_flag_text(arguments, "fixed");
    request->fixed_at_random = fixed && strcmp(fixed, "random") == 0;
    return !fixed || request->fixed_at_random || strcmp(fixed, "zero") == 0 ||
           KL_FAIL(error, KL_BAD_INPUT, "--fixed is zero or random, not '%s'", fixed);
}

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

static void print_result(const kl_probe_request *request, const kl_probe_result *result,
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

static bool write_report(const char *folder, const kl_probe_result *result, const json_t *document,
                         kl_error *error)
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

static bool check_verdict(const kl_probe_result *result, kl_error *error)
{
    if (result->leaking_tests > 0) {
        return KL_FAIL(error, KL_CHECK_FAILED, "the design leaks");
    }
    return result->unjudged == 0 ||
           KL_FAIL(error, KL_CHECK_FAILED,
                   "the verdict is inconclusive; raise -n or --memory, or change the design so "
                   "that the proof covers it");
}

static bool probe_subject(const kl_probe_request *request, const kl_analysis_settings *analysis,
                          json_t *document, kl_error *error)
{
    static const char *const in_folder[] = {"result.json", "report.html", NULL};
    if (!kl_prepare_output(analysis, request->design->path, "", in_folder, error)) {
        return false;
    }
    kl_probe_result result;
    bool ok = kl_probe_design(request, &result, error);
    if (ok) {
        kl_probe_to_json(request, &result, document);
        if (analysis->json) {
            kl_json_print(document);
        } else {
            print_result(request, &result, document);
        }
        ok = (!analysis->output || write_report(analysis->output, &result, document, error)) &&
             check_verdict(&result, error);
    }
    kl_probe_result_free(&result);
    return ok;
}

static bool run_probe(const kl_arguments *arguments, kl_error *error)
{
    kl_analysis_settings analysis;
    kl_probe_request request = {.simulations = KL_DEFAULT_PROBE_SIMULATIONS,
                                .megabytes = KL_DEFAULT_PROBE_MEGABYTES};
    if (!kl_read_analysis_flags(arguments, &analysis, error) ||
        !read_probe_flags(arguments, &request, error)) {
        return false;
    }
    kl_subject subject;
    bool ok = kl_subject_open("probe", arguments, &analysis, &subject, error);
    request.design = subject.design;
    request.netlist = subject.netlist;
    request.seed = analysis.seed;
    request.threads = analysis.jobs;
    ok = ok && probe_subject(&request, &analysis, subject.document, error);
    kl_subject_close(&subject);
    return ok;
}

const kl_command kl_probe_command = {
    .name = "probe",
    .usage = "DIR [-n N] [--order K] [--no-glitches]",
    .summary = "test a design's masking in the probing model",
    .details = "Asks of every net of the netlist, in every cycle, whether a probe on it learns\n"
               "anything about the key or the data, with glitches and transitions. Narrow probes\n"
               "are tested by statistics, and wide ones need a proof from the design's gadgets.\n"
               "A leak, or a probe that neither can judge, is named and gives exit status 1.\n",
    .example = "keylathe probe examples/dom-and",
    .min_operands = 1,
    .max_operands = 1,
    .flag_tables = {probe_flags, kl_library_flags, kl_synthesis_flags, kl_analysis_flags},
    .run = run_probe,
};
