/* The FPGA families, and how Yosys maps to each. */
#ifndef KL_FLOW_FPGA_FAMILY_H
#define KL_FLOW_FPGA_FAMILY_H

#include <stdint.h>

#include "base/error.h"

typedef struct {
    const char *name;
    const char *synthesis; /* the Yosys command */
    const char *vendor;    /* the folder of Yosys's models of the primitives */
    uint32_t lut_inputs;
    bool routed;
} kl_fpga_family;

/* A NULL name ends the table. */
extern const kl_fpga_family kl_fpga_families[];

/* An unknown name is bad input, and the message lists the families. */
const kl_fpga_family *kl_fpga_family_find(const char *name, kl_error *error);

#endif
