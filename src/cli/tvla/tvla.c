#include "cli/commands.h"
#include "cli/flags/library.h"
#include "cli/flags/power.h"
#include "cli/flags/synthesis.h"
#include "cli/flags/trace.h"
#include "cli/leak_flags.h"
#include "cli/shards/work.h"
#include "cli/trace_origin.h"
#include "cli/tracer_flags.h"
#include "cli/tvla/job.h"
#include "traces/writer.h"

enum {
    FEWEST_TRACES = 4
};

#define MOST_TRACES UINT64_C(1000000000000)

static const kl_flag tvla_flags[] = {
    {"count", 'n', "N", "traces in both groups together (default 20000, or all)"},
    {"order", 0, "K", "test the moment of order 1 (the default), 2 or 3"},
    {"bivariate", 0, NULL, "the second order, on every pair of samples"},
    {"window", 0, "N", "the same, on pairs at most N samples apart"},
    {"save-traces", 0, "FILE", "also write the traces, as .npy, .trs or .h5"},
    {0},
};

static bool read_statistics(kl_tvla_job *job, kl_error *error)
{
    const kl_arguments *arguments = job->arguments;
    const bool bivariate =
        kl_flag_given(arguments, "bivariate") || kl_flag_given(arguments, "window");
    uint64_t order = bivariate ? 2 : 1;
    uint64_t window = 0;
    if (!kl_flag_integer(arguments, "count", FEWEST_TRACES, MOST_TRACES, &job->count, error) ||
        !kl_flag_integer(arguments, "order", 1, KL_MAX_ORDER, &order, error) ||
        !kl_flag_integer(arguments, "window", 1, INT32_MAX, &window, error)) {
        return false;
    }
    job->statistics = (kl_ttest_settings){
        .order = (uint32_t)order,
        .bivariate = bivariate,
        .window = (size_t)window,
        .threads = job->analysis.jobs,
    };
    return !bivariate || order == 2 ||
           KL_FAIL(error, KL_BAD_INPUT, "--bivariate and --window test the second order only");
}

static bool test_source(kl_tvla_job *job, kl_error *error)
{
    if (kl_flag_given(job->arguments, "traces")) {
        return kl_tvla_of_files(job, error);
    }
    return kl_names_firmware(job->arguments) ? kl_tvla_of_firmware(job, error)
                                             : kl_tvla_of_design(job, error);
}

static bool run_tvla(const kl_arguments *arguments, kl_error *error)
{
    kl_tvla_job job = {.arguments = arguments};
    const char *saved = kl_flag_text(arguments, "save-traces");
    const bool ok =
        kl_check_trace_origin(arguments, kl_tvla_design_flags, NULL, error) &&
        kl_read_divisible_flags(arguments, &job.analysis, error) && read_statistics(&job, error) &&
        (!saved || kl_trace_writer_check_path(saved, error)) && test_source(&job, error);
    kl_ttest_free(job.test);
    return ok;
}

const kl_command kl_tvla_command = {
    .name = "tvla",
    .usage = "DIR [-n N] [--order K] | --traces FILE --groups FILE",
    .summary = "test a design, or measured traces, for power leakage",
    .details = "Compares two groups of power traces with Welch's t-test. A design's traces are\n"
               "simulated gate by gate, with glitches, and a leak is traced to its cycles,\n"
               "modules and nets. A leak gives exit status 1. A pass means only that none was\n"
               "found with that many traces under this model.\n"
               "\n"
               "Firmware leaks Hamming weights and distances, and a leak is traced to its\n"
               "instruction and source line, with the two values that met.\n",
    .example = "keylathe tvla my-core -n 100000 -o leakage",
    .min_operands = 0,
    .max_operands = SIZE_MAX,
    .flag_tables = {tvla_flags, kl_tvla_design_flags, kl_tracer_flags, kl_leak_flags,
                    kl_power_flags, kl_library_flags, kl_synthesis_flags, kl_trace_flags,
                    kl_shard_flags, kl_analysis_flags},
    .run = run_tvla,
};
