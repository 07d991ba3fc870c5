/* Runs a call again, to say what lies behind its samples. Declared in leakage.h. */
#include <stdlib.h>

#include "mcu/replay.h"

bool kl_mcu_explain(kl_mcu *mcu, const kl_leak_settings *settings, kl_mcu_call *call,
                    const size_t *samples, size_t count, kl_leak_cause *causes, kl_error *error)
{
    const kl_cpu *cpu = kl_image_cpu(kl_mcu_program_image(kl_mcu_program_of(mcu)));
    kl_step_log log = {.limit = settings->first_step + settings->step_count + 1};
    bool ok = kl_mcu_record(mcu, call, &log, error);
    for (size_t i = 0; ok && i < count; i++) {
        const uint64_t step =
            settings->first_step + samples[i] / kl_leak_samples_per_step(settings);
        if (step < log.steps.count) {
            causes[i] = kl_replay_cause(cpu, &log, settings, samples[i]);
        } else {
            /* Another call, by a longer path, may have leaked here. */
            causes[i] = (kl_leak_cause){
                .step = step,
                .instruction = call->result.instructions,
                .address = call->result.address,
            };
        }
    }
    free(log.steps.items);
    return ok;
}

uint32_t *kl_mcu_step_addresses(kl_mcu *mcu, kl_mcu_call *call, kl_error *error)
{
    kl_step_log log = {0};
    uint32_t *addresses = NULL;
    if (kl_mcu_record(mcu, call, &log, error)) {
        addresses = kl_alloc(log.steps.count + 1, sizeof *addresses);
        for (size_t i = 0; i < log.steps.count; i++) {
            addresses[i] = log.steps.items[i].address;
        }
    }
    free(log.steps.items);
    return addresses;
}
