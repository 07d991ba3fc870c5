/* Maps a design to an FPGA family's primitives with Yosys, through the cache. */
#ifndef KL_FLOW_FPGA_H
#define KL_FLOW_FPGA_H

#include "base/json.h"
#include "design/design.h"
#include "flow/fpga_family.h"
#include "flow/hierarchy.h"

typedef struct {
    const kl_design *design;
    kl_hierarchy *source;
    json_t *counts;  /* as kl_fpga_count() gives them */
    kl_text verilog; /* the netlist of primitives */
} kl_fpga_netlist;

/* `netlist` needs kl_fpga_netlist_free() in any case. */
bool kl_fpga_synthesise(const kl_design *design, const kl_fpga_family *family, bool flatten,
                        kl_fpga_netlist *netlist, kl_error *error);
void kl_fpga_netlist_free(kl_fpga_netlist *netlist);

#endif
