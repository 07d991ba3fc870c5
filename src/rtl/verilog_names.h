/* Decides which of a module's nodes become wires in Verilog, and what each is called. */
#ifndef KL_RTL_VERILOG_NAMES_H
#define KL_RTL_VERILOG_NAMES_H

#include "rtl/graph.h"

typedef struct {
    const kl_module *module;
    uint32_t *live; /* from kl_live_nodes() */
    size_t live_count;
    const char **names; /* by node; NULL for one that is written where it is used */
    bool **read_bits;   /* by node, for those with names: which bits anything reads */
    kl_name_map taken;
    kl_arena arena;
} kl_verilog_names;

kl_verilog_names kl_verilog_names_choose(const kl_module *module);
void kl_verilog_names_free(kl_verilog_names *names);

#endif
