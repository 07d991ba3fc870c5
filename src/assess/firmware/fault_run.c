/* Runs a campaign's faults. Declared in fault_campaign.h. */
#include "assess/firmware/fault_campaign.h"

typedef struct {
    const kl_firmware_campaign *campaign;
    kl_outcome_sink *sink;
    void *context;
} schedule;

static bool inject(void *context, kl_call_share *share, kl_error *error)
{
    const kl_firmware_campaign *campaign = ((const schedule *)context)->campaign;
    uint8_t *codes = share->room;
    kl_firmware_strike strikes[KL_CALL_BATCH_SIZE] = {0};
    for (size_t call = 0; call < share->count; call++) {
        strikes[call] = kl_firmware_strike_of(campaign, share->first + call);
        kl_load_strike(campaign, &share->batch, call, &strikes[call]);
    }
    if (!kl_mcu_run(share->batch.mcu, share->batch.calls, share->count, error)) {
        return false;
    }
    for (size_t call = 0; call < share->count; call++) {
        const kl_fault_outcome outcome =
            kl_judge_strike(campaign, &share->batch, call, strikes[call].run);
        const bool crashed =
            outcome == KL_HUNG && share->batch.calls[call].result.outcome != KL_MCU_ENDLESS;
        codes[call] = crashed ? KL_CRASHED : (uint8_t)outcome;
    }
    return true;
}

static bool hand_on(void *context, kl_call_share *share, kl_error *error __attribute__((unused)))
{
    const schedule *plan = context;
    plan->sink(plan->context, share->first, share->room, share->count);
    return true;
}

bool kl_inject_firmware_faults(const kl_firmware_campaign *campaign, kl_work_range faults,
                               kl_outcome_sink *sink, void *context, kl_error *error)
{
    const kl_call_spread spread = {
        .target = campaign->target,
        .first_call = faults.first,
        .call_count = faults.end - faults.first,
        .threads = campaign->settings.threads,
        .room_bytes = sizeof(uint8_t),
        .context = &(schedule){campaign, sink, context},
        .run = inject,
        .collect = hand_on,
    };
    return kl_spread_calls(&spread, error);
}
