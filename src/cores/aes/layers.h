/* The operations of AES and its variants, other than the S-boxes, on any number of columns. */
#ifndef KL_CORES_AES_LAYERS_H
#define KL_CORES_AES_LAYERS_H

#include "cores/aes/spec.h"

kl_sig aes_shift_rows(kl_sig block, bool inverse);
kl_sig aes_mix_columns(kl_sig columns, bool inverse);
kl_sig aes_reverse_columns(kl_sig block);

/* The XOR, or while one of the two is high, the sum or the difference of each pair of bytes. */
kl_sig aes_apply_key(kl_sig state, kl_sig key, kl_sig add, kl_sig subtract);

/* The XOR of the words of `width` bits, which v2 adds to each column of a subkey. */
kl_sig aes_fold(kl_sig words, uint32_t width);
/* A subkey of AES-128 as v2 uses it, while `fold` is high. */
kl_sig aes_folded_subkey(kl_sig subkey, kl_sig fold);

/* What v1 adds to the first byte of each column of the substituted key, given that byte. */
kl_sig aes_v1_key_constant(kl_sig byte, kl_sig column);
/* v1's first subkey, from the substituted key. */
kl_sig aes_v1_first_subkey(kl_sig substituted);

#endif
