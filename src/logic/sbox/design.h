/* Writes an S-box module as a design of its own, which keylathe synth reads. */
#ifndef KL_LOGIC_SBOX_DESIGN_H
#define KL_LOGIC_SBOX_DESIGN_H

#include "logic/sbox/sbox.h"
#include "rtl/rtl.h"

/* Writes NAME.v, with `top` and the modules below it, and its description NAME.json. */
bool kl_sbox_write_design(const kl_module *top, const kl_sbox_set *set, const char *folder,
                          kl_error *error);

#endif
