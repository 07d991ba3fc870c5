/* What a kl_mcu is made of. */
#ifndef KL_MCU_ENGINES_H
#define KL_MCU_ENGINES_H

#include "mcu/interpreter/core.h"
#include "mcu/remote/remote.h"

struct kl_mcu {
    const kl_mcu_program *program;
    kl_mcu_core *one;
    kl_mcu_core *many;
    uint32_t pause; /* how many groups of calls go without lockstep, when it next fails */
    uint32_t groups_to_wait;
    kl_remote *remote; /* simavr; or Unicorn, once it has been asked for */
    kl_step_log scratch_log;
};

#endif
