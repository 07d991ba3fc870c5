/* The stream cipher ChaCha20 of RFC 8439, with a 96-bit nonce and a 32-bit block counter, in
 * constant time.
 *
 * It does not authenticate. Never use a nonce twice with one key. A refused call changes nothing,
 * except that a failed set-up wipes the context. Contexts may be copied by assignment. */
#ifndef KEYLATHE_CHACHA20_H
#define KEYLATHE_CHACHA20_H

#include "keylathe/crypto.h"

#ifdef __cplusplus
extern "C" {
#endif
#pragma GCC visibility push(default)

enum {
    KL_CHACHA20_KEY_BYTES = 32,
    KL_CHACHA20_NONCE_BYTES = 12,
    KL_CHACHA20_BLOCK_BYTES = 64
};

/* A place in one keystream. Wipe it with kl_crypto_wipe() after use. */
typedef struct {
    uint64_t opaque[20];
} kl_chacha20;

/* `counter` numbers the message's first block. `path` is KL_CRYPTO_PATH_BEST, or gives
 * KL_CRYPTO_NO_SUCH_PATH unless it is the portable path, or AVX2 on a processor that has it. */
KL_MUST_CHECK kl_crypto_status kl_chacha20_init(kl_chacha20 *stream,
                                                const uint8_t key[KL_CHACHA20_KEY_BYTES],
                                                const uint8_t nonce[KL_CHACHA20_NONCE_BYTES],
                                                uint32_t counter, kl_crypto_path path);

/* The path that a context runs on, or KL_CRYPTO_PATH_BEST for one that is wiped. */
kl_crypto_path kl_chacha20_path(const kl_chacha20 *stream);

/* Encrypts or decrypts the next piece of the message, of any length. `output` may be `input`, and
 * must not overlap it otherwise. The counter never wraps: a piece that would go past block
 * 2^32 - 1 gives KL_CRYPTO_TOO_LONG. */
KL_MUST_CHECK kl_crypto_status kl_chacha20_xor(kl_chacha20 *stream, uint8_t *output,
                                               const uint8_t *input, size_t bytes);

/* Goes to byte `offset` of the message. To share a message among threads, give each a copy. */
KL_MUST_CHECK kl_crypto_status kl_chacha20_seek(kl_chacha20 *stream, uint64_t offset);

#pragma GCC visibility pop
#ifdef __cplusplus
}
#endif

#endif
