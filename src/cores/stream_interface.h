/* The ports of a generated core that streams words, and what passes through them.
 *
 * A word moves at an edge where valid and ready are both high. The sender holds a valid word until
 * then; either side may pause for any time. A value's first byte is a word's least significant.
 *
 *   in_valid_i, in_ready_o, in_data_i       if there is an input stream
 *   out_valid_o, out_ready_i, out_data_o
 *   in_keep_i, in_last_i                    if the input's length varies; in_bytes_i with `lanes`
 *   out_stop_i                              if the output's length varies, unless `has_start`
 *   rand_i or seed_i                        as the product's `random_bits` and `seed_bits` say */
#ifndef KL_CORES_STREAM_INTERFACE_H
#define KL_CORES_STREAM_INTERFACE_H

#include <stdbool.h>
#include <stdint.h>

typedef enum {
    KL_TRANSFER_COMMAND, /* writes one constant word */
    KL_TRANSFER_KEY,     /* writes a piece of the model's key */
    KL_TRANSFER_INPUT,
    KL_TRANSFER_OUTPUT,
} kl_transfer_kind;

/* Each begins a new word. */
typedef struct {
    kl_transfer_kind kind;
    const char *meaning; /* for the datasheet, such as "the ciphertext" */
    uint32_t first_byte;
    uint32_t bytes; /* 0 for the whole value, which is the only way to move one that varies */
    uint64_t command;
} kl_stream_transfer;

typedef struct {
    uint32_t in_bits; /* 0 without an input stream */
    uint32_t out_bits;
    /* 0, or the number of 64-bit lanes in a block of which each word carries whole slices. */
    uint32_t in_lanes;
    uint32_t out_lanes;
    /* An operation begins with a pulse on start_i, which the core takes at any time. */
    bool has_start;
    /* Optional: ports, without their _i, that hold the key and the input throughout. */
    const char *key_port;
    const char *input_port;
    const kl_stream_transfer *transfers; /* one operation, in order */
    uint32_t transfer_count;
    uint32_t lingering_cycles; /* for which input may stay in the core, while others follow it */
    const char *timing;   /* a paragraph, beside the latency that the product's `cycles` gives */
    const char *security; /* a paragraph */
} kl_stream_interface;

#endif
