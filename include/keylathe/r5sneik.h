/* R5Sneik, which is the ring sets of Round5 (March 2019) on SNEIK 1.1, and plain Round5 on SHAKE
 * and AES-GCM as its baseline. Set up a kl_kem here, and use it as kem.h says.
 *
 * FOR STUDY ONLY: NIST dropped Round5, and SNEIK's designer has withdrawn SNEIK.
 *
 * A key pair of a KEM set is safe for ONE decapsulation. The PKE sets are KEMs with implicit
 * rejection, and also encrypt messages. The random bytes are sigma, sk and, in a PKE set, w for a
 * key pair; and m and, in a KEM set, rho for an encapsulation. No branch and no address depends on
 * a secret, but for the verdict on a message's tag. */
#ifndef KEYLATHE_R5SNEIK_H
#define KEYLATHE_R5SNEIK_H

#include "keylathe/kem.h"

#ifdef __cplusplus
extern "C" {
#endif
#pragma GCC visibility push(default)

/* Enough for every set. */
enum {
    KL_R5SNEIK_MAX_PUBLIC_KEY_BYTES = 1349,
    KL_R5SNEIK_MAX_SECRET_KEY_BYTES = 1413,
    KL_R5SNEIK_MAX_CIPHERTEXT_BYTES = 1509,
    KL_R5SNEIK_MAX_WORKSPACE_BYTES = 19520
};

typedef enum {
    KL_R5ND_1KEM_0D = 1,
    KL_R5ND_3KEM_0D = 2,
    KL_R5ND_5KEM_0D = 3,
    KL_R5ND_1KEM_5D = 4,
    KL_R5ND_3KEM_5D = 5,
    KL_R5ND_5KEM_5D = 6,
    KL_R5ND_0KEM_2IOT = 7,
    KL_R5ND_1KEM_4LONGKEY = 8,
    KL_R5ND_1PKE_0D = 9,
    KL_R5ND_3PKE_0D = 10,
    KL_R5ND_5PKE_0D = 11,
    KL_R5ND_1PKE_5D = 12,
    KL_R5ND_3PKE_5D = 13,
    KL_R5ND_5PKE_5D = 14
} kl_round5_set;

/* Both give KL_CRYPTO_UNSUPPORTED for a set that does not exist, and KL_CRYPTO_NO_SUCH_PATH for a
 * path other than the best, the portable one, or AVX2 on a processor that has it. */
KL_MUST_CHECK kl_crypto_status kl_r5sneik_init(kl_kem *kem, kl_round5_set set, kl_crypto_path path);
KL_MUST_CHECK kl_crypto_status kl_round5_init(kl_kem *kem, kl_round5_set set, kl_crypto_path path);

/* ---- Messages, after either init with a PKE set. Others give KL_CRYPTO_UNSUPPORTED. ---- */

/* The bytes that encryption adds to a message, or 0 for a scheme that cannot encrypt. */
size_t kl_round5_overhead(const kl_kem *kem);

/* Writes an encapsulation, the encrypted message and a tag. `random` is an encapsulation's. */
KL_MUST_CHECK kl_crypto_status kl_round5_encrypt(const kl_kem *kem, void *workspace,
                                                 uint8_t *output, const uint8_t *message,
                                                 size_t message_bytes, const uint8_t *public_key,
                                                 size_t public_key_bytes, const uint8_t *random);

/* Writes `input_bytes` less the overhead, or gives KL_CRYPTO_TOO_SHORT. After
 * KL_CRYPTO_NOT_AUTHENTIC, `message` is all zeros. */
KL_MUST_CHECK kl_crypto_status kl_round5_decrypt(const kl_kem *kem, void *workspace,
                                                 uint8_t *message, const uint8_t *input,
                                                 size_t input_bytes, const uint8_t *secret_key,
                                                 size_t secret_key_bytes);

#pragma GCC visibility pop
#ifdef __cplusplus
}
#endif

#endif
