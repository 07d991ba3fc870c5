/* AES's S-boxes in every style. Where `inverse` is no constant, one unit serves both directions. */
#ifndef KL_CORES_AES_SBOXES_H
#define KL_CORES_AES_SBOXES_H

#include "cores/aes/spec.h"
#include "logic/sbox/tower.h"

typedef enum {
    AES_FORWARD_BOX,
    AES_INVERSE_BOX,
    AES_BOTH_BOXES,
    AES_BOX_KINDS
} aes_box;

/* What the tower circuit of each box computes. For both boxes that is the bare inversion. */
kl_tower_function aes_tower_function(aes_box box);
extern const kl_tower_recipe aes_tower_recipes[AES_BOX_KINDS];

/* The cycles that the S-boxes themselves take: 1 in block RAM, and 4 under mask=hpc. */
uint32_t aes_sbox_latency(const aes_spec *spec);

/* Substitutes every byte, aes_sbox_latency() cycles later. `stem` names the instances. */
kl_sig aes_substitute(const aes_spec *spec, const char *stem, kl_sig bytes, kl_sig inverse);
kl_sig aes_substitute_forwards(const aes_spec *spec, const char *stem, kl_sig bytes);

#endif
