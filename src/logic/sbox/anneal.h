/* Simulated annealing of a circuit. One move rebuilds one gate from other signals, as a wire, a
 * gate or two gates that agree with it in every row where an output depends on it. */
#ifndef KL_LOGIC_SBOX_ANNEAL_H
#define KL_LOGIC_SBOX_ANNEAL_H

#include "base/random.h"
#include "logic/sbox/cost.h"

typedef struct {
    /* The mean rise in cost that a move may make, at the start and at the end. */
    int32_t first_temperature;
    int32_t last_temperature;
    uint64_t moves;
    double seconds; /* when above 0, this is the length instead */
} kl_sbox_schedule;

/* Replaces the circuit with the best one met. It must be tidy, and so is the result. Returns the
 * number of moves made. */
uint64_t kl_sbox_anneal(kl_sbox_circuit *circuit, const kl_sbox_costs *costs,
                        const kl_sbox_schedule *schedule, kl_random *random);

#endif
