/* S-boxes that invert in GF(2^8), as circuits of 33 ANDs in four layers. docs/aes-cores.md has the
 * derivation.
 *
 * A byte x is a pair (A, B) over GF(16). Its norm N = x^17 lies in GF(16), and is A B plus linear
 * terms. The inverse of x is linear in A/N and B/N. Each of those three products takes nine ANDs of
 * linear forms, and 1/N takes six. All that lies between the ANDs is found by elimination. */
#ifndef KL_LOGIC_SBOX_TOWER_H
#define KL_LOGIC_SBOX_TOWER_H

#include "logic/sbox/sbox.h"
#include "logic/xor/network.h"

enum {
    KL_TOWER_NIBBLE = 4,
    KL_TOWER_FORMS = 9, /* of a factor in GF(16) */
    KL_TOWER_OPERANDS = 2 * KL_TOWER_FORMS,
};

/* y = after[1 / before[x]], where both tables are affine permutations. */
typedef struct {
    uint32_t polynomial;
    uint8_t before[KL_SBOX_MAX_ENTRIES];
    uint8_t after[KL_SBOX_MAX_ENTRIES];
} kl_tower_function;

/* The choices that the construction leaves open. They change only the XORs. With g a generator of
 * GF(16), the forms of a factor F are the traces of g^e F, for the e that are 0, 1 or `third_line`
 * modulo 5. */
typedef struct {
    uint8_t generator;     /* which root of z^4 + z + 1 is g: 0 to 3 */
    uint8_t left;          /* A is the trace of left x down to GF(16) */
    uint8_t right;         /* and B that of right x */
    uint8_t third_line;    /* 2 or 3 */
    uint8_t norm_power;    /* the inverter takes N times this power of g */
    uint8_t inverse_power; /* and the last products take 1/N times this one */
} kl_tower_recipe;

typedef struct {
    kl_xor_network network;
    uint32_t inverted; /* a bit for each output */
} kl_tower_layer;

typedef struct {
    kl_tower_layer operands; /* from x: the forms of A, those of B, and the norm's linear terms */
    kl_tower_layer norm;     /* from the products of A and B: the rest of the norm */
    kl_tower_layer factors;  /* from the inverter: the forms of 1/N */
    kl_tower_layer result;   /* from the products of A and of B with 1/N: y */
    kl_tower_layer again;    /* from the forms that kl_tower_kept_form() names: all of them */
} kl_tower_sbox;

/* Deterministic, and done in milliseconds. False, with nothing to free, if the recipe's A and B do
 * not determine x. */
bool kl_tower_sbox_derive(const kl_tower_function *function, const kl_tower_recipe *recipe,
                          kl_tower_sbox *circuit);
void kl_tower_sbox_free(kl_tower_sbox *circuit);

/* Eight of the operands, which determine the others. */
static inline uint32_t kl_tower_kept_form(uint32_t index)
{
    return index / 4 * KL_TOWER_FORMS + index % 4 / 2 * 3 + index % 2;
}

/* A module with the input `x` and the output `y`. In a `maskable` one, each linear layer is a
 * submodule, and the last products work their operands out again from eight bits, so that a
 * pipeline of gadgets carries no more than those. */
kl_module *kl_tower_sbox_module(kl_rtl *rtl, const char *name, const kl_tower_sbox *circuit,
                                bool maskable);

#endif
