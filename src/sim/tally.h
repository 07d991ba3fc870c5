/* Plans the counters that add up weighted toggles in every lane, at little over one full adder a
 * toggle. Toggles of equal weight w queue up; a counter turns 15 of them into one each of w, 2w,
 * 4w and 8w. Only what is left at the end is split into powers of two. */
#ifndef KL_SIM_TALLY_H
#define KL_SIM_TALLY_H

#include "sim/program.h"

/* A weight near the mean should be about this many quanta. */
enum {
    KL_TYPICAL_WEIGHT = 1 << 12
};

typedef struct kl_tally kl_tally;

/* The counters go into the program's settle phase. */
kl_tally *kl_tally_start(kl_sim_program *program);

/* Returns the scratch slot for the next gate's toggles. The weight is rounded by at most 1/256 of
 * itself. */
uint32_t kl_tally_add(kl_tally *tally, int64_t signed_weight);

/* Call where a counter would not break a run of gates: adds those that are due. */
void kl_tally_catch_up(kl_tally *tally);

/* Adds the last counters, sets the program's energy slots, and frees the tally. */
void kl_tally_finish(kl_tally *tally);

#endif
