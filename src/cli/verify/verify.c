#include <inttypes.h>
#include <stdio.h>

#include "assess/verify.h"
#include "base/wrap.h"
#include "cli/commands.h"
#include "cli/firmware_subject.h"
#include "cli/flags/analysis.h"
#include "cli/flags/library.h"
#include "cli/flags/power.h"
#include "cli/flags/synthesis.h"
#include "cli/verify/firmware.h"
#include "explore/measure.h"
#include "flow/description.h"
#include "flow/synthesis.h"
#include "report/figure.h"
#include "report/result.h"
#include "report/result_folder.h"

enum {
    MAX_COUNT = 1000 * 1000 * 1000
};

static const kl_flag verify_flags[] = {
    {"count", 'n', "N", "how many random keys and blocks to check (default 1000; fewer if slow)"},
    {"every-cycle", 0, NULL, "simulate the glitches of a slow design in all cycles, not a sample"},
    {0},
};

typedef struct {
    kl_analysis_settings analysis;
    kl_measure_settings measure;
    const kl_design *design;
    bool every_cycle;
} verify_job;

static void print_energy(const kl_verification *result)
{
    const kl_block_energy *energy = &result->energy;
    printf("Modelled energy a block: %s pJ (%" PRIu64 " sampled",
           kl_round_number(energy->block.total_pj).text, energy->blocks);
    if (energy->estimated) {
        printf("; --every-cycle gives the spread and the costliest cycle)\n");
    } else {
        printf(", from %s to %s; costliest cycle %s)\n", kl_round_number(energy->lowest_pj).text,
               kl_round_number(energy->highest_pj).text,
               kl_round_number(energy->peak_cycle_pj).text);
    }
    if (result->key_load_cycles > 0) {
        printf("Modelled energy a key load, not included above: %s pJ\n",
               kl_round_number(energy->key_load.total_pj).text);
    }
    kl_text model = {0};
    kl_text_add_wrapped(&model, "Energy model: ", "", energy->model);
    fputs(kl_text_string(&model), stdout);
    kl_text_free(&model);
}

static void print_length(const char *what, uint32_t lowest, uint32_t longest)
{
    printf("  %s of every length from %u to %u bytes\n", what, lowest, longest);
}

static void print_messages_pass(const kl_design *design, const kl_verification *result)
{
    const kl_model *model = design->model;
    printf("%s agrees with the model of %s on %" PRIu64 " random operation%s, with %u bytes in and "
           "%u out.\n",
           design->top, model->name, result->count, result->count == 1 ? "" : "s",
           model->key_bytes + model->block_bytes, model->output_bytes);
    if (result->irregular_count > 0) {
        printf("So it does on %u more, with:\n", result->irregular_count);
    }
    if (design->input_varies) {
        print_length("inputs", 0, kl_longest_trial_bytes(model));
    }
    if (design->output_varies) {
        print_length("outputs", 1, kl_longest_trial_bytes(model));
    }
    if (kl_design_stalls(design)) {
        printf("  random stalls\n");
    }
}

static void print_blocks_pass(const kl_design *design, const kl_verification *result)
{
    printf("%s agrees with the model of %s on %" PRIu64 " random %s.\n", design->top,
           design->model->name, result->count,
           result->count == 1 ? "key and block" : "keys and blocks");
}

static void print_pass(const kl_design *design, const kl_verification *result)
{
    if (kl_is_message_model(design->model)) {
        print_messages_pass(design, result);
    } else {
        print_blocks_pass(design, result);
    }
    printf("Cycles from start to done: ");
    if (result->fewest_cycles != result->cycles) {
        printf("%u to ", result->fewest_cycles);
    }
    printf("%u\nCycles from start to start: %g\n", result->cycles, result->interval_cycles);
    if (result->key_load_cycles > 0) {
        printf("Cycles to load a key: %u\n", result->key_load_cycles);
    }
    print_energy(result);
}

static bool simulate(const verify_job *job, const kl_netlist *netlist, json_t *document,
                     kl_verification *result, kl_error *error)
{
    kl_timing *timing = kl_timing_analyse(netlist, kl_clock_net(job->design, netlist), error);
    if (!timing) {
        return false;
    }
    kl_verify_request request = kl_measure_request(job->design, netlist, &job->measure);
    request.power = &job->measure.power;
    request.glitch_stride = job->every_cycle ? 1 : 0;
    request.period_ns =
        kl_measure_add_period(document, timing->delay_ns, job->measure.synthesis.period_ns);
    const bool ok = kl_verify(&request, result, error);
    kl_timing_free(timing);
    return ok;
}

static bool check_netlist(const verify_job *job, const kl_netlist *netlist, json_t *document,
                          kl_error *error)
{
    kl_verification result;
    if (!simulate(job, netlist, document, &result, error)) {
        return false;
    }
    json_object_set_new(document, "algorithm", json_string(job->design->model->name));
    kl_verification_to_json(&result, netlist, document);
    const char *failure = kl_json_string(document, "failure");
    const bool passed = result.passed && !*failure;
    json_object_set_new(document, "passed", json_boolean(passed));
    kl_describe_synthesis(document, job->design, netlist, &job->measure.synthesis);
    if (job->analysis.json) {
        kl_json_print(document);
    } else if (result.passed) {
        print_pass(job->design, &result);
        kl_print_notes(document);
    }
    const char *folder = job->analysis.output;
    const bool ok = (!folder || kl_report_write_result(folder, document, error)) &&
                    (passed || KL_FAIL(error, KL_CHECK_FAILED, "%s", failure));
    kl_verification_free(&result);
    return ok;
}

static bool verify_design(verify_job *job, const kl_arguments *arguments, kl_error *error)
{
    if (!kl_check_has_model(job->design, error)) {
        return false;
    }
    if (job->measure.block_count == 0) {
        job->measure.block_count = kl_default_verify_count(job->design);
    }
    kl_library *library = kl_read_library_flags(arguments, error);
    job->measure.library = library;
    json_t *document = library ? kl_measure_conditions("verify", &job->measure, error) : NULL;
    kl_netlist *netlist =
        document ? kl_synthesise(job->design, library, &job->measure.synthesis, error) : NULL;
    const bool ok = netlist && check_netlist(job, netlist, document, error);
    kl_netlist_free(netlist);
    json_decref(document);
    kl_library_free(library);
    return ok;
}

static bool run_verify(const kl_arguments *arguments, kl_error *error)
{
    verify_job job = {.every_cycle = kl_flag_given(arguments, "every-cycle")};
    if (!kl_read_analysis_flags(arguments, &job.analysis, error) ||
        !kl_read_synthesis_flags(arguments, job.analysis.jobs, &job.measure.synthesis, error) ||
        !kl_read_power_flags(arguments, &job.measure.power, error) ||
        !kl_flag_integer(arguments, "count", 1, MAX_COUNT, &job.measure.block_count, error)) {
        return false;
    }
    if (kl_names_firmware(arguments)) {
        return kl_verify_of_firmware(arguments, &job.analysis, job.measure.block_count, error);
    }
    job.measure.seed = job.analysis.seed;
    kl_design *design = kl_design_read(arguments->operands.items[0], error);
    job.design = design;
    const bool ok =
        design && kl_refuse_flags(arguments, kl_firmware_verify_flags, "is for firmware", error) &&
        kl_result_folder_begin(job.analysis.output, NULL, error) &&
        verify_design(&job, arguments, error);
    kl_design_free(design);
    return ok;
}

const kl_command kl_verify_command = {
    .name = "verify",
    .usage = "DIR [-n N]",
    .summary = "check a design's netlist, or firmware, against the C model",
    .details =
        "Synthesises the design folder, or takes its netlist from the cache, and runs random\n"
        "keys and blocks through the gates. A wrong output, a broken handshake or a missed\n"
        "--period is shown, and gives exit status 1.\n"
        "\n"
        "Firmware runs on a simulated processor, which gives its instructions, cycles,\n"
        "sizes and stack use, and says whether paths or addresses depend on secrets.\n",
    .example = "keylathe verify my-core -n 10000",
    .min_operands = 1,
    .max_operands = 1,
    .flag_tables = {verify_flags, kl_firmware_verify_flags, kl_library_flags, kl_synthesis_flags,
                    kl_power_flags, kl_analysis_flags},
    .run = run_verify,
};
