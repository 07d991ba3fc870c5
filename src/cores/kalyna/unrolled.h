/* The cipher as a chain of steps with no loop, for the parallel and pipelined cores. */
#ifndef KL_CORES_KALYNA_UNROLLED_H
#define KL_CORES_KALYNA_UNROLLED_H

#include "cores/kalyna/spec.h"

typedef enum {
    KALYNA_STEP_WHITEN,     /* adds or subtracts a key */
    KALYNA_STEP_ROUND,      /* a round, then XORs a key */
    KALYNA_STEP_LAST_ROUND, /* a round alone */
    KALYNA_STEP_KINDS,
} kalyna_step_kind;

enum {
    KALYNA_MAX_STEP_INPUTS = 4
};

typedef struct {
    kalyna_step_kind kind;
    const char *instance;
    kl_sig keys[2]; /* one for each direction that the core has; none for a round alone */
    uint32_t key_count;
} kalyna_step;

/* The chain has rounds + 2 steps. */
kalyna_step kalyna_step_at(const kalyna_spec *spec, const kl_sig *even_keys, uint32_t position);

/* Its inputs are "state", "decrypt" in a unified core, and the keys. The first two are outputs too.
 */
kl_module *kalyna_step_module(const kalyna_spec *spec, kalyna_step_kind kind);

/* Fills in the module's inputs, and returns their number. */
size_t kalyna_step_arguments(const kalyna_spec *spec, const kalyna_step *step, kl_sig state,
                             kl_sig decrypt, kl_sig *arguments);

#endif
