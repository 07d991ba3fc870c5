/* What a keyed pipeline adds to the files that accompany its Verilog. */
#ifndef KL_CORES_KEYED_COMPANIONS_H
#define KL_CORES_KEYED_COMPANIONS_H

#include "cores/product.h"

void kl_write_keyed_testbench(const kl_product *product, kl_text *text);
/* With keys=lut: the key's reload streams, a word of each in turn, the last path's first. To
 * free(). */
uint32_t *kl_keyed_streams(const struct kl_keyed_spec *spec, const uint8_t *key);

/* Sets the members of design.json that hold on any bus: a fixed key, the LUTs and the paths. */
void kl_add_keyed_model(const kl_product *product, json_t *design);
/* Turns the design.json of a plain pipeline into this one's. */
void kl_amend_keyed_design(const kl_product *product, json_t *design);

/* The top module's inputs but the clock, for an SDC file. */
const char *kl_keyed_inputs(const kl_product *product);

typedef struct {
    bool has_decrypt;
    uint32_t key_bits; /* 0 without a key port */
    uint32_t block_bits;
    const char *more_rows; /* of the datasheet's table of ports, or NULL */
} kl_keyed_ports;

/* For any block cipher, keyed pipeline or not. */
kl_keyed_ports kl_keyed_ports_of(const kl_product *product);

/* NULL where the usual paragraph holds. */
const char *kl_keyed_handshake(const kl_product *product);

#endif
