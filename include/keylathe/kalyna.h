/* The Kalyna block cipher (DSTU 7624:2014), in all five sizes.
 *
 * The caller owns every context, and nothing here allocates. These functions look up tables with
 * secret indices, so they are NOT constant time: they are the model that hardware is checked
 * against. */
#ifndef KEYLATHE_KALYNA_H
#define KEYLATHE_KALYNA_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

/* Four S-boxes and their inverses. Row r of the state goes through box r mod 4. */
typedef struct {
    uint8_t forward[4][256];
    uint8_t inverse[4][256];
} kl_kalyna_sboxes;

/* An expanded key. Its members are private. */
typedef struct {
    kl_kalyna_sboxes sboxes;
    uint64_t round_keys[19][8];
    uint32_t columns;
    uint32_t rounds;
} kl_kalyna_reference;

/* Fills `sboxes` from four tables of 256 bytes, one after another, or from the standard's if
 * `tables` is NULL. Returns false if a table is not a permutation. */
bool kl_kalyna_sboxes_init(kl_kalyna_sboxes *sboxes, const uint8_t *tables);

/* Expands a key. The block and key sizes, in bytes, must be 16/16, 16/32, 32/32, 32/64 or 64/64;
 * others return false. `sboxes` is copied, and NULL means the standard's. */
bool kl_kalyna_reference_init(kl_kalyna_reference *cipher, size_t block_bytes, const uint8_t *key,
                              size_t key_bytes, const kl_kalyna_sboxes *sboxes);

/* One block. `output` may be `input`. */
void kl_kalyna_reference_encrypt(const kl_kalyna_reference *cipher, uint8_t *output,
                                 const uint8_t *input);
void kl_kalyna_reference_decrypt(const kl_kalyna_reference *cipher, uint8_t *output,
                                 const uint8_t *input);

#ifdef __cplusplus
}
#endif

#endif
