/* FrodoKEM and eFrodoKEM, in constant time. Set up a kl_kem here, and use it as kem.h says.
 *
 * The random bytes are, in the specification's terms, s, seedSE and z for a key pair, and mu and
 * the salt for an encapsulation. */
#ifndef KEYLATHE_FRODOKEM_H
#define KEYLATHE_FRODOKEM_H

#include "keylathe/kem.h"

#ifdef __cplusplus
extern "C" {
#endif
#pragma GCC visibility push(default)

/* Sizes for buffers that are fixed when compiling. `level` is 640, 976 or 1344. */
#define KL_FRODOKEM_SHARED_SECRET_BYTES(level) ((level) == 640 ? 16U : (level) == 976 ? 24U : 32U)
#define KL_FRODOKEM_PUBLIC_KEY_BYTES(level) (16U + (level) * ((level) == 640 ? 15U : 16U))
#define KL_FRODOKEM_SHARE_BYTES(level) (16U * (level))
#define KL_FRODOKEM_SECRET_KEY_BYTES(level)                                                        \
    (2U * KL_FRODOKEM_SHARED_SECRET_BYTES(level) + KL_FRODOKEM_PUBLIC_KEY_BYTES(level) +           \
     KL_FRODOKEM_SHARE_BYTES(level))
/* With the salt. An ephemeral ciphertext is shorter by twice the shared secret. */
#define KL_FRODOKEM_CIPHERTEXT_BYTES(level)                                                        \
    (((level) + 8U) * ((level) == 640 ? 15U : 16U) + 2U * KL_FRODOKEM_SHARED_SECRET_BYTES(level))
#define KL_FRODOKEM_WORKSPACE_BYTES(level) (40U * (level) + 64U)

/* What expands the public matrix. */
typedef enum {
    KL_FRODOKEM_AES = 1,
    KL_FRODOKEM_SHAKE = 2,
    KL_FRODOKEM_TRIVIUM = 3 /* our own instantiation, which interoperates with nothing */
} kl_frodokem_matrix;

typedef enum {
    KL_FRODOKEM_SALTED = 1,
    /* eFrodoKEM, the "FrodoKEM" of NIST's third round: for keys that see few ciphertexts. */
    KL_FRODOKEM_EPHEMERAL = 2
} kl_frodokem_variant;

/* Gives KL_CRYPTO_UNSUPPORTED for a scheme that does not exist, and KL_CRYPTO_NO_SUCH_PATH for a
 * path other than the best, the portable one, or AVX2 on a processor that has it. */
KL_MUST_CHECK kl_crypto_status kl_frodokem_init(kl_kem *kem, uint32_t level,
                                                kl_frodokem_matrix matrix,
                                                kl_frodokem_variant variant, kl_crypto_path path);

/* ---- The secret matrix in two shares ----
 *
 * The matrix is then the sum, modulo 2^16, of the one in the secret key and the one in `share`, of
 * KL_FRODOKEM_SHARE_BYTES(). That hides it in its product with the ciphertext, and NOTHING ELSE:
 * decoding, hashing, re-encryption and the comparison still handle plain secrets. */

enum {
    KL_FRODOKEM_RESHARE_RANDOM_BYTES = 32
};

/* Moves a fresh random matrix from the key to the share. To split a plain key, start with a share
 * of zeros. Call it again before each decapsulation. The key is then useless without its share. */
KL_MUST_CHECK kl_crypto_status
kl_frodokem_reshare(const kl_kem *kem, uint8_t *secret_key, size_t secret_key_bytes, uint8_t *share,
                    const uint8_t random[KL_FRODOKEM_RESHARE_RANDOM_BYTES]);

/* Gives what kl_kem_decaps() gives for the plain key, without ever adding the shares. */
KL_MUST_CHECK kl_crypto_status
kl_frodokem_decaps_shares(const kl_kem *kem, void *workspace, uint8_t *shared_secret,
                          const uint8_t *ciphertext, size_t ciphertext_bytes,
                          const uint8_t *secret_key, size_t secret_key_bytes, const uint8_t *share);

#pragma GCC visibility pop
#ifdef __cplusplus
}
#endif

#endif
