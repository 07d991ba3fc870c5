/* Boolean masking of a module and all below it. */
#ifndef KL_RTL_MASK_H
#define KL_RTL_MASK_H

#include "rtl/shares.h"

/* A module with the same timing, in which each secret input and each output is replaced by its
 * shares. `secret_inputs` are names, which end with NULL. The gadgets draw on kl_fresh().
 *
 * Secrets may pass through registers, wires, wiring, NOT, XOR, AND, kl_merge() and multiplexers
 * with a public select. Anything else on a secret is a misuse. */
kl_module *kl_mask(kl_module *module, const char *const *secret_inputs, const kl_masking *masking);

#endif
