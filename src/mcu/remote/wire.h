/* What goes between us and a runner, over its standard input. Both are built together, so
 * structures go as they lie in memory.
 *   to it:   a greeting, the layout, and each region with its bytes
 *   from it: a greeting, once it is ready
 *   to it:   a batch, then each call with its data
 *   from it: for each call, an answer, the data and any steps */
#ifndef KL_MCU_REMOTE_WIRE_H
#define KL_MCU_REMOTE_WIRE_H

#include "mcu/remote/remote.h"

typedef struct {
    char version[16];
    uint32_t sizes; /* of the structures, which tell two builds apart */
} kl_greeting;

typedef struct {
    uint64_t count;
    uint64_t step_limit;
    uint32_t wants_steps;
    uint32_t follows_secrets;
} kl_batch_request;

typedef struct {
    kl_mcu_result result;
    kl_ending ending;
    kl_dependences dependences;
    uint64_t step_count;
} kl_answer;

static inline kl_greeting kl_our_greeting(void)
{
    const size_t sizes = sizeof(kl_mcu_layout) ^ sizeof(kl_answer) << 8 ^ sizeof(kl_step) << 16 ^
                         sizeof(kl_mcu_call) << 24;
    return (kl_greeting){KL_VERSION, (uint32_t)sizes};
}

#endif
