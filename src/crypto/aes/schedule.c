#include "aes/schedule.h"

#include "common/bytes.h"
#include "common/secret.h"

enum {
    COLUMNS = 4
};

static const uint8_t round_constants[] = {0x01, 0x02, 0x04, 0x08, 0x10,
                                          0x20, 0x40, 0x80, 0x1b, 0x36};

/* Makes `count` more words after `words`, which end a stretch of `key_words`. */
static void extend(uint32_t *words, size_t count, size_t key_words, uint8_t round_constant,
                   kl_aes_sub_word *sub_word)
{
    const uint32_t *earlier = words - key_words;
    uint32_t word = sub_word(kl_rotate_left32(words[-1], 24)) ^ round_constant;
    for (size_t i = 0; i < count; i++) {
        if (key_words == 8 && i == 4) {
            word = sub_word(word);
        }
        word ^= earlier[i];
        words[i] = word;
    }
}

/* V2 adds the XOR of a key's columns to each of them. */
static void fold_columns(uint32_t *key)
{
    const uint32_t fold = key[0] ^ key[1] ^ key[2] ^ key[3];
    for (size_t column = 0; column < COLUMNS; column++) {
        key[column] ^= fold;
    }
}

size_t kl_aes_schedule(uint32_t *words, const kl_block_type *type, const uint8_t *secret,
                       size_t secret_bytes, kl_aes_sub_word *sub_word)
{
    const size_t key_words = secret_bytes / 4;
    const size_t rounds = key_words + 6;
    const size_t total = COLUMNS * (rounds + 1);
    for (size_t i = 0; i < key_words; i++) {
        words[i] = kl_load_le32(secret + 4 * i);
    }
    for (size_t done = key_words, step = 0; done < total; done += key_words, step++) {
        extend(words + done, kl_smaller_size(key_words, total - done), key_words,
               round_constants[step], sub_word);
    }
    for (size_t round = 0; type->variant == KL_AES_VARIANT_V2 && round < rounds; round++) {
        fold_columns(words + COLUMNS * round);
    }
    return rounds;
}

/* The index is secret, so every constant is read. Past the table the answer is 0. */
static uint32_t secret_round_constant(uint32_t index)
{
    uint32_t constant = 0;
    for (uint32_t i = 0; i < sizeof round_constants; i++) {
        constant |= round_constants[i] & kl_mask_if_zero(index ^ i);
    }
    return constant;
}

/* Rows 1 and 3 move by one column, and then rows 2 and 3 by two. */
static void shift_rows(uint32_t *key)
{
    const uint32_t odd_rows = 0xff00ff00;
    const uint32_t last_rows = 0xffff0000;
    const uint32_t first = key[0];
    for (size_t column = 0; column < COLUMNS; column++) {
        const uint32_t next = column + 1 < COLUMNS ? key[column + 1] : first;
        key[column] ^= (key[column] ^ next) & odd_rows;
    }
    for (size_t column = 0; column < 2; column++) {
        const uint32_t change = (key[column] ^ key[column + 2]) & last_rows;
        key[column] ^= change;
        key[column + 2] ^= change;
    }
}

void kl_aes_v1_subkeys(uint32_t *words, const uint8_t *secret, kl_aes_sub_word *sub_word)
{
    for (size_t column = 0; column < COLUMNS; column++) {
        const uint32_t word = sub_word(kl_load_le32(secret + 4 * column));
        words[column] = word ^ secret_round_constant((word + 3 + 2 * (uint32_t)column) % 16);
    }
    for (size_t key = 1; key < KL_AES_V1_KEYS; key++) {
        extend(words + COLUMNS * key, COLUMNS, COLUMNS, round_constants[(key - 1) / 3], sub_word);
    }
}

void kl_aes_v1_schedule(uint32_t *words, const uint8_t *secret, kl_aes_sub_word *sub_word)
{
    kl_aes_v1_subkeys(words, secret, sub_word);
    for (size_t key = 1; key < KL_AES_V1_KEYS; key += 3) {
        shift_rows(words + COLUMNS * key);
    }
}
