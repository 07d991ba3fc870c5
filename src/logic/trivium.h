/* Trivium's state and its steps, as hardware. */
#ifndef KL_LOGIC_TRIVIUM_H
#define KL_LOGIC_TRIVIUM_H

#include "rtl/rtl.h"

enum {
    KL_TRIVIUM_LOAD_BITS = 80, /* of the key, and of the IV */
    KL_TRIVIUM_BLANK_STEPS = 1152,
    KL_TRIVIUM_REGISTERS = 3
};

/* The three shift registers, each with its oldest bit lowest. */
typedef struct {
    kl_sig registers[KL_TRIVIUM_REGISTERS];
} kl_trivium_signals;

/* Each needs its kl_next(). */
kl_trivium_signals kl_trivium_registers(kl_module *module);

/* The state before the blank steps. The key and the IV have their first byte lowest. */
kl_trivium_signals kl_trivium_loaded(kl_sig key, kl_sig iv);

/* Advances the state by any number of steps, and returns their key stream with its first bit
 * lowest. Every 64 steps make the logic three gates deeper. */
kl_sig kl_trivium_advance(kl_trivium_signals *state, uint32_t steps);

#endif
