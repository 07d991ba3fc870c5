/* Every block cipher but Kalyna, in ECB, CBC and CTR, in constant time.
 *
 * Expand a key into a kl_block_key. Then pass whole messages to kl_block_encrypt() or _decrypt(),
 * or pieces to a kl_block_stream. An expanded key is only read, so any number of threads may share
 * it. Contexts may be copied by assignment, and set up again at any time. None of these modes
 * detects a changed message.
 *
 * `output` may be `input`. Otherwise the two must not overlap, except as kl_block_update() says. */
#ifndef KEYLATHE_BLOCK_H
#define KEYLATHE_BLOCK_H

#include "keylathe/crypto.h"

#ifdef __cplusplus
extern "C" {
#endif
#pragma GCC visibility push(default)

/* ---- Ciphers ---- */

/* Pass the address of one of these. A program links only the ciphers that it names. */
typedef struct kl_block_type kl_block_type;

/* Blocks of 16 bytes, and keys of 16, 24 or 32. */
extern const kl_block_type kl_block_aes;
extern const kl_block_type kl_block_rc6;

/* Blocks of 8 bytes, and keys of 16. Change the key long before 2^32 blocks. */
extern const kl_block_type kl_block_idea;

/* The two modified AES variants, FOR STUDY ONLY. Blocks and keys of 16 bytes. */
extern const kl_block_type kl_block_aes_v1;
extern const kl_block_type kl_block_aes_v2;

/* SPEEDY-5-192, -6-192 and -7-192, FOR STUDY ONLY. Blocks and keys of 24 bytes. */
extern const kl_block_type kl_block_speedy_5;
extern const kl_block_type kl_block_speedy_6;
extern const kl_block_type kl_block_speedy_7;

/* The length of a block, and so of an IV. */
size_t kl_block_bytes(const kl_block_type *type);

/* ---- Keys ---- */

/* An expanded key. Wipe it with kl_crypto_wipe() after use. Only 64-bit processors have wide
 * paths, which need the larger size. */
typedef struct {
    union {
        unsigned char bytes[sizeof(void *) >= 8 ? 4096 : 1024];
        uint64_t alignment;
    } opaque;
} kl_block_key;

/* Expands a key, for both directions, on the cipher's fastest path. On failure `key` is wiped. */
KL_MUST_CHECK kl_crypto_status kl_block_init(kl_block_key *key, const kl_block_type *type,
                                             const uint8_t *secret, size_t secret_bytes);

/* The same, on a path of your choice. Gives KL_CRYPTO_NO_SUCH_PATH if the cipher or this processor
 * lacks it. Every cipher has the portable path. */
KL_MUST_CHECK kl_crypto_status kl_block_init_on_path(kl_block_key *key, const kl_block_type *type,
                                                     const uint8_t *secret, size_t secret_bytes,
                                                     kl_crypto_path path);

/* The path that an expanded key runs on, or KL_CRYPTO_PATH_BEST for one that is wiped. */
kl_crypto_path kl_block_path(const kl_block_key *key);

/* ---- Modes and their options ---- */

/* As in NIST SP 800-38A. */
typedef enum {
    KL_BLOCK_ECB = 1, /* whole blocks, unless padded */
    KL_BLOCK_CBC = 2, /* whole blocks, unless padded */
    /* Any length. The IV is the first counter: one big-endian number as wide as a block, which
     * wraps round to zero. It counts as public, so timing may depend on it. */
    KL_BLOCK_CTR = 3
} kl_block_mode;

/* Start from all zeros, and set what the mode needs. An option that the mode lacks must stay zero.
 * Nothing here is used after the call that takes it. */
typedef struct {
    kl_block_mode mode;
    /* ECB and CBC: add or remove the padding of PKCS #7, 1 byte to a block. */
    bool pad;
    /* One block. ECB has none. */
    const uint8_t *iv;
    size_t iv_bytes;
    uint64_t reserved[4];
} kl_block_options;

/* Checks the options and the length of a whole input, without a key, and gives the room that
 * kl_block_encrypt() or _decrypt() needs. That is the exact length of the output, except where
 * padding is removed. */
KL_MUST_CHECK kl_crypto_status kl_block_output_bytes(uint64_t *output_bytes,
                                                     const kl_block_type *type,
                                                     const kl_block_options *options,
                                                     kl_crypto_direction direction,
                                                     uint64_t input_bytes);

/* ---- Whole messages ---- */

/* `room` is the size of `output`; a block more than the input is always enough. On failure nothing
 * is written, and `*written` is 0. */
KL_MUST_CHECK kl_crypto_status kl_block_encrypt(const kl_block_key *key,
                                                const kl_block_options *options, uint8_t *output,
                                                size_t room, size_t *written, const uint8_t *input,
                                                size_t input_bytes);

/* Needs as much room as the input. On failure `*written` is 0 and `output` holds no plaintext:
 * whatever was written to it is zero again. */
KL_MUST_CHECK kl_crypto_status kl_block_decrypt(const kl_block_key *key,
                                                const kl_block_options *options, uint8_t *output,
                                                size_t room, size_t *written, const uint8_t *input,
                                                size_t input_bytes);

/* ---- Streams ----
 *
 * Any split of the input gives the same bytes as one call above. A refused call changes nothing,
 * except that kl_block_finish() always wipes the stream. Wipe one that you abandon. */

typedef struct {
    union {
        unsigned char bytes[320];
        uint64_t alignment;
    } opaque;
} kl_block_stream;

/* Starts a message, and forgets any earlier one, also on failure. `key` must last, unchanged, as
 * long as the stream. */
KL_MUST_CHECK kl_crypto_status kl_block_start(kl_block_stream *stream, const kl_block_key *key,
                                              const kl_block_options *options,
                                              kl_crypto_direction direction);

/* Takes the next piece of the message. `written` may be NULL.
 *
 * CTR writes exactly `input_bytes`. ECB and CBC hold back a partial block, and to remove padding,
 * the last block even if it is whole; room for a block more than `input_bytes` is always enough.
 * Nothing past `*written` is touched. So to work along one buffer, advance `output` by `*written`:
 * it may trail `input` by just the bytes that are held back. */
KL_MUST_CHECK kl_crypto_status kl_block_update(kl_block_stream *stream, uint8_t *output,
                                               size_t *written, const uint8_t *input,
                                               size_t input_bytes);

/* ECB and CTR: drops what is held back, and goes to byte `offset` of the message, which for ECB
 * must be the start of a block. To share a message among threads, give each a copy of the stream,
 * to seek, update and finish. Only the last part may be padded. */
KL_MUST_CHECK kl_crypto_status kl_block_seek(kl_block_stream *stream, uint64_t offset);

/* Ends the message, and writes what was held back: at most a block. `written` may be NULL. */
KL_MUST_CHECK kl_crypto_status kl_block_finish(kl_block_stream *stream, uint8_t *output,
                                               size_t *written);

#pragma GCC visibility pop
#ifdef __cplusplus
}
#endif

#endif
