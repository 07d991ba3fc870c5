/* keylathe fault: a fault campaign on a design's netlist, or the replay of one fault. */
#include <stdlib.h>
#include <string.h>

#include "assess/fault/replay.h"
#include "assess/fault/result.h"
#include "base/file.h"
#include "cli/commands.h"
#include "cli/fault/firmware.h"
#include "cli/fault/summary.h"
#include "cli/fault/work.h"
#include "cli/firmware_subject.h"
#include "cli/flags/given.h"
#include "cli/flags/library.h"
#include "cli/flags/range.h"
#include "cli/flags/synthesis.h"
#include "cli/subject.h"

enum {
    DEFAULT_SAMPLES = 100000, /* of faults on several sites, which are too many to try all */
    MAX_SAMPLES = 1000 * 1000 * 1000,
};

static const kl_flag fault_flags[] = {
    {"sites", 0, "flops|nets", "where faults strike (default flops)"},
    {"model", 0, "flip|stuck0|stuck1",
     "what they do (default flip); firmware: skip (default) or flip"},
    {"duration", 0, "N|lasting", "for how many cycles (default: a flip 1, stuck lasting)"},
    {"count", 'n', "N", "try a sample of N faults, not every site in every cycle"},
    {"at-once", 0, "K", "each fault hits K sites in one cycle; implies a sample"},
    {"cycles", 0, "A:B", "only faults that begin in cycles A to B; the start is 0"},
    {"module", 0, "M", "only sites in this module, instance path or function"},
    {"watch", 0, "N", "watch N cycles past the end (default: two blocks and 16)"},
    {"no-shortcuts", 0, NULL, "simulate every fault in full; slower, same outcomes"},
    {"replay", 0, "SITE@CYCLE", "run this fault alone; repeat it for several sites"},
    {"run", 0, "N", "with --replay: on which of the 256 blocks"},
    {"vcd", 0, "FILE", "with --replay: write the waveforms"},
    {0},
};

static bool read_choice(const kl_arguments *arguments, const char *flag, const char *const *names,
                        uint32_t count, uint32_t *choice, kl_error *error)
{
    const char *given = kl_flag_text(arguments, flag);
    kl_text known = {0};
    for (*choice = 0; given && *choice < count && strcmp(given, names[*choice]) != 0; ++*choice) {
        kl_text_add_item(&known, names[*choice]);
    }
    const bool ok = *choice < count || KL_FAIL(error, KL_BAD_INPUT, "--%s is one of %s; not '%s'",
                                               flag, kl_text_string(&known), given);
    kl_text_free(&known);
    return ok;
}

static bool read_model(const kl_arguments *arguments, kl_fault_settings *settings, kl_error *error)
{
    uint32_t sites = 0;
    uint32_t model = 0;
    if (!read_choice(arguments, "sites", kl_site_kind_names, KL_COUNT(kl_site_kind_names), &sites,
                     error) ||
        !read_choice(arguments, "model", kl_fault_model_names, KL_COUNT(kl_fault_model_names),
                     &model, error)) {
        return false;
    }
    settings->sites = (kl_site_kind)sites;
    settings->model = (kl_fault_model)model;
    const char *text = kl_flag_text(arguments, "duration");
    const bool lasts = text ? strcmp(text, "lasting") == 0 : settings->model != KL_FAULT_FLIP;
    uint64_t duration = lasts ? KL_FAULT_LASTING : 1;
    if (!lasts &&
        !kl_flag_integer(arguments, "duration", 1, KL_MAX_WATCH_CYCLES, &duration, error)) {
        return KL_FAIL(error, KL_BAD_INPUT,
                       "--duration is from 1 to %d cycles, or lasting; not '%s'",
                       KL_MAX_WATCH_CYCLES, text);
    }
    settings->duration = (int32_t)duration;
    return true;
}

static bool read_extent(const kl_arguments *arguments, kl_fault_settings *settings, kl_error *error)
{
    uint64_t strikes = 1;
    uint64_t watch = 0;
    const bool ok =
        kl_flag_integer(arguments, "at-once", 1, KL_MAX_STRIKES, &strikes, error) &&
        kl_flag_integer(arguments, "count", 1, MAX_SAMPLES, &settings->samples, error) &&
        kl_flag_integer(arguments, "watch", 1, KL_MAX_WATCH_CYCLES, &watch, error) &&
        kl_read_range_flag(arguments, "cycles", &settings->has_cycles, &settings->first_cycle,
                           &settings->last_cycle, error);
    settings->strikes = (uint32_t)strikes;
    settings->samples = strikes > 1 && !settings->samples ? DEFAULT_SAMPLES : settings->samples;
    settings->watch = (uint32_t)watch;
    settings->module = kl_flag_text(arguments, "module");
    settings->no_shortcuts =
        kl_flag_given(arguments, "no-shortcuts") || kl_flag_given(arguments, "replay");
    return ok;
}

static bool check_replay_flags(const kl_arguments *arguments, kl_error *error)
{
    return kl_flag_given(arguments, "replay") ||
           !(kl_flag_given(arguments, "run") || kl_flag_given(arguments, "vcd")) ||
           KL_FAIL(error, KL_BAD_INPUT, "--run and --vcd need --replay SITE@CYCLE");
}

static bool inject(void *campaign, kl_work_range faults, kl_outcome_sink *sink, void *context,
                   kl_error *error __attribute__((unused)))
{
    kl_campaign_run_range(campaign, faults, sink, context);
    return true;
}

static bool run_campaign(const kl_arguments *arguments, kl_campaign *campaign,
                         const kl_subject *subject, kl_error *error)
{
    kl_fault_tally tally = kl_fault_tally_new(campaign);
    kl_fault_work work = {
        .assessed.gates = subject,
        .campaign = campaign,
        .fault_count = campaign->fault_count,
        .batch_size = KL_LANE_COUNT,
        .inject = inject,
        .count = kl_fault_tally_add,
        .tally = &tally,
    };
    const bool ok = kl_do_fault_work(arguments, &work, error);
    if (ok && !kl_is_one_shard(arguments)) {
        kl_fault_tally_to_json(&tally, subject->document);
    }
    kl_fault_tally_free(&tally);
    return ok;
}

static bool read_strikes(const kl_arguments *arguments, const kl_campaign *campaign,
                         kl_fault *fault, json_t *replayed, kl_error *error)
{
    const kl_flag_values strikes = kl_values_of_flag(arguments, "replay");
    bool ok = true;
    for (size_t i = 0; ok && i < strikes.count; i++) {
        ok = kl_fault_add_strike(campaign, strikes.items[i], fault, error);
        json_array_append_new(replayed, kl_json_text(strikes.items[i]));
    }
    free(strikes.items);
    return ok;
}

static bool run_replay(const kl_arguments *arguments, const kl_campaign *campaign, json_t *document,
                       kl_error *error)
{
    kl_replay replay = {.vcd_path = kl_flag_text(arguments, "vcd")};
    json_t *strikes = json_array();
    json_object_set_new(document, "replayed", strikes);
    if (!read_strikes(arguments, campaign, &replay.fault, strikes, error)) {
        return false;
    }
    uint64_t run = kl_fault_usual_run(campaign, &replay.fault);
    if (!kl_flag_integer(arguments, "run", 0, KL_LANE_COUNT - 1, &run, error)) {
        return false;
    }
    replay.run = (uint32_t)run;
    return kl_fault_replay(campaign, &replay, document, error);
}

static bool assess(const kl_arguments *arguments, const kl_subject *subject,
                   const kl_fault_settings *settings, kl_error *error)
{
    kl_campaign *campaign = kl_campaign_new(subject->design, subject->netlist, settings, error);
    if (!campaign) {
        return false;
    }
    kl_fault_settings_to_json(campaign, subject->document);
    const bool ok = kl_flag_given(arguments, "replay")
                        ? run_replay(arguments, campaign, subject->document, error)
                        : run_campaign(arguments, campaign, subject, error);
    kl_campaign_free(campaign);
    return ok;
}

static bool prepare_output(const kl_arguments *arguments, const kl_analysis_settings *analysis,
                           const kl_design *design, kl_error *error)
{
    static const char *const in_folder[] = {"result.json", "report.html", NULL};
    const char *vcd = kl_flag_text(arguments, "vcd");
    bool ok = true;
    for (uint32_t i = 0; ok && i <= design->source_count; i++) {
        const char *source = i < design->source_count ? design->sources[i] : design->path;
        ok = kl_prepare_output(analysis, source, "", in_folder, error) &&
             (!vcd || kl_check_spares_source(vcd, source, error));
    }
    return ok;
}

static bool run_fault(const kl_arguments *arguments, kl_error *error)
{
    kl_analysis_settings analysis;
    kl_fault_settings settings = kl_fault_defaults();
    if (!kl_read_divisible_flags(arguments, &analysis, error)) {
        return false;
    }
    if (kl_names_firmware(arguments)) {
        return kl_fault_of_firmware(arguments, &analysis, error);
    }
    if (!kl_refuse_flags(arguments, kl_firmware_fault_flags, "is for firmware", error) ||
        !read_model(arguments, &settings, error) || !read_extent(arguments, &settings, error) ||
        !check_replay_flags(arguments, error)) {
        return false;
    }
    settings.seed = analysis.seed;
    settings.jobs = analysis.jobs;
    kl_subject subject;
    const bool ok =
        kl_subject_open("fault", arguments, &analysis, &subject, error) &&
        prepare_output(arguments, &analysis, subject.design, error) &&
        assess(arguments, &subject, &settings, error) &&
        (kl_is_one_shard(arguments) || kl_fault_report(&analysis, subject.document, error));
    kl_subject_close(&subject);
    return ok;
}

const kl_command kl_fault_command = {
    .name = "fault",
    .usage = "DIR [--sites flops|nets] [--model flip|stuck0|stuck1] [-n N]",
    .summary = "inject faults into a netlist or firmware, and see which escape",
    .details = "Flips every flop in every cycle of a block, one fault at a time, and counts\n"
               "each as ineffective, detected, hung or escaped. A fault escapes when a wrong\n"
               "value comes with done, or shows at any time on the output of a protected\n"
               "design. Any escape gives exit status 1, and can be replayed as a VCD.\n"
               "\n"
               "In firmware it skips each instruction, or flips register bits. --replay then\n"
               "takes skip@N or REGISTER:BIT@N.\n",
    .example = "keylathe fault my-core --sites nets -n 100000 -o faults",
    .min_operands = 1,
    .max_operands = 1,
    .flag_tables = {fault_flags, kl_firmware_fault_flags, kl_library_flags, kl_synthesis_flags,
                    kl_shard_flags, kl_analysis_flags},
    .run = run_fault,
};
