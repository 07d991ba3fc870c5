/* Word-level arithmetic made of operators that FPGAs have and that a pipeline can cut between. */
#ifndef KL_LOGIC_ARITHMETIC_WORDS_H
#define KL_LOGIC_ARITHMETIC_WORDS_H

#include "rtl/rtl.h"

/* a + b + carry as one addition, with the carry out on top. */
kl_sig kl_add_with_carry(const char *name, kl_sig a, kl_sig b, kl_sig carry);

/* Rotates towards the top, by a level of multiplexers for each bit of `distance`. */
kl_sig kl_rotate_up_by(const char *name, kl_sig value, kl_sig distance);

typedef enum {
    KL_MULTIPLIER_DSP,  /* Verilog's operator, which FPGA tools map to a DSP block */
    KL_MULTIPLIER_LOGIC /* a tree of adders */
} kl_multiplier_kind;

/* The kinds' names in that order, NULL-terminated. */
extern const char *const kl_multiplier_names[];

/* The low `width` bits of a * b. */
kl_sig kl_product_of(const char *name, kl_multiplier_kind kind, kl_sig a, kl_sig b, uint32_t width);

/* The low `width` bits of a * a, as a tree of adders over half as many partial products. */
kl_sig kl_folded_square(const char *name, kl_sig a, uint32_t width);

#endif
