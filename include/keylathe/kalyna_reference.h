/* Kalyna's S-boxes, and a model of the block cipher that follows the standard step by step.
 *
 * The model is what hardware and the fast code are checked against. It looks up tables with secret
 * indices, so it is NOT constant time: protect data with the calls of kalyna.h. */
#ifndef KEYLATHE_KALYNA_REFERENCE_H
#define KEYLATHE_KALYNA_REFERENCE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif
#pragma GCC visibility push(default)

/* Four S-boxes and their inverses. Row r of the state goes through box r mod 4. Fill it with
 * kl_kalyna_sboxes_init(): even encryption may read the inverses. */
typedef struct {
    uint8_t forward[4][256];
    uint8_t inverse[4][256];
} kl_kalyna_sboxes;

/* Fills `sboxes` from four tables of 256 bytes, one after another, or from the standard's if
 * `tables` is NULL. Returns false if a table is not a permutation. */
bool kl_kalyna_sboxes_init(kl_kalyna_sboxes *sboxes, const uint8_t *tables);

/* An expanded key. Its members are private. */
typedef struct {
    kl_kalyna_sboxes sboxes;
    uint64_t round_keys[19][8];
    uint32_t columns;
    uint32_t rounds;
} kl_kalyna_reference;

/* Expands a key. The block and key sizes, in bytes, must be 16/16, 16/32, 32/32, 32/64 or 64/64;
 * others return false. `sboxes` is copied, and NULL means the standard's. */
bool kl_kalyna_reference_init(kl_kalyna_reference *cipher, size_t block_bytes, const uint8_t *key,
                              size_t key_bytes, const kl_kalyna_sboxes *sboxes);

/* One block. `output` may be `input`. */
void kl_kalyna_reference_encrypt(const kl_kalyna_reference *cipher, uint8_t *output,
                                 const uint8_t *input);
void kl_kalyna_reference_decrypt(const kl_kalyna_reference *cipher, uint8_t *output,
                                 const uint8_t *input);

#pragma GCC visibility pop
#ifdef __cplusplus
}
#endif

#endif
