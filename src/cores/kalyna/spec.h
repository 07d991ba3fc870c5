/* One Kalyna core to be built, and the architectures that can build it.
 *
 * Inside a core, byte 0 of a block or key is the least significant, so that a 64-bit column is a
 * number as it stands. */
#ifndef KL_CORES_KALYNA_SPEC_H
#define KL_CORES_KALYNA_SPEC_H

#include "cores/product.h"
#include "keylathe/kalyna.h"
#include "logic/arithmetic/adder.h"

enum {
    KALYNA_COLUMN_BITS = 64,
    KALYNA_MAX_EVEN_KEYS = 10
};

typedef enum {
    KALYNA_SBOX_TABLE,
    KALYNA_SBOX_MUX,
    KALYNA_SBOX_OPTIMISED,
} kalyna_sbox_style;

typedef struct {
    kl_rtl *rtl;
    uint32_t block_bits;
    uint32_t key_bits;
    uint32_t columns;
    uint32_t key_words;
    uint32_t rounds;
    uint32_t even_keys; /* round keys 0, 2, ... rounds; the odd ones are rotations of these */
    bool encrypts;
    bool decrypts;
    kl_adder_kind adder;
    kalyna_sbox_style sbox_style;
    bool optimised_mix;
    kl_kalyna_sboxes sboxes;
    bool clock_gating;
    uint32_t width; /* of the datapath, in bits */
    uint32_t stages;
    kl_protection protection;
    kl_sig running; /* with hide=on, once the control is built: a block is under way */
} kalyna_spec;

/* The inputs of the top module, or of a protected core's datapath. `decrypt` is a constant unless
 * the core is unified. */
typedef struct {
    kl_module *module;
    kl_sig start;
    kl_sig key_load; /* only in cores that store their round keys */
    kl_sig decrypt;
    kl_sig key;
    kl_sig block;
} kalyna_inputs;

typedef struct {
    kl_sig ready;
    kl_sig done;
    kl_sig running; /* with hide=on only */
    kl_sig block;
} kalyna_outputs;

/* Builds the inside of the top module, and fills in the product's cycles and descriptions. */
typedef kalyna_outputs kalyna_architecture(const kalyna_spec *spec, const kalyna_inputs *in,
                                           kl_product *product);

kalyna_architecture kalyna_parallel;
kalyna_architecture kalyna_two_rounds_a_cycle;
kalyna_architecture kalyna_round_a_cycle;
kalyna_architecture kalyna_operation_by_operation;
kalyna_architecture kalyna_compact;
kalyna_architecture kalyna_stored;
kalyna_architecture kalyna_pipelined;

#endif
