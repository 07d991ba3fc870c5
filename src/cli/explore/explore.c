#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "base/file.h"
#include "base/name_list.h"
#include "base/stop_signals.h"
#include "cli/commands.h"
#include "cli/explore/work.h"
#include "cli/firmware_subject.h"
#include "cli/flags/analysis.h"
#include "cli/flags/given.h"
#include "cli/flags/library.h"
#include "cli/flags/power.h"
#include "cli/flags/synthesis.h"
#include "cli/shards/call.h"
#include "cli/shards/work.h"
#include "cores/table.h"
#include "explore/assessment.h"
#include "explore/firmware.h"
#include "explore/results.h"
#include "report/exploration.h"
#include "routines/catalogue.h"

#define DEFAULT_FOLDER "keylathe-explore"

static const kl_flag explore_flags[] = {
    {"where", 0, "BUDGET", "keep the points that meet it, such as 'area_kge<10'"},
    {"count", 'n', "N", "random blocks to verify each point with (default 1000, or 256 if slow)"},
    {"assess", 0, NULL, "add the verdicts of tvla and fault to each point"},
    {"traces", 0, "N", "with --assess: traces a point (default 20000)"},
    {"faults", 0, "N", "with --assess: the most faults a point (default 200000)"},
    {0},
};

static const char *const firmware_flags[] = {"where", "count", "assess", "traces", "faults", NULL};

typedef struct {
    kl_analysis_settings analysis;
    kl_measure_settings measure;
    kl_library *library;
    kl_sweep sweep;
    kl_budget budget;
    kl_text synth_flags;
} request;

static bool read_assessment(const kl_arguments *arguments, kl_measure_settings *measure,
                            kl_error *error)
{
    if (!kl_flag_given(arguments, "assess")) {
        return !(kl_flag_given(arguments, "traces") || kl_flag_given(arguments, "faults")) ||
               KL_FAIL(error, KL_BAD_INPUT, "--traces and --faults need --assess");
    }
    if (measure->fpga) {
        return KL_FAIL(error, KL_BAD_INPUT, "--assess needs a cell library, so leave out --fpga");
    }
    measure->assessed_traces = KL_DEFAULT_ASSESSED_TRACES;
    measure->assessed_faults = KL_DEFAULT_ASSESSED_FAULTS;
    return kl_flag_integer(arguments, "traces", 4, INT32_MAX, &measure->assessed_traces, error) &&
           kl_flag_integer(arguments, "faults", 1, INT32_MAX, &measure->assessed_faults, error);
}

static bool read_settings(const kl_arguments *arguments, request *asked, kl_error *error)
{
    kl_measure_settings *measure = &asked->measure;
    if (!kl_read_analysis_flags(arguments, &asked->analysis, error) ||
        !kl_check_shard_flags(arguments, error)) {
        return false;
    }
    if (!asked->analysis.output) {
        asked->analysis.output = DEFAULT_FOLDER;
    }
    *measure = (kl_measure_settings){
        .seed = asked->analysis.seed,
        .firmware = strcmp(arguments->operands.items[0], KL_FIRMWARE_WORD) == 0};
    if (measure->firmware && !kl_check_firmware_flags(arguments, firmware_flags, error)) {
        return false;
    }
    if (kl_flag_given(arguments, "spef")) {
        return KL_FAIL(error, KL_BAD_INPUT,
                       "--spef describes one layout, so give it to `synth` of that design");
    }
    return kl_read_power_flags(arguments, &measure->power, error) &&
           kl_flag_integer(arguments, "count", 1, UINT32_MAX, &measure->block_count, error) &&
           kl_read_synthesis_flags(arguments, asked->analysis.jobs, &measure->synthesis, error) &&
           kl_read_fpga_flags(arguments, &measure->fpga, error) &&
           read_assessment(arguments, measure, error);
}

static bool read_sweep(const kl_arguments *arguments, request *asked, kl_error *error)
{
    static const char *const instead_of_goals[] = {"goal", "period", "fpga"};
    const char *const *words = arguments->operands.items;
    const size_t count = arguments->operands.count;
    if (!(asked->measure.firmware
              ? kl_sweep_expand_firmware(&asked->sweep, words + 1, count - 1, error)
              : kl_sweep_expand(&asked->sweep, kl_cores, words, count,
                                asked->measure.synthesis.goal, error))) {
        return false;
    }
    for (size_t i = 0; asked->sweep.names_goals && i < KL_COUNT(instead_of_goals); i++) {
        if (kl_flag_given(arguments, instead_of_goals[i])) {
            return KL_FAIL(error, KL_BAD_INPUT,
                           "give goal=... or --%s, not both: each chooses how to synthesise",
                           instead_of_goals[i]);
        }
    }
    if (asked->sweep.left_out > 0) {
        fprintf(stderr, "Leaving out %zu of %zu combinations. The first reason: %s\n",
                asked->sweep.left_out, asked->sweep.left_out + asked->sweep.points.count,
                asked->sweep.first_reason.message);
    }
    return true;
}

static bool read_budget(const kl_arguments *arguments, request *asked, kl_error *error)
{
    const kl_flag_values limits = kl_values_of_flag(arguments, "where");
    bool ok = true;
    for (size_t i = 0; ok && i < limits.count; i++) {
        ok = kl_budget_add(&asked->budget, limits.items[i], kl_result_figures(&asked->measure),
                           error);
    }
    free(limits.items);
    return ok;
}

/* `synth` needs the flags that bear on the figures to reproduce them. */
static void collect_synth_flags(const kl_arguments *arguments, kl_text *flags)
{
    static const char *const sweep_only[] = {"where", "assess", "traces", "faults", NULL};
    for (size_t i = 0; i < arguments->flags.count; i++) {
        const kl_given_flag *given = &arguments->flags.items[i];
        if (kl_is_recorded_flag(given->flag->name) &&
            !kl_name_is_among(given->flag->name, sweep_only)) {
            kl_text_add_flag(flags, given);
        }
    }
}

static bool read_library(const kl_arguments *arguments, request *asked, kl_error *error)
{
    if (asked->measure.fpga || asked->measure.firmware) {
        return true;
    }
    asked->library = kl_read_library_flags(arguments, error);
    asked->measure.library = asked->library;
    return asked->library != NULL;
}

/* A sweep can take an hour, so find out now whether its results can be written. */
static bool prepare_folder(const char *folder, kl_error *error)
{
    return kl_make_folders(folder, error) &&
           (access(folder, W_OK | X_OK) == 0 ||
            KL_FAIL(error, KL_SYSTEM_FAILED, "cannot write in %s: %s", folder, strerror(errno)));
}

static bool publish(const request *asked, const json_t *document, kl_error *error)
{
    const bool written = kl_report_write_exploration(asked->analysis.output, document, error);
    if (asked->analysis.json) {
        kl_json_print(document);
    } else {
        kl_report_print_exploration(document);
    }
    fflush(stdout);
    if (written) {
        char *page = kl_path_join(asked->analysis.output, "report.html");
        fprintf(stderr, "Wrote %s, beside results.json and results.csv\n", page);
        free(page);
    }
    return written;
}

static bool check_points(const kl_sweep *sweep, const kl_sweep_run *run, kl_error *error)
{
    size_t failures = 0;
    kl_status worst = KL_OK;
    for (size_t i = 0; i < run->point_count; i++) {
        if (run->outcomes[i].reason) {
            fprintf(stderr, "keylathe: #%zu %s: %s\n", i + 1, sweep->points.items[i].title,
                    run->outcomes[i].reason);
            worst = KL_MAX(worst, run->outcomes[i].status);
            failures++;
        }
    }
    return failures == 0 ||
           KL_FAIL(error, worst, "%zu of %zu points failed; the next run tries only those again",
                   failures, run->point_count);
}

static bool check_budget(const json_t *document, kl_error *error)
{
    if (json_array_size(json_object_get(document, "points")) > 0) {
        return true;
    }
    char *nearest = kl_report_nearest_miss(document);
    kl_error_set(error, KL_CHECK_FAILED, "no point fits the budget; %s", nearest);
    free(nearest);
    return false;
}

static size_t measured_count(const kl_sweep_run *run)
{
    size_t count = 0;
    for (size_t i = 0; i < run->point_count; i++) {
        count += run->outcomes[i].measurement != NULL;
    }
    return count;
}

/* With nothing to show, an earlier run's results are worth more than an empty report. */
static _Noreturn void stop(const request *asked, const kl_sweep_run *run, const json_t *document)
{
    kl_error error;
    if (measured_count(run) > 0 && !publish(asked, document, &error)) {
        fprintf(stderr, "keylathe: %s\n", error.message);
    }
    fprintf(stderr, "keylathe: interrupted after %zu of %zu points; the same command resumes\n",
            measured_count(run), run->point_count);
    kl_end_by_signal(run->stopped_by);
}

static bool conclude(const request *asked, const kl_sweep_run *run, kl_error *error)
{
    json_t *document = kl_results_document(&asked->sweep, &asked->measure, run, &asked->budget,
                                           kl_text_string(&asked->synth_flags));
    if (run->stopped_by != 0) {
        stop(asked, run, document);
    }
    const bool ok = publish(asked, document, error) && check_points(&asked->sweep, run, error) &&
                    check_budget(document, error);
    json_decref(document);
    return ok;
}

static bool explore(const kl_arguments *arguments, kl_error *error)
{
    request asked = {0};
    kl_sweep_run run = {0};
    collect_synth_flags(arguments, &asked.synth_flags);
    const bool ok = read_settings(arguments, &asked, error) &&
                    read_sweep(arguments, &asked, error) && read_budget(arguments, &asked, error) &&
                    read_library(arguments, &asked, error) &&
                    (kl_is_one_shard(arguments) || prepare_folder(asked.analysis.output, error)) &&
                    kl_sweep_run_begin(&run, &asked.sweep, &asked.measure, error) &&
                    kl_do_sweep_work(arguments, &run, error) &&
                    (kl_is_one_shard(arguments) || conclude(&asked, &run, error));
    kl_sweep_run_free(&run);
    kl_text_free(&asked.synth_flags);
    free(asked.budget.items);
    kl_sweep_free(&asked.sweep);
    kl_library_free(asked.library);
    return ok;
}

const kl_command kl_explore_command = {
    .name = "explore",
    .usage = "CORE... [name=a,b|all ...] [CORE... [name=...]] [--where BUDGET] [-o DIR]",
    .summary = "measure a core's variants, and report which to choose",
    .details = "Generates, synthesises and verifies every combination of the options given, and\n"
               "writes report.html, results.json and results.csv (into " DEFAULT_FOLDER "\n"
               "unless -o is given). An option that is not named keeps its default, except the\n"
               "architecture, of which all are tried. `keylathe list CORE` shows the options;\n"
               "goal=area,balanced,speed is one more. Finished points are cached, so after\n"
               "Ctrl-C, or with another budget, only what is missing is measured.\n"
               "Several cores stand side by side in one report. Options belong to the cores\n"
               "named just before them, as in `kalyna aes arch=parallel speedy rounds=7`.\n"
               "--assess adds leakage and fault verdicts, as in --where 'leaks==no, escaped==0'.\n"
               "`explore firmware routine=a,b cpu=all` weighs flash, cycles and stack.\n",
    .example = "keylathe explore kalyna function=enc,unified --where 'area_kge<30' -o results",
    .min_operands = 1,
    .max_operands = SIZE_MAX,
    .flag_tables = {explore_flags, kl_library_flags, kl_synthesis_flags, kl_fpga_flags,
                    kl_power_flags, kl_shard_flags, kl_analysis_flags},
    .run = explore,
};
