/* The files that accompany a generated core's Verilog. */
#ifndef KL_CORES_COMPANIONS_H
#define KL_CORES_COMPANIONS_H

#include "cores/product.h"

/* The folder's top module: the core itself, or one that puts it on a bus. */
typedef struct {
    const char *name;
    const char *clock;
    const char *reset;
    const char *inputs;    /* but the clock, as patterns for an SDC file */
    const char *core_path; /* "", or the core's instance and a dot */
} kl_top;

/* design.json is made in three steps, of which a bus has its own second. `sources` lists the
 * Verilog files' names. The last step releases the document. */
json_t *kl_start_design_json(const kl_product *product, const kl_top *top, json_t *sources);
void kl_add_port_members(const kl_product *product, json_t *design);
void kl_finish_design_json(const kl_product *product, const kl_top *top,
                           const kl_configuration *configuration, json_t *design, kl_text *text);

void kl_write_testbench(const kl_product *product, kl_text *text);
void kl_write_datasheet(const kl_product *product, const char *command, kl_text *text);

/* The ports of all shares of the key or the block, each with `ending`, and with `separator` between
 * them. */
const char *kl_share_ports(const kl_product *product, const char *name, const char *ending,
                           const char *separator);

/* Paragraphs that the datasheet and the top module's header share. */
const char *kl_timing_paragraph(const kl_product *product);
const char *kl_handshake_paragraph(const kl_product *product);

#endif
