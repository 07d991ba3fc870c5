#include "assess/cpa/cipher.h"

#include <string.h>

#include "base/text.h"
#include "keylathe/aes_reference.h"

enum {
    AES_BLOCK = 16,
    AES_WORD = 4,
    AES_MAX_SCHEDULE = 15 * AES_BLOCK
};

bool kl_cpa_cipher_init(kl_cpa_cipher *cipher, const kl_model *algorithm, kl_error *error)
{
    static const uint8_t any_key[KL_MAX_KEY_BYTES] = {0};
    *cipher = (kl_cpa_cipher){
        .algorithm = algorithm,
        .is_aes = kl_model_is_aes(algorithm),
        .block_size = algorithm->block_bytes,
    };
    if (algorithm->wrapping) {
        return KL_FAIL(error, KL_BAD_INPUT,
                       "cpa needs a design with one path and a key that it can choose, so without "
                       "\"fixed_key\" and \"paths\"");
    }
    if (cipher->is_aes) {
        kl_aes_reference aes;
        kl_aes_reference_init(&aes, any_key, algorithm->key_bytes);
        cipher->rounds = aes.rounds;
        for (size_t box = 0; box < KL_COUNT(cipher->boxes.forward); box++) {
            memcpy(cipher->boxes.forward[box], aes.sbox, KL_BYTE_VALUES);
            memcpy(cipher->boxes.inverse[box], aes.inverse_sbox, KL_BYTE_VALUES);
        }
        return true;
    }
    if (!kl_starts_with(algorithm->name, "kalyna-")) {
        return KL_FAIL(error, KL_BAD_INPUT, "cpa attacks AES and Kalyna, not %s", algorithm->name);
    }
    kl_kalyna_reference kalyna;
    kl_kalyna_sboxes_init(&cipher->boxes, algorithm->sboxes);
    kl_kalyna_reference_init(&kalyna, cipher->block_size, any_key, algorithm->key_bytes, NULL);
    cipher->rounds = kalyna.rounds;
    return true;
}

size_t kl_cpa_depth(const kl_cpa_cipher *cipher)
{
    return cipher->is_aes && cipher->algorithm->key_bytes > AES_BLOCK ? 2 : 1;
}

static uint8_t times_x(uint8_t value)
{
    return (uint8_t)((value << 1) ^ ((value >> 7) * 0x1b));
}

void kl_aes_mix_columns(uint8_t *state)
{
    for (uint8_t *column = state; column < state + AES_BLOCK; column += AES_WORD) {
        const uint8_t old[AES_WORD] = {column[0], column[1], column[2], column[3]};
        const uint8_t all = old[0] ^ old[1] ^ old[2] ^ old[3];
        for (size_t row = 0; row < AES_WORD; row++) {
            column[row] ^= all ^ times_x(old[row] ^ old[(row + 1) % AES_WORD]);
        }
    }
}

/* MixColumns has order 4. */
void kl_aes_unmix_columns(uint8_t *state)
{
    for (size_t i = 0; i < 3; i++) {
        kl_aes_mix_columns(state);
    }
}

void kl_cpa_true_round_key(const kl_cpa_cipher *cipher, const uint8_t *key, kl_cpa_side side,
                           size_t depth, uint8_t *round_key)
{
    const size_t round = side == KL_CPA_FIRST ? depth : cipher->rounds - depth;
    if (cipher->is_aes) {
        kl_aes_reference aes;
        kl_aes_reference_init(&aes, key, cipher->algorithm->key_bytes);
        memcpy(round_key, aes.round_keys + AES_BLOCK * round, AES_BLOCK);
        if (side == KL_CPA_LAST && depth > 0) {
            kl_aes_unmix_columns(round_key);
        }
        return;
    }
    kl_kalyna_reference kalyna;
    kl_kalyna_reference_init(&kalyna, cipher->block_size, key, cipher->algorithm->key_bytes,
                             &cipher->boxes);
    for (size_t i = 0; i < cipher->block_size; i++) {
        round_key[i] = (uint8_t)(kalyna.round_keys[round][i / 8] >> 8 * (i % 8));
    }
}

bool kl_cpa_byte_is_needed(const kl_cpa_cipher *cipher, kl_cpa_side side, size_t depth, size_t byte)
{
    const size_t from_outer_key = side == KL_CPA_FIRST ? byte : cipher->block_size - 1 - byte;
    return depth == 0 || AES_BLOCK + from_outer_key < cipher->algorithm->key_bytes;
}

/* What the key schedule adds to the byte one key's length before byte `index`. */
static uint8_t schedule_term(const kl_cpa_cipher *cipher, const uint8_t *schedule, size_t index)
{
    const size_t key_size = cipher->algorithm->key_bytes;
    const size_t row = index % AES_WORD;
    const size_t word = index % key_size / AES_WORD;
    const uint8_t *previous = schedule + index - row - AES_WORD;
    const uint8_t *sbox = cipher->boxes.forward[0];
    if (word > 0) {
        return word == 4 && key_size == 32 ? sbox[previous[row]] : previous[row];
    }
    uint8_t constant = row == 0;
    for (size_t i = 1; i < index / key_size; i++) {
        constant = times_x(constant);
    }
    return sbox[previous[(row + 1) % AES_WORD]] ^ constant;
}

void kl_cpa_aes_key(const kl_cpa_cipher *cipher, kl_cpa_side side, const uint8_t *outer,
                    const uint8_t *inner, uint8_t *key)
{
    const size_t key_size = cipher->algorithm->key_bytes;
    uint8_t schedule[AES_MAX_SCHEDULE];
    if (side == KL_CPA_FIRST) {
        memcpy(schedule, outer, AES_BLOCK);
        memcpy(schedule + AES_BLOCK, inner, AES_BLOCK);
    } else {
        uint8_t *last = schedule + (size_t)AES_BLOCK * cipher->rounds;
        memcpy(last, outer, AES_BLOCK);
        memcpy(last - AES_BLOCK, inner, AES_BLOCK);
        kl_aes_mix_columns(last - AES_BLOCK);
        for (size_t i = (size_t)AES_BLOCK * (cipher->rounds + 1) - 1; i >= key_size; i--) {
            schedule[i - key_size] = schedule[i] ^ schedule_term(cipher, schedule, i);
        }
    }
    memcpy(key, schedule, key_size);
}
