/* The files that accompany a generated core's Verilog. */
#ifndef KL_CORES_COMPANIONS_H
#define KL_CORES_COMPANIONS_H

#include "cores/product.h"

/* `sources` is a JSON list of the Verilog files' names. */
void kl_write_design_json(const kl_product *product, const kl_configuration *configuration,
                          json_t *sources, kl_text *text);
void kl_write_testbench(const kl_product *product, kl_text *text);
void kl_write_datasheet(const kl_product *product, const char *command, kl_text *text);

/* Paragraphs that the datasheet and the top module's header share. */
const char *kl_timing_paragraph(const kl_product *product);
const char *kl_handshake_paragraph(const kl_product *product);

#endif
