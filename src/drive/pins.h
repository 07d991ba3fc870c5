/* Sets and reads a simulated design's ports. A net of KL_NONE is a port that it does not have. */
#ifndef KL_DRIVE_PINS_H
#define KL_DRIVE_PINS_H

#include "drive/bus/master.h"
#include "drive/reloader.h"

enum {
    KL_SPARE_IDLE_CYCLES = 16,
    KL_MAX_VALUE_BYTES = KL_MAX((int)KL_MAX_BLOCK_BYTES, (int)KL_MAX_KEY_BYTES)
};

typedef struct {
    uint8_t bytes[KL_MAX_VALUE_BYTES];
} kl_value;

typedef struct {
    const kl_design *design;
    const kl_binding *binding;
    kl_sim *sim;
    kl_bus_master *master; /* NULL without steps */
    kl_reloader *reloader; /* NULL without "reload" */
    kl_random random;
    bool no_masks; /* random inputs, seeds and all shares but the first stay zero */
} kl_pins;

/* As kl_sim_cycle() and kl_sim_preview(), with the design's steps if it has any. */
void kl_pins_cycle(kl_pins *pins, const kl_lanes *metered, int64_t energies[KL_LANE_COUNT]);
void kl_pins_preview(kl_pins *pins);
/* How a step has failed since power-up, or NULL. */
const char *kl_pins_step_failure(const kl_pins *pins);

void kl_pins_set(kl_pins *pins, kl_net net, kl_lanes value);

/* In `lanes`, gives every share of every input with this role a random value. That makes a random
 * value, freshly shared. */
void kl_pins_randomise(kl_pins *pins, kl_role role, const kl_lanes *lanes);

/* In `lanes`, shares these planes afresh over the inputs with this role, one after another. */
void kl_pins_share(kl_pins *pins, kl_role role, const kl_lanes *planes, const kl_lanes *lanes);

/* Gives random values to the flops, keys, data and seeds, and lowers the strobes. */
void kl_pins_power_up(kl_pins *pins);
/* Runs the reset cycle. A design without a reset gets time to flush itself. */
void kl_pins_reset(kl_pins *pins);

/* A one-bit output in the last cycle, and as previewed for the next. */
kl_lanes kl_pins_level(const kl_pins *pins, kl_net net, bool if_absent);
kl_lanes kl_pins_coming_level(const kl_pins *pins, kl_net net, bool if_absent);

/* One bit of a signal in the last cycle, with its shares joined. */
kl_lanes kl_pins_joined_bit(const kl_pins *pins, const kl_bound_signal *signal, uint32_t bit);

/* Each lane's key or block in the last cycle, with its shares joined, in the model's byte order. */
void kl_pins_read(const kl_pins *pins, const kl_bound_signal *signal,
                  kl_value values[KL_LANE_COUNT]);

#endif
