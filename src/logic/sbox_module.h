/* S-boxes as modules. Each has the input `x`, then `select` if there are several boxes, and the
 * output `y`. */
#ifndef KL_LOGIC_SBOX_MODULE_H
#define KL_LOGIC_SBOX_MODULE_H

#include "logic/sbox_circuit.h"
#include "rtl/rtl.h"

kl_module *kl_sbox_table_module(kl_rtl *rtl, const char *name, const kl_sbox_set *set);

/* Small tables of the low input bits, under a tree of multiplexers on the other bits. */
kl_module *kl_sbox_mux_module(kl_rtl *rtl, const char *name, const kl_sbox_set *set);

/* One named wire for each gate. Any modules below it have names that start with `name`. */
kl_module *kl_sbox_circuit_module(kl_rtl *rtl, const char *name, const kl_sbox_circuit *circuit);

#endif
