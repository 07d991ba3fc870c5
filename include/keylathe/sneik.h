/* SNEIK 1.1, in constant time: the permutation f512, the hashes SNEIKHA, the seed expanders SNEIGEN
 * and the authenticated ciphers SNEIKEN.
 *
 * FOR STUDY ONLY. Its designer has withdrawn it, and SNEIGEN never claimed to be a secure XOF.
 *
 * A refused call changes nothing, except that a failed start wipes the context. Contexts may be
 * copied by assignment. One that has seen secrets should be wiped with kl_crypto_wipe(). */
#ifndef KEYLATHE_SNEIK_H
#define KEYLATHE_SNEIK_H

#include "keylathe/crypto.h"

#ifdef __cplusplus
extern "C" {
#endif
#pragma GCC visibility push(default)

enum {
    KL_SNEIK_STATE_BYTES = 64,
    KL_SNEIK_MAX_ROUNDS = 16,
    KL_SNEIKEN_NONCE_BYTES = 16,
    KL_SNEIKEN_TAG_BYTES = 8
};

/* ---- The permutation ---- */

/* Gives KL_CRYPTO_UNSUPPORTED for more than KL_SNEIK_MAX_ROUNDS. */
KL_MUST_CHECK kl_crypto_status kl_sneik_f512(uint8_t state[KL_SNEIK_STATE_BYTES], uint8_t domain,
                                             size_t rounds);

/* ---- SNEIKHA and SNEIGEN ---- */

typedef enum {
    KL_SNEIKHA256 = 1,
    KL_SNEIKHA384 = 2,
    KL_SNEIGEN128 = 3,
    KL_SNEIGEN192 = 4,
    KL_SNEIGEN256 = 5
} kl_sneik_function;

/* Hashes a whole message. The limit on `output_bytes` is that of kl_sneik_squeeze(). `output` may
 * overlap `input`. */
KL_MUST_CHECK kl_crypto_status kl_sneik_hash(kl_sneik_function function, uint8_t *output,
                                             size_t output_bytes, const uint8_t *input,
                                             size_t input_bytes);

typedef struct {
    uint64_t opaque[12];
} kl_sneik;

KL_MUST_CHECK kl_crypto_status kl_sneik_start(kl_sneik *hash, kl_sneik_function function);

/* SNEIGEN, straight after the start. An empty string differs from none. */
KL_MUST_CHECK kl_crypto_status kl_sneik_customise(kl_sneik *hash, const uint8_t *custom,
                                                  size_t custom_bytes);

/* Takes the next piece of the message. Gives KL_CRYPTO_BAD_STATE after a squeeze. */
KL_MUST_CHECK kl_crypto_status kl_sneik_absorb(kl_sneik *hash, const uint8_t *input,
                                               size_t input_bytes);

/* Ends the message, and gives the next bytes of output. SNEIGEN has no end; SNEIKHA gives
 * KL_CRYPTO_TOO_LONG for more than its 32 or 48 bytes. */
KL_MUST_CHECK kl_crypto_status kl_sneik_squeeze(kl_sneik *hash, uint8_t *output,
                                                size_t output_bytes);

/* SNEIGEN, after a squeeze: mixes in a fresh seed, on which all later output depends. */
KL_MUST_CHECK kl_crypto_status kl_sneik_reseed(kl_sneik *hash, const uint8_t *seed,
                                               size_t seed_bytes);

/* ---- SNEIKEN ---- */

/* Nothing here is used after the call that takes it. */
typedef struct {
    const uint8_t *key;
    size_t key_bytes; /* 16, 24 or 32, for SNEIKEN128, 192 or 256 */
    const uint8_t *nonce;
    size_t nonce_bytes; /* 16. A nonce must never repeat under one key. */
    const uint8_t *aad; /* associated data, which the tag covers */
    size_t aad_bytes;
} kl_sneiken_options;

/* Writes `input_bytes` of ciphertext and then the tag. `room` is the size of `output`, which may be
 * `input` and must not overlap it otherwise. On failure nothing is written, and `*written` is 0. */
KL_MUST_CHECK kl_crypto_status kl_sneiken_encrypt(const kl_sneiken_options *options,
                                                  uint8_t *output, size_t room, size_t *written,
                                                  const uint8_t *input, size_t input_bytes);

/* Undoes kl_sneiken_encrypt(). On failure `*written` is 0 and `output` holds no plaintext: whatever
 * was written to it is zero again. */
KL_MUST_CHECK kl_crypto_status kl_sneiken_decrypt(const kl_sneiken_options *options,
                                                  uint8_t *output, size_t room, size_t *written,
                                                  const uint8_t *input, size_t input_bytes);

/* A message in pieces. Any split gives the same bytes as one call above. */
typedef struct {
    uint64_t opaque[12];
} kl_sneiken_stream;

KL_MUST_CHECK kl_crypto_status kl_sneiken_start(kl_sneiken_stream *stream,
                                                const kl_sneiken_options *options,
                                                kl_crypto_direction direction);

/* Takes the next piece, never the tag, and writes as many bytes. Plaintext is NOT authentic until
 * kl_sneiken_finish_verify() says so. To check first, decrypt once with `output` NULL. */
KL_MUST_CHECK kl_crypto_status kl_sneiken_update(kl_sneiken_stream *stream, uint8_t *output,
                                                 const uint8_t *input, size_t input_bytes);

/* Both end the message and wipe the stream. The second gives KL_CRYPTO_NOT_AUTHENTIC unless `tag`
 * is right. */
KL_MUST_CHECK kl_crypto_status kl_sneiken_finish_tag(kl_sneiken_stream *stream,
                                                     uint8_t tag[KL_SNEIKEN_TAG_BYTES]);
KL_MUST_CHECK kl_crypto_status kl_sneiken_finish_verify(kl_sneiken_stream *stream,
                                                        const uint8_t tag[KL_SNEIKEN_TAG_BYTES]);

#pragma GCC visibility pop
#ifdef __cplusplus
}
#endif

#endif
