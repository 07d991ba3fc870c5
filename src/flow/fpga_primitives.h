/* Counts the resources of a design that is mapped to FPGA primitives. */
#ifndef KL_FLOW_FPGA_PRIMITIVES_H
#define KL_FLOW_FPGA_PRIMITIVES_H

#include "base/json.h"
#include "flow/fpga_family.h"
#include "flow/hierarchy.h"

/* {luts, flops, brams, dsps, primitives: {NAME: count}}. A primitive whose cost is not known here
 * is bad input, and so is logic that was left unmapped. */
json_t *kl_fpga_count(const kl_hierarchy *mapped, const kl_fpga_family *family, kl_error *error);

#endif
