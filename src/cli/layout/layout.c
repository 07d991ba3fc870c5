#include <math.h>
#include <stdlib.h>

#include "base/file.h"
#include "cli/commands.h"
#include "cli/flags/synthesis.h"
#include "cli/layout/output.h"
#include "cli/subject.h"
#include "explore/measure_layout.h"
#include "flow/assembly.h"
#include "netlist/verilog.h"
#include "report/result.h"
#include "report/result_folder.h"

enum {
    LOWEST_DENSITY = 10,
    HIGHEST_DENSITY = 95,
    LONGEST_HOLD_MARGIN_NS = 2,
    LONGEST_CLOCK_NS = 10000,
    SIMULATED_BLOCKS = 256,
    LONG_RUN_SECONDS = 20
};

#define NETLIST_FILE "netlist.v"

static const kl_flag layout_flags[] = {
    {"density", 0, "PERCENT", "how much of the core the cells cover (default 70)"},
    {"clock", 0, "NS", "the period for slack and power (default --period, or else 10)"},
    {"hold-margin", 0, "NS", "how much hold time to ask beyond the cells' (default 0.05)"},
    {"no-hold-repair", 0, NULL, "only explain hold violations, and add no buffers for them"},
    {0},
};

static bool read_settings(const kl_arguments *arguments, uint64_t seed,
                          kl_layout_settings *settings, kl_error *error)
{
    uint64_t percent = 70;
    kl_clocking clocking = {.period_ns = 10, .hold_margin_ns = 0.05};
    if (!kl_flag_integer(arguments, "density", LOWEST_DENSITY, HIGHEST_DENSITY, &percent, error) ||
        !kl_flag_positive(arguments, "period", &clocking.period_ns, error) ||
        !kl_flag_positive(arguments, "clock", &clocking.period_ns, error) ||
        !kl_flag_positive(arguments, "hold-margin", &clocking.hold_margin_ns, error)) {
        return false;
    }
    if (clocking.hold_margin_ns > LONGEST_HOLD_MARGIN_NS || clocking.period_ns > LONGEST_CLOCK_NS) {
        return KL_FAIL(error, KL_BAD_INPUT, "--hold-margin may be at most %d ns, and --clock %d ns",
                       LONGEST_HOLD_MARGIN_NS, LONGEST_CLOCK_NS);
    }
    *settings = (kl_layout_settings){(double)percent / 100, clocking,
                                     !kl_flag_given(arguments, "no-hold-repair"), seed};
    return true;
}

/* An earlier layout's netlist may be this design's source. */
static bool prepare_output(const char *folder, const kl_design *design, kl_error *error)
{
    char *netlist_path = kl_path_join(folder, NETLIST_FILE);
    bool ok = true;
    for (size_t i = 0; ok && i < design->source_count; i++) {
        ok = kl_check_spares_source(netlist_path, design->sources[i], error);
    }
    free(netlist_path);
    static const char *const written[] = {NETLIST_FILE,         KL_ROUTED_DEF,      KL_CHIP_SPEF,
                                          KL_CHIP_GDS,          KL_DRC_REPORT,      KL_LVS_REPORT,
                                          KL_PLACEMENT_PICTURE, KL_ROUTING_PICTURE, NULL};
    return ok && kl_result_folder_begin(folder, written, error);
}

static void announce_duration(const kl_netlist *netlist)
{
    const double seconds = kl_layout_seconds(netlist);
    if (seconds >= LONG_RUN_SECONDS) {
        const bool in_minutes = seconds >= 100;
        fprintf(stderr, "Laying out %zu cells takes roughly %.0f %s on one free processor.\n",
                netlist->instances.count, in_minutes ? seconds / 60 : 10 * round(seconds / 10),
                in_minutes ? "minutes" : "seconds");
    }
}

static bool copy_out(kl_scratch *scratch, const char *name, const char *folder, kl_error *error)
{
    kl_text content = {0};
    char *path = kl_path_join(folder, name);
    const bool ok =
        kl_scratch_read(scratch, name, &content, error) && kl_write_text(path, &content, error);
    free(path);
    kl_text_free(&content);
    return ok;
}

static bool write_output(const char *folder, kl_layout *layout, const json_t *result,
                         kl_error *error)
{
    static const char *const files[] = {KL_ROUTED_DEF, KL_CHIP_SPEF, KL_CHIP_GDS, KL_DRC_REPORT,
                                        KL_LVS_REPORT};
    kl_text pictures = {0};
    char *netlist_path = kl_path_join(folder, NETLIST_FILE);
    bool ok = kl_netlist_write_verilog(layout->chip.netlist, netlist_path, error);
    for (size_t i = 0; ok && i < KL_COUNT(files); i++) {
        ok = copy_out(&layout->scratch, files[i], folder, error);
    }
    ok = ((ok && kl_draw_layout(layout, folder, &pictures, error)) ||
          kl_rescue_result(result, error)) &&
         kl_report_write_plotted_result(folder, result, &pictures, error);
    free(netlist_path);
    kl_text_free(&pictures);
    return ok;
}

static bool report(kl_layout *layout, const json_t *result, const kl_analysis_settings *analysis,
                   kl_error *error)
{
    if (analysis->json) {
        kl_json_print(result);
    } else {
        kl_print_layout_summary(result);
    }
    if (analysis->output && !write_output(analysis->output, layout, result, error)) {
        return false;
    }
    const char *failure = kl_json_string(result, "failure");
    return !*failure || KL_FAIL(error, KL_CHECK_FAILED, "%s", failure);
}

static bool lay_out(const kl_subject *subject, const kl_layout_settings *settings,
                    const kl_analysis_settings *analysis, kl_error *error)
{
    const kl_measure_settings measuring = {.synthesis.threads = analysis->jobs,
                                           .seed = analysis->seed,
                                           .block_count = SIMULATED_BLOCKS};
    const kl_net clock = kl_clock_net(subject->design, subject->netlist);
    if (!kl_layout_accepts(subject->netlist, error)) {
        return false;
    }
    announce_duration(subject->netlist);
    kl_layout layout;
    const bool ok = kl_lay_out(subject->netlist, clock, settings, &layout, error) &&
                    kl_measure_layout(subject->document, subject->design, &layout, settings,
                                      &measuring, error) &&
                    report(&layout, subject->document, analysis, error);
    kl_layout_close(&layout);
    return ok;
}

static bool run(const kl_arguments *arguments, kl_error *error)
{
    kl_analysis_settings analysis;
    kl_layout_settings settings;
    if (!kl_read_analysis_flags(arguments, &analysis, error) ||
        !read_settings(arguments, analysis.seed, &settings, error)) {
        return false;
    }
    kl_subject subject;
    const bool ok = kl_subject_open("layout", arguments, &analysis, &subject, error) &&
                    (!analysis.output || prepare_output(analysis.output, subject.design, error)) &&
                    lay_out(&subject, &settings, &analysis, error);
    kl_subject_close(&subject);
    return ok;
}

const kl_command kl_layout_command = {
    .name = "layout",
    .usage = "DIR [FLAG...]",
    .summary = "place and route a design, and check and time the layout",
    .details = "Lays out the design folder DIR on the osu018 cells, with a clock tree. Reports\n"
               "DRC, LVS, and slack and power with the routed wires, and exits with 1 when a\n"
               "check fails. With -o it writes the report with pictures, and the netlist, DEF,\n"
               "SPEF and GDS. Debian's osu018 has no cell geometry: the GDS is no tape-out file.\n",
    .example = "keylathe layout my-core --density 70 --clock 10 -o chip",
    .min_operands = 1,
    .max_operands = 1,
    .flag_tables = {layout_flags, kl_synthesis_flags, kl_analysis_flags},
    .run = run,
};
