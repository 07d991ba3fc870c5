/* The gates of S-box circuits: the small cells that nearly every library has. */
#ifndef KL_LOGIC_SBOX_GATE_H
#define KL_LOGIC_SBOX_GATE_H

#include <stdint.h>

typedef enum {
    KL_SBOX_ZERO,
    KL_SBOX_ONE,
    KL_SBOX_INV,
    KL_SBOX_NAND2,
    KL_SBOX_NOR2,
    KL_SBOX_AND2,
    KL_SBOX_OR2,
    KL_SBOX_XOR2,
    KL_SBOX_XNOR2,
    KL_SBOX_NAND3,
    KL_SBOX_NOR3,
    KL_SBOX_AOI21,
    KL_SBOX_OAI21,
    KL_SBOX_MUXI,
    KL_SBOX_AOI22,
    KL_SBOX_OAI22,
    KL_SBOX_GATE_KINDS,
} kl_sbox_gate_kind;

enum {
    KL_SBOX_MAX_PINS = 4
};

typedef struct {
    const char *name;
    uint32_t pins;
} kl_sbox_gate_type;

extern const kl_sbox_gate_type kl_sbox_gate_types[KL_SBOX_GATE_KINDS];

typedef struct {
    kl_sbox_gate_kind kind;
    uint32_t inputs[KL_SBOX_MAX_PINS]; /* signals; 0 past the gate's pins */
} kl_sbox_gate;

/* The gate's output for 64 values of its pins at once. */
uint64_t kl_sbox_gate_output(kl_sbox_gate_kind kind, uint64_t a, uint64_t b, uint64_t c,
                             uint64_t d);

#endif
