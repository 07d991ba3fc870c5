#include "cli/fault/firmware.h"

#include <string.h>

#include "assess/firmware/fault_replay.h"
#include "assess/firmware/fault_result.h"
#include "cli/fault/summary.h"
#include "cli/fault/work.h"
#include "cli/firmware_subject.h"
#include "cli/flags/given.h"
#include "cli/flags/range.h"

const kl_flag kl_firmware_fault_flags[] = {
    {"instructions", 0, "A:B", "firmware: only instructions A to B, counted from 0 as they run"},
    {0},
};

static bool check_replay_flags(const kl_arguments *arguments, kl_error *error)
{
    const size_t replays = kl_count_flag_values(arguments, "replay");
    if (replays > 1) {
        return KL_FAIL(error, KL_BAD_INPUT,
                       "firmware takes one fault at a time; give one --replay");
    }
    return replays > 0 || !kl_flag_given(arguments, "run") ||
           KL_FAIL(error, KL_BAD_INPUT, "--run needs --replay");
}

static bool read_settings(const kl_arguments *arguments, kl_firmware_fault_settings *settings,
                          kl_error *error)
{
    const char *model = kl_flag_text(arguments, "model");
    settings->kind = model && strcmp(model, "flip") == 0 ? KL_MCU_FLIP : KL_MCU_SKIP;
    if (model && settings->kind == KL_MCU_SKIP && strcmp(model, "skip") != 0) {
        return KL_FAIL(error, KL_BAD_INPUT, "for firmware --model is skip or flip; not '%s'",
                       model);
    }
    settings->function = kl_flag_text(arguments, "module");
    return kl_flag_integer(arguments, "count", 1, INT32_MAX, &settings->most_faults, error) &&
           kl_read_range_flag(arguments, "instructions", &settings->has_range,
                              &settings->first_instruction, &settings->last_instruction, error) &&
           check_replay_flags(arguments, error);
}

static bool inject(void *campaign, kl_work_range faults, kl_outcome_sink *sink, void *context,
                   kl_error *error)
{
    return kl_inject_firmware_faults(campaign, faults, sink, context, error);
}

static bool run_campaign(const kl_arguments *arguments, kl_firmware_campaign *campaign,
                         const kl_firmware_subject *subject, kl_error *error)
{
    kl_fault_work work = {
        .assessed.firmware = subject,
        .campaign = campaign,
        .fault_count = campaign->fault_count,
        .batch_size = KL_CALL_BATCH_SIZE,
        .inject = inject,
        .count = kl_firmware_tally_add,
        .tally = kl_firmware_tally_new(campaign),
    };
    const bool ok = kl_do_fault_work(arguments, &work, error);
    if (ok && !kl_is_one_shard(arguments)) {
        kl_firmware_tally_to_json(work.tally, subject->document);
    }
    kl_firmware_tally_free(work.tally);
    return ok;
}

static bool assess(const kl_arguments *arguments, kl_firmware_campaign *campaign,
                   const kl_firmware_subject *subject, kl_error *error)
{
    const kl_firmware_fault_settings *settings = &campaign->settings;
    const char *replayed = kl_flag_text(arguments, "replay");
    if (replayed) {
        uint64_t run = 0;
        return kl_flag_integer(arguments, "run", 0, campaign->run_count - 1, &run, error) &&
               kl_replay_firmware_fault(campaign, replayed, (uint32_t)run, subject->document,
                                        error);
    }
    json_object_update_new(
        subject->settings,
        json_pack("{s:s, s:[i, i], s:o?}", "model", settings->kind == KL_MCU_FLIP ? "flip" : "skip",
                  "instruction_range", settings->first_instruction, settings->last_instruction,
                  "module", settings->function ? kl_json_text(settings->function) : NULL));
    return run_campaign(arguments, campaign, subject, error);
}

bool kl_fault_of_firmware(const kl_arguments *arguments, const kl_analysis_settings *analysis,
                          kl_error *error)
{
    static const char *const flags[] = {"model", "count", "instructions", "module", "replay",
                                        "run",   NULL};
    kl_firmware_fault_settings settings = {.seed = analysis->seed, .threads = analysis->jobs};
    kl_firmware_subject subject;
    kl_firmware_campaign campaign = {0};
    const bool ok =
        kl_firmware_subject_open("fault", flags, arguments, analysis, &subject, error) &&
        read_settings(arguments, &settings, error) &&
        kl_firmware_campaign_open(&campaign, &subject.target, &settings, error) &&
        assess(arguments, &campaign, &subject, error) &&
        (kl_is_one_shard(arguments) || kl_fault_report(analysis, subject.document, error));
    kl_firmware_campaign_close(&campaign);
    kl_firmware_subject_close(&subject);
    return ok;
}
