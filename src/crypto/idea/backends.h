#ifndef KL_CRYPTO_IDEA_BACKENDS_H
#define KL_CRYPTO_IDEA_BACKENDS_H

#include "block/cipher.h"
#include "idea/reference.h"

/* Subkeys are in the order of the model's, for each kl_crypto_direction. */
typedef struct KL_MAY_ALIAS {
    kl_block_head head;
    uint32_t scalar[2][KL_IDEA_SUBKEYS]; /* factors are kept as their kl_idea_fraction() */
#if KL_HAVE_AVX2
    uint32_t twice[2][KL_IDEA_SUBKEYS]; /* in both halves, since 32 bits are quicker to broadcast */
#endif
} kl_idea_key;

KL_BLOCK_KEY_FITS(kl_idea_key);

extern const kl_block_backend kl_idea_portable;
extern const kl_block_backend kl_idea_avx2;

/* The plain subkeys, for each kl_crypto_direction, in constant time. */
void kl_idea_subkeys(uint32_t subkeys[2][KL_IDEA_SUBKEYS], const uint8_t *secret);

/* One block at a time, where vectors gain nothing. */
void kl_idea_expand(kl_block_key *memory, const uint8_t *secret, size_t secret_bytes);
kl_block_mode_function kl_idea_cbc_encrypt;

#endif
