/* Random circuits in the IR. Each has gates, multiplexers, wiring and instances two levels deep. */
#ifndef KL_TESTS_RANDOM_RTL_H
#define KL_TESTS_RANDOM_RTL_H

#include "rtl/rtl.h"

enum {
    WITH_WORD_OPERATORS = 1 << 0, /* arithmetic, comparisons and tables */
    WITH_DELAYS = 1 << 1,         /* registers without enable, reset or feedback */
    WITH_STATE = 1 << 2,          /* registers with those, and wires that are driven later */
    WITH_MEMORIES = 1 << 3,
    WITH_SECRETS = 1 << 4,    /* the inputs a and b reach only what kl_mask() takes */
    WITHOUT_FOLDING = 1 << 5, /* the same function, from operands that the IR cannot see into */

    RANDOM_STEADY_INPUTS = 1 << 3 /* the input "steady", as a pipeline's plan names it */
};

/* Its inputs are a, b, c and steady, and with memories sweep; its outputs are y and z. Under the
 * stimulus of waves.h, nothing of its state at power-up outlasts the reset. */
kl_module *random_module(kl_rtl *rtl, uint64_t seed, uint32_t features);

#endif
