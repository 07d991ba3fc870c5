/* The key schedules of AES and its modified variants, in constant time. A round key is four words,
 * each a column with its first row in the low byte. */
#ifndef KL_CRYPTO_AES_SCHEDULE_H
#define KL_CRYPTO_AES_SCHEDULE_H

#include "block/cipher.h"

enum {
    KL_AES_MAX_ROUNDS = 14,
    KL_AES_V1_ROUNDS = 10,
    KL_AES_V1_KEYS = 3 * KL_AES_V1_ROUNDS
};

/* The `variant` of a kl_block_type. */
enum {
    KL_AES_VARIANT_STANDARD,
    KL_AES_VARIANT_V1,
    KL_AES_VARIANT_V2
};

/* The S-box on each of four bytes, which each path computes in its own way. */
typedef uint32_t kl_aes_sub_word(uint32_t word);

/* For kl_block_aes and kl_block_aes_v2, which is AES-128 with other round keys. Returns the number
 * of rounds. */
size_t kl_aes_schedule(uint32_t *words, const kl_block_type *type, const uint8_t *secret,
                       size_t secret_bytes, kl_aes_sub_word *sub_word);

/* V1's 30 subkeys, as it defines them. */
void kl_aes_v1_subkeys(uint32_t *words, const uint8_t *secret, kl_aes_sub_word *sub_word);

/* The same, but those that V1 adds before ShiftRows are shifted, so that round r becomes
 *     Mix((Shift(Sub(X)) xor K[3r - 2]) + K[3r - 1]) xor K[3r],
 * and the last round (Shift(Sub(X)) + K[28]) xor K[29]. */
void kl_aes_v1_schedule(uint32_t *words, const uint8_t *secret, kl_aes_sub_word *sub_word);

#endif
