/* Auth256, a one-time MAC after Bernstein and Chou (SAC 2014), and the multiplication in GF(2^128)
 * and GF(2^256) behind it, in constant time and without carry-less multiply instructions.
 *
 * This is OUR OWN INSTANTIATION, and interoperates with nothing. The hash key is uniformly random
 * and as long as the longest padded message; it may serve many messages. The pad is random and
 * secret too, and must NEVER serve two. A forgery then succeeds with a chance below 2^-255.
 *
 * A call takes about 57 KB of stack on the AVX2 path, and 7 KB on a 32-bit processor. */
#ifndef KEYLATHE_AUTH256_H
#define KEYLATHE_AUTH256_H

#include "keylathe/crypto.h"

#ifdef __cplusplus
extern "C" {
#endif
#pragma GCC visibility push(default)

enum {
    KL_AUTH256_TAG_BYTES = 32,
    KL_AUTH256_PAD_BYTES = 32,
    KL_AUTH256_BLOCK_BYTES = 64 /* a chunk is one block for each lane */
};

/* Start from all zeros. */
typedef struct {
    /* How blocks are interleaved: 1 or a multiple of 8; 0 means 1. Both parties must use the same
     * number, and a key belongs to one number. 256 is the fastest. */
    size_t lanes;
    kl_crypto_path path; /* the best, the portable or the AVX2 path */
    uint64_t reserved[4];
} kl_auth256_options;

/* Checks the options, and gives the bytes of hash key that a message needs: its length, raised to
 * the next whole number of chunks. A message that already is one needs a chunk more. */
KL_MUST_CHECK kl_crypto_status kl_auth256_key_bytes(uint64_t *key_bytes,
                                                    const kl_auth256_options *options,
                                                    uint64_t message_bytes);

/* ---- Whole messages ----
 *
 * A message too long for the key gives KL_CRYPTO_BAD_KEY_LENGTH, and no tag is written. */

KL_MUST_CHECK kl_crypto_status kl_auth256_mac(const kl_auth256_options *options,
                                              uint8_t tag[KL_AUTH256_TAG_BYTES],
                                              const uint8_t pad[KL_AUTH256_PAD_BYTES],
                                              const uint8_t *key, size_t key_bytes,
                                              const uint8_t *message, size_t message_bytes);

/* Gives KL_CRYPTO_NOT_AUTHENTIC for a wrong tag. */
KL_MUST_CHECK kl_crypto_status kl_auth256_verify(const kl_auth256_options *options,
                                                 const uint8_t tag[KL_AUTH256_TAG_BYTES],
                                                 const uint8_t pad[KL_AUTH256_PAD_BYTES],
                                                 const uint8_t *key, size_t key_bytes,
                                                 const uint8_t *message, size_t message_bytes);

/* ---- Streams ----
 *
 * Each piece of the message comes with the piece of the key at the same offset. Multiples of
 * 16 KiB are the fastest. A refused call changes nothing, except that
 * kl_auth256_finish() always wipes the stream. Wipe one that you abandon. */

typedef struct {
    uint64_t opaque[20];
} kl_auth256_stream;

/* On failure `stream` is wiped. */
KL_MUST_CHECK kl_crypto_status kl_auth256_start(kl_auth256_stream *stream,
                                                const kl_auth256_options *options,
                                                const uint8_t pad[KL_AUTH256_PAD_BYTES]);

/* The path that a stream runs on, or KL_CRYPTO_PATH_BEST for one that is wiped. */
kl_crypto_path kl_auth256_path(const kl_auth256_stream *stream);

/* Takes whole chunks of the message, and as many bytes of the key. */
KL_MUST_CHECK kl_crypto_status kl_auth256_update(kl_auth256_stream *stream, const uint8_t *key,
                                                 const uint8_t *message, size_t bytes);

/* Takes the rest of the message, of any length, and the rest of the key. Compare the tag with
 * kl_crypto_equal(). */
KL_MUST_CHECK kl_crypto_status kl_auth256_finish(kl_auth256_stream *stream,
                                                 uint8_t tag[KL_AUTH256_TAG_BYTES],
                                                 const uint8_t *key, size_t key_bytes,
                                                 const uint8_t *message, size_t message_bytes);

/* ---- The fields ----
 *
 * Multiplies `count` pairs of elements of 16 or 32 bytes, which lie one after another. Byte i of an
 * element is its coefficient of x^i in the tower field GF(256): this is not GCM's representation.
 * Up to 256 products take as long as one. `products` may be either input. */
KL_MUST_CHECK kl_crypto_status kl_auth256_multiply(uint8_t *products, const uint8_t *left,
                                                   const uint8_t *right, size_t element_bytes,
                                                   size_t count, kl_crypto_path path);

#pragma GCC visibility pop
#ifdef __cplusplus
}
#endif

#endif
