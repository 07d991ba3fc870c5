#include <string.h>

#include "assess/probe/probe.h"
#include "cli/commands.h"
#include "cli/flags/library.h"
#include "cli/flags/synthesis.h"
#include "cli/probe/output.h"
#include "cli/subject.h"

enum {
    MOST_MEGABYTES = 1000 * 1000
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
            kl_print_probe_summary(request, &result, document);
        }
        ok = (!analysis->output ||
              kl_write_probe_report(analysis->output, &result, document, error)) &&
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
