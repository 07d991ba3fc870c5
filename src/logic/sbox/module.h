/* S-boxes as modules. Each has the input `x`, then `select` if there are several boxes, and the
 * output `y`. */
#ifndef KL_LOGIC_SBOX_MODULE_H
#define KL_LOGIC_SBOX_MODULE_H

#include "logic/sbox/circuit.h"
#include "rtl/rtl.h"

kl_module *kl_sbox_table_module(kl_rtl *rtl, const char *name, const kl_sbox_set *set);

/* Tables of the low four bits of x, under a tree of 4:1 multiplexers on the other inputs. */
kl_module *kl_sbox_mux_module(kl_rtl *rtl, const char *name, const kl_sbox_set *set);

/* One named wire for each gate, in kept modules NAME_stage0, NAME_stage1 and so on. */
kl_module *kl_sbox_circuit_module(kl_rtl *rtl, const char *name, const kl_sbox_circuit *circuit);

#endif
