/* The parts of a generated folder that differ for a core that streams words. */
#ifndef KL_CORES_STREAMING_COMPANIONS_H
#define KL_CORES_STREAMING_COMPANIONS_H

#include "cores/product.h"
#include "design/words.h"

/* Sets the members of design.json that say how to operate the core. */
void kl_add_stream_members(const kl_product *product, json_t *design);
void kl_write_stream_testbench(const kl_product *product, kl_text *text);
void kl_write_stream_datasheet(const kl_product *product, const char *command, kl_text *text);
/* Adds the timing and the handshake to the comment above the top module. */
void kl_describe_stream_top(const kl_product *product);
/* The input ports besides the clock, as patterns for an SDC file. */
const char *kl_stream_input_patterns(const kl_product *product);

/* The widths of the ports that a core may lack; 0 when it does. */
typedef struct {
    uint32_t keep;
    uint32_t bytes;
    uint32_t last;
    uint32_t stop;
    uint32_t start;
    uint32_t key;
    uint32_t input;
    uint32_t random;
} kl_stream_ports;

kl_stream_ports kl_stream_ports_of(const kl_product *product);
/* Of the model's key, input or output, for the lengths that figures are taken at. */
uint32_t kl_transfer_bytes(const kl_product *product, const kl_stream_transfer *transfer);
bool kl_transfer_varies(const kl_product *product, const kl_stream_transfer *transfer);
kl_word_layout kl_transfer_layout(const kl_product *product, const kl_stream_transfer *transfer);

#endif
