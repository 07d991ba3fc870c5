/* Adders and subtractors. */
#ifndef KL_LOGIC_ARITHMETIC_ADDER_H
#define KL_LOGIC_ARITHMETIC_ADDER_H

#include "rtl/rtl.h"

typedef enum {
    KL_ADDER_GENERIC, /* Verilog's operator, whose structure synthesis chooses */
    KL_ADDER_RIPPLE,
    KL_ADDER_KOGGE_STONE,
    KL_ADDER_SKLANSKY,
    KL_ADDER_BRENT_KUNG,
} kl_adder_kind;

/* The kinds' names in that order, NULL-terminated. */
extern const char *const kl_adder_names[];

/* Operands have at most 64 bits. The controls are one bit each, and optional; a constant one costs
 * no port and no logic. */
typedef struct {
    kl_sig a;
    kl_sig b;
    kl_sig subtract;
    kl_sig xor_only; /* stops all carries, which gives a ^ b; never with `subtract` */
    kl_sig carry_in; /* for an addition in several steps; a subtraction starts with it high */
} kl_addition;

/* Instantiates an adder, whose module's name starts with `prefix`, and returns the sum. With
 * `carry_in`, kl_result(sum, "carry") is the carry out. */
kl_sig kl_adder(const char *instance, const char *prefix, kl_adder_kind kind,
                const kl_addition *addition);

/* The same for a + constant, with the constant folded into the logic. */
kl_sig kl_constant_adder(const char *instance, const char *prefix, kl_adder_kind kind, kl_sig a,
                         uint64_t constant);

#endif
