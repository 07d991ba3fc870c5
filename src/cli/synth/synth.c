#include <stdlib.h>

#include "base/file.h"
#include "cli/commands.h"
#include "cli/flags/analysis.h"
#include "cli/flags/library.h"
#include "cli/flags/power.h"
#include "cli/flags/synthesis.h"
#include "cli/synth/summary.h"
#include "explore/measure.h"
#include "report/result.h"
#include "report/result_folder.h"

enum {
    MAX_BLOCK_COUNT = 1000000000
};

static const kl_flag synth_flags[] = {
    {"fmax", 0, NULL, "find the fastest netlist, and tabulate area against delay"},
    {"count", 'n', "N", "how many random blocks to verify (default 1000, or 256 if slow)"},
    {"no-opensta", 0, NULL, "skip the second timing, which is slow on large designs"},
    {0},
};

static bool read_settings(const kl_arguments *arguments, const kl_analysis_settings *analysis,
                          kl_measure_settings *settings, kl_error *error)
{
    *settings = (kl_measure_settings){
        .seed = analysis->seed,
        .opensta = !kl_flag_given(arguments, "no-opensta"),
    };
    return kl_read_fpga_flags(arguments, &settings->fpga, error) &&
           kl_read_synthesis_flags(arguments, analysis->jobs, &settings->synthesis, error) &&
           kl_read_power_flags(arguments, &settings->power, error) &&
           kl_flag_integer(arguments, "count", 1, MAX_BLOCK_COUNT, &settings->block_count, error);
}

static bool report(const json_t *result, const kl_analysis_settings *analysis, kl_error *error)
{
    if (analysis->json) {
        kl_json_print(result);
    } else {
        kl_print_synth_summary(result);
    }
    if (analysis->output && !kl_report_write_result(analysis->output, result, error)) {
        return false;
    }
    const char *failure = kl_json_string(result, "failure");
    return !*failure || KL_FAIL(error, KL_CHECK_FAILED, "%s", failure);
}

static bool run(const kl_arguments *arguments, kl_error *error)
{
    kl_analysis_settings analysis;
    kl_measure_settings settings;
    if (!kl_read_analysis_flags(arguments, &analysis, error) ||
        !read_settings(arguments, &analysis, &settings, error) ||
        !kl_result_folder_begin(analysis.output, NULL, error)) {
        return false;
    }
    kl_library *library = settings.fpga ? NULL : kl_read_library_flags(arguments, error);
    if (!settings.fpga && !library) {
        return false;
    }
    char *netlist_path = analysis.output ? kl_path_join(analysis.output, "netlist.v") : NULL;
    settings.library = library;
    settings.netlist_path = netlist_path;
    json_t *result = kl_measure(arguments->operands.items[0], &settings, error);
    const bool ok = result && report(result, &analysis, error);
    json_decref(result);
    free(netlist_path);
    kl_library_free(library);
    return ok;
}

const kl_command kl_synth_command = {
    .name = "synth",
    .usage = "DIR [FLAG...]",
    .summary = "synthesise a design, and report its area, delay and energy",
    .details = "Maps the design folder DIR to a cell library or an FPGA family, checks the\n"
               "netlist against the C model, and reports its size, speed and energy. With -o it\n"
               "writes result.json, report.html and netlist.v. It exits with 1 when the netlist\n"
               "is wrong, misses the period or does not fit the FPGA.\n",
    .example = "keylathe synth my-core --goal speed -o results",
    .min_operands = 1,
    .max_operands = 1,
    .flag_tables = {kl_synthesis_flags, synth_flags, kl_library_flags, kl_fpga_flags,
                    kl_power_flags, kl_analysis_flags},
    .run = run,
};
