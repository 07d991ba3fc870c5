/* Key encapsulation: the calls that FrodoKEM (frodokem.h) and R5Sneik (r5sneik.h) share.
 *
 * Choose a scheme with its own init call, and ask kl_kem_sizes_of() how large each buffer must be.
 * A kl_kem holds no secret and is only read, so threads may share it, each with its own workspace.
 * A workspace needs no alignment, and every call leaves it wiped.
 *
 * The caller supplies the random bytes, which must be fresh and secret. No two buffers of a call
 * may overlap. A refused call writes nothing. */
#ifndef KEYLATHE_KEM_H
#define KEYLATHE_KEM_H

#include "keylathe/crypto.h"

#ifdef __cplusplus
extern "C" {
#endif
#pragma GCC visibility push(default)

/* A scheme on one code path. It may be copied by assignment. */
typedef struct {
    uint64_t opaque[16];
} kl_kem;

/* In bytes. */
typedef struct {
    size_t public_key;
    size_t secret_key;
    size_t ciphertext;
    size_t shared_secret;
    size_t keygen_random;
    size_t encaps_random;
    size_t workspace;
} kl_kem_sizes;

/* All zeros after a failed init. */
kl_kem_sizes kl_kem_sizes_of(const kl_kem *kem);

/* The path that the scheme runs on, or KL_CRYPTO_PATH_BEST after a failed init. */
kl_crypto_path kl_kem_path(const kl_kem *kem);

KL_MUST_CHECK kl_crypto_status kl_kem_keygen(const kl_kem *kem, void *workspace,
                                             uint8_t *public_key, uint8_t *secret_key,
                                             const uint8_t *random);

/* Gives KL_CRYPTO_BAD_KEY_LENGTH unless `public_key_bytes` is the scheme's. */
KL_MUST_CHECK kl_crypto_status kl_kem_encaps(const kl_kem *kem, void *workspace,
                                             uint8_t *ciphertext, uint8_t *shared_secret,
                                             const uint8_t *public_key, size_t public_key_bytes,
                                             const uint8_t *random);

/* Gives KL_CRYPTO_BAD_KEY_LENGTH, or KL_CRYPTO_TOO_SHORT or _TOO_LONG for the ciphertext. A damaged
 * ciphertext of the right length is NOT an error: it gives another shared secret. */
KL_MUST_CHECK kl_crypto_status kl_kem_decaps(const kl_kem *kem, void *workspace,
                                             uint8_t *shared_secret, const uint8_t *ciphertext,
                                             size_t ciphertext_bytes, const uint8_t *secret_key,
                                             size_t secret_key_bytes);

#pragma GCC visibility pop
#ifdef __cplusplus
}
#endif

#endif
