/* Leakage worked out from a record of steps. The interpreter's meter must agree with it. */
#ifndef KL_MCU_REPLAY_H
#define KL_MCU_REPLAY_H

#include "mcu/leakage.h"
#include "mcu/steps.h"

void kl_replay_samples(const kl_step_log *log, const kl_leak_settings *settings, int16_t *samples);
/* The sample's step must be in the log. */
kl_leak_cause kl_replay_cause(const kl_cpu *cpu, const kl_step_log *log,
                              const kl_leak_settings *settings, size_t sample);

#endif
