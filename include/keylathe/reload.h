/* Turns a key into the stream that reloads a core generated with keys=lut, in constant time.
 *
 * The stream holds the subkeys, so guard it like the key, and wipe it after use. */
#ifndef KEYLATHE_RELOAD_H
#define KEYLATHE_RELOAD_H

#include "keylathe/crypto.h"

#ifdef __cplusplus
extern "C" {
#endif
#pragma GCC visibility push(default)

typedef enum {
    KL_RELOAD_AES = 1,
    KL_RELOAD_AES_V1 = 2,
    KL_RELOAD_AES_V2 = 3,
    KL_RELOAD_IDEA = 4,
    KL_RELOAD_RC6 = 5
} kl_reload_cipher;

typedef enum {
    KL_RELOAD_ENCRYPT = 1,
    KL_RELOAD_DECRYPT = 2,
    KL_RELOAD_UNIFIED = 3
} kl_reload_function;

typedef enum {
    KL_RELOAD_CFGLUT5 = 1,
    KL_RELOAD_SRL16 = 2
} kl_reload_lut;

/* The core's options; its datasheet spells this out. Its other options, such as the number of
 * stages, do not change the stream. */
typedef struct {
    kl_reload_cipher cipher;
    kl_reload_function function;
    kl_reload_lut lut;
} kl_reload_format;

/* The length of the stream, or 0 if there is no such format or length of key. */
size_t kl_reload_words(const kl_reload_format *format, size_t key_bytes);

/* Writes kl_reload_words() words, to be given to reload_i in order. `room` is the length of
 * `words`. On failure nothing is written. */
KL_MUST_CHECK kl_crypto_status kl_reload_stream(uint32_t *words, size_t room,
                                                const kl_reload_format *format, const uint8_t *key,
                                                size_t key_bytes);

#pragma GCC visibility pop
#ifdef __cplusplus
}
#endif

#endif
