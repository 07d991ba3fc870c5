/* The AES block cipher (FIPS 197), with keys of 128, 192 and 256 bits.
 *
 * The caller owns every context, and nothing here allocates. These functions look up tables with
 * secret indices, so they are NOT constant time: they are the model that hardware is checked
 * against. */
#ifndef KEYLATHE_AES_REFERENCE_H
#define KEYLATHE_AES_REFERENCE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif
#pragma GCC visibility push(default)

/* An expanded key. Its members are private. */
typedef struct {
    uint8_t sbox[256];
    uint8_t inverse_sbox[256];
    uint8_t round_keys[15 * 16];
    uint32_t rounds;
} kl_aes_reference;

/* Expands a key of 16, 24 or 32 bytes. Other lengths return false. */
bool kl_aes_reference_init(kl_aes_reference *cipher, const uint8_t *key, size_t key_bytes);

/* One block of 16 bytes. `output` may be `input`. */
void kl_aes_reference_encrypt(const kl_aes_reference *cipher, uint8_t *output,
                              const uint8_t *input);
void kl_aes_reference_decrypt(const kl_aes_reference *cipher, uint8_t *output,
                              const uint8_t *input);

#pragma GCC visibility pop
#ifdef __cplusplus
}
#endif

#endif
