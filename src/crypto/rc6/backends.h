#ifndef KL_CRYPTO_RC6_BACKENDS_H
#define KL_CRYPTO_RC6_BACKENDS_H

#include "block/cipher.h"
#include "rc6/schedule.h"

typedef struct KL_MAY_ALIAS {
    kl_block_head head;
    uint32_t subkeys[KL_RC6_SUBKEYS];
} kl_rc6_key;

KL_BLOCK_KEY_FITS(kl_rc6_key);

extern const kl_block_backend kl_rc6_portable;
extern const kl_block_backend kl_rc6_avx2;

/* One block at a time, where vectors gain nothing. */
void kl_rc6_expand_key(kl_block_key *key, const uint8_t *secret, size_t secret_bytes);
kl_block_mode_function kl_rc6_cbc_encrypt;

#endif
