/* What every algorithm of libkeylathe-crypto shares: statuses, code paths and wiping.
 *
 * The caller owns every context, and nothing allocates. Buffers need no alignment, and a pointer
 * may be NULL when its length is 0. Numbers in these enumerations never change, but later releases
 * may add more. */
#ifndef KEYLATHE_CRYPTO_H
#define KEYLATHE_CRYPTO_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif
#pragma GCC visibility push(default)

#if defined(__GNUC__)
#define KL_MUST_CHECK __attribute__((warn_unused_result))
#else
#define KL_MUST_CHECK
#endif

typedef enum {
    KL_CRYPTO_OK = 0,
    /* The data is damaged, or the key is wrong. */
    KL_CRYPTO_NOT_AUTHENTIC = 1, /* a tag or a wrapped key did not check */
    KL_CRYPTO_BAD_PADDING = 2,
    /* A parameter has a length that the algorithm does not allow. */
    KL_CRYPTO_BAD_BLOCK_LENGTH = 3,
    KL_CRYPTO_BAD_KEY_LENGTH = 4,
    KL_CRYPTO_BAD_IV_LENGTH = 5,
    KL_CRYPTO_BAD_TAG_LENGTH = 6,
    KL_CRYPTO_BAD_SEGMENT_LENGTH = 7,
    KL_CRYPTO_BAD_LENGTH_FIELD = 8,
    /* The message has a length that the mode does not allow. */
    KL_CRYPTO_PARTIAL_BLOCK = 9,
    KL_CRYPTO_TOO_SHORT = 10,
    KL_CRYPTO_TOO_LONG = 11,
    KL_CRYPTO_NOTHING_TO_PAD = 12,  /* a padded key wrap of whole blocks */
    KL_CRYPTO_LENGTH_MISMATCH = 13, /* not the length that was declared at the start */
    /* The call itself is wrong. */
    KL_CRYPTO_NO_ROOM = 14,
    KL_CRYPTO_UNSUPPORTED = 15, /* the mode has no such call or option */
    KL_CRYPTO_BAD_STATE = 16,   /* a context is wiped or finished, or calls are out of order */
    KL_CRYPTO_NO_SUCH_PATH = 17
} kl_crypto_status;

/* A short phrase in English, without a capital or a full stop. Never NULL. */
const char *kl_crypto_status_text(kl_crypto_status status);

typedef enum {
    KL_CRYPTO_ENCRYPT = 0,
    KL_CRYPTO_DECRYPT = 1
} kl_crypto_direction;

/* The code that does the work. All paths give the same bytes. In all but the tables, no branch and
 * no address depends on a key or on data. Each algorithm has the portable path and some others. */
typedef enum {
    KL_CRYPTO_PATH_BEST = 0, /* asks for the fastest constant-time path of this processor */
    KL_CRYPTO_PATH_PORTABLE = 1,
    KL_CRYPTO_PATH_AVX2 = 2, /* x86-64 with AVX2, BMI1, BMI2 and PCLMULQDQ */
    KL_CRYPTO_PATH_NEON = 3, /* AArch64 */
    KL_CRYPTO_PATH_TABLES_NOT_CONSTANT_TIME = 4,
    KL_CRYPTO_PATH_AESNI = 5, /* x86-64 with AES-NI and SSE4.1; AES only */
    KL_CRYPTO_PATH_VAES = 6   /* x86-64 with VAES, and all that the AVX2 path needs; AES only */
} kl_crypto_path;

/* "best", "portable", "avx2", "neon", "tables-not-constant-time", "aes-ni" or "vaes". NULL past the
 * last path. */
const char *kl_crypto_path_name(kl_crypto_path path);

/* Whether this build and this processor can run `path`. */
bool kl_crypto_path_available(kl_crypto_path path);

/* Sets memory to zero, in a way that the compiler does not remove. */
void kl_crypto_wipe(void *memory, size_t bytes);

/* Compares in a time that depends on `bytes` alone. */
KL_MUST_CHECK bool kl_crypto_equal(const void *left, const void *right, size_t bytes);

#pragma GCC visibility pop
#ifdef __cplusplus
}
#endif

#endif
