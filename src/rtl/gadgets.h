/* Masked AND gates. Their inputs are the shares of a, then those of b; their outputs those of z.
 * Both are composable: each is probe-isolating non-interferent (PINI) at order shares - 1. */
#ifndef KL_RTL_GADGETS_H
#define KL_RTL_GADGETS_H

#include "rtl/shares.h"

/* Without registers, and so secure only if nothing glitches. */
kl_module *kl_combinational_gadget(kl_rtl *rtl, const kl_masking *masking, uint32_t width);

/* HPC3, on one bit, which takes a cycle and withstands glitches. It also takes the shares of
 * `a_held`, which is a one cycle later. Its output must not reach its own inputs within a cycle. */
kl_module *kl_registered_gadget(kl_rtl *rtl, const kl_masking *masking);

#endif
