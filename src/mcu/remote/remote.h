/* The runner programs, which hold Unicorn and simavr apart from us, since those are under the GPL.
 */
#ifndef KL_MCU_REMOTE_REMOTE_H
#define KL_MCU_REMOTE_REMOTE_H

#include "mcu/dependence.h"
#include "mcu/layout.h"
#include "mcu/steps.h"

/* How a call's last function ended, beyond its result. */
typedef struct {
    uint64_t path; /* kl_extend_path() over the measured function's instructions that took effect */
    uint32_t registers[KL_START_REGISTERS];
} kl_ending;

static inline uint64_t kl_extend_path(uint64_t path, uint32_t address)
{
    return (path ^ path >> 29 ^ address) * 0x9E3779B97F4A7C15ULL;
}

typedef struct kl_remote kl_remote;

/* The path of the family's runner, to free(), or NULL. */
char *kl_find_runner(kl_cpu_family family);

kl_remote *kl_remote_start(const kl_mcu_program *program, kl_error *error);
void kl_remote_stop(kl_remote *remote);

/* Calls after one that fails without a fault do not run. `endings` may be NULL. */
bool kl_remote_run(kl_remote *remote, kl_mcu_call *calls, size_t count, kl_ending *endings,
                   kl_error *error);
bool kl_remote_record(kl_remote *remote, kl_mcu_call *call, kl_step_log *log, kl_error *error);
/* As kl_follow_secrets(), for AVR. */
bool kl_remote_follow_secrets(kl_remote *remote, kl_mcu_call *call, kl_dependences *dependences,
                              kl_error *error);

#endif
