/* Sets and reads a simulated design's ports. A net of KL_NONE is a port that it does not have. */
#ifndef KL_DRIVE_PINS_H
#define KL_DRIVE_PINS_H

#include "drive/binding.h"
#include "sim/sim.h"

enum {
    KL_MAX_VALUE_BYTES = KL_MAX((int)KL_MAX_BLOCK_BYTES, (int)KL_MAX_KEY_BYTES)
};

typedef struct {
    uint8_t bytes[KL_MAX_VALUE_BYTES];
} kl_value;

typedef struct {
    const kl_design *design;
    const kl_binding *binding;
    kl_sim *sim;
    kl_random random;
} kl_pins;

void kl_pins_set(kl_pins *pins, kl_net net, kl_lanes value);
void kl_pins_set_constants(kl_pins *pins);

/* In `lanes`, gives every share of every input with this role a random value. That makes a random
 * value, freshly shared. */
void kl_pins_randomise(kl_pins *pins, kl_role role, const kl_lanes *lanes);

/* A one-bit output in the last cycle, and as previewed for the next. */
kl_lanes kl_pins_level(const kl_pins *pins, kl_net net, bool if_absent);
kl_lanes kl_pins_coming_level(const kl_pins *pins, kl_net net, bool if_absent);

/* Each lane's key or block in the last cycle, with its shares joined, in the model's byte order. */
void kl_pins_read(const kl_pins *pins, const kl_bound_signal *signal,
                  kl_value values[KL_LANE_COUNT]);

#endif
