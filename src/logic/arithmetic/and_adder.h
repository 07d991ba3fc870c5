/* Adders of ANDs and XORs alone, which can be masked. */
#ifndef KL_LOGIC_ARITHMETIC_AND_ADDER_H
#define KL_LOGIC_ARITHMETIC_AND_ADDER_H

#include "logic/arithmetic/adder.h"

typedef enum {
    KL_CARRY_NONE,
    /* The input `carry` and the output `carry`, for the caller's register. */
    KL_CARRY_PORTS,
    /* The words of a number come in consecutive cycles, the lowest with the input `first` high.
     * The carry is worked out from the earlier words without feedback, so the adder can be staged.
     */
    KL_CARRY_STREAM,
} kl_carry_mode;

typedef struct {
    kl_adder_kind kind; /* not KL_ADDER_GENERIC */
    uint32_t width;     /* at most 64 */
    bool subtracts;     /* has the input `subtract` */
    bool xors;          /* has the input `xor_only` */
    kl_carry_mode carry;
    uint32_t words; /* of a streamed number */
} kl_and_adder_shape;

/* The inputs `a` and `b`, then those above, and the output `sum`. */
kl_module *kl_and_adder_module(kl_rtl *rtl, const char *prefix, const kl_and_adder_shape *shape);

#endif
