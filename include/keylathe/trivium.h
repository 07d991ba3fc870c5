/* The stream cipher Trivium (eSTREAM, ISO/IEC 29192-3), in constant time.
 *
 * Its key has only 80 bits, too few for new designs. Never use an IV twice with one key. Bytes are
 * ordered as in eSTREAM's test vectors. Contexts may be copied by assignment. */
#ifndef KEYLATHE_TRIVIUM_H
#define KEYLATHE_TRIVIUM_H

#include "keylathe/crypto.h"

#ifdef __cplusplus
extern "C" {
#endif
#pragma GCC visibility push(default)

enum {
    KL_TRIVIUM_KEY_BYTES = 10,
    KL_TRIVIUM_IV_BYTES = 10
};

/* A place in one keystream. Wipe it with kl_crypto_wipe() after use. */
typedef struct {
    uint64_t opaque[10];
} kl_trivium;

/* `path` is KL_CRYPTO_PATH_BEST, or gives KL_CRYPTO_NO_SUCH_PATH unless it is the portable path, or
 * AVX2 on a processor that has it. On failure `stream` is wiped. */
KL_MUST_CHECK kl_crypto_status kl_trivium_init(kl_trivium *stream,
                                               const uint8_t key[KL_TRIVIUM_KEY_BYTES],
                                               const uint8_t iv[KL_TRIVIUM_IV_BYTES],
                                               kl_crypto_path path);

/* The path that a stream runs on, or KL_CRYPTO_PATH_BEST for one that is wiped. */
kl_crypto_path kl_trivium_path(const kl_trivium *stream);

/* Encrypts or decrypts the next piece of a message, of any length. `output` may be `input`, and
 * must not overlap it otherwise. A wiped context gives KL_CRYPTO_BAD_STATE and writes nothing. */
KL_MUST_CHECK kl_crypto_status kl_trivium_xor(kl_trivium *stream, uint8_t *output,
                                              const uint8_t *input, size_t bytes);

#pragma GCC visibility pop
#ifdef __cplusplus
}
#endif

#endif
