/* The variant V1, bitsliced, in the form that schedule.h gives. */
#include "aes/backends.h"
#include "aes/slices.h"

enum {
    ROUNDS = KL_AES_V1_ROUNDS
};

typedef struct KL_MAY_ALIAS {
    kl_block_head head;
    kl_aes_sliced_key keys[KL_AES_V1_KEYS];
} schedule;

KL_BLOCK_KEY_FITS(schedule);

static void expand(kl_block_key *memory, const uint8_t *secret, size_t secret_bytes)
{
    (void)secret_bytes;
    schedule *key = (schedule *)memory;
    uint32_t words[4 * KL_AES_V1_KEYS];
    kl_aes_v1_schedule(words, secret, kl_aes_sliced_sub_word);
    for (size_t i = 0; i < KL_AES_V1_KEYS; i++) {
        kl_aes_slice_key(&key->keys[i], words + 4 * i, (i + 2) / 3);
    }
    kl_crypto_wipe(words, sizeof words);
}

/* Byte by byte, modulo 256, with a rippling carry or borrow. */
KL_INLINE void add_key(kl_aes_slice *state, const kl_aes_sliced_key *key, bool subtract)
{
    kl_aes_slice carry = {0};
    KL_UNROLL
    for (size_t bit = 0; bit < KL_AES_SLICES; bit++) {
        const kl_aes_slice half_sum = state[bit] ^ key->bits[bit];
        const kl_aes_slice key_decides = subtract ? half_sum : ~half_sum;
        state[bit] = half_sum ^ carry;
        carry ^= (carry ^ key->bits[bit]) & key_decides;
    }
}

static void encrypt_slices(const kl_block_cipher *cipher, kl_aes_slice *state)
{
    const kl_aes_sliced_key *keys = ((const schedule *)cipher)->keys;
    kl_aes_sliced_xor(state, &keys[0]);
    for (size_t round = 1; round < ROUNDS; round++) {
        kl_aes_sliced_substitute(state);
        kl_aes_sliced_xor(state, &keys[3 * round - 2]);
        add_key(state, &keys[3 * round - 1], false);
        kl_aes_sliced_mix(state, round);
        kl_aes_sliced_xor(state, &keys[3 * round]);
    }
    kl_aes_sliced_substitute(state);
    add_key(state, &keys[KL_AES_V1_KEYS - 2], false);
    kl_aes_sliced_xor(state, &keys[KL_AES_V1_KEYS - 1]);
    kl_aes_sliced_catch_up(state, ROUNDS);
}

static void decrypt_slices(const kl_block_cipher *cipher, kl_aes_slice *state)
{
    const kl_aes_sliced_key *keys = ((const schedule *)cipher)->keys;
    kl_aes_sliced_catch_up(state, ROUNDS);
    kl_aes_sliced_xor(state, &keys[KL_AES_V1_KEYS - 1]);
    add_key(state, &keys[KL_AES_V1_KEYS - 2], true);
    kl_aes_sliced_unsubstitute(state);
    for (size_t round = ROUNDS - 1; round > 0; round--) {
        kl_aes_sliced_xor(state, &keys[3 * round]);
        kl_aes_sliced_unmix(state, round);
        add_key(state, &keys[3 * round - 1], true);
        kl_aes_sliced_xor(state, &keys[3 * round - 2]);
        kl_aes_sliced_unsubstitute(state);
    }
    kl_aes_sliced_xor(state, &keys[0]);
}

static void encrypt(const kl_block_cipher *cipher, uint8_t *output, const uint8_t *input,
                    size_t bytes)
{
    kl_aes_run_sliced(encrypt_slices, cipher, output, input, bytes);
}

static void decrypt(const kl_block_cipher *cipher, uint8_t *output, const uint8_t *input,
                    size_t bytes)
{
    kl_aes_run_sliced(decrypt_slices, cipher, output, input, bytes);
}

static const kl_block_backend portable = {
    .path = KL_CRYPTO_PATH_PORTABLE,
    .expand = expand,
    .encrypt = encrypt,
    .decrypt = decrypt,
};

const kl_block_type kl_block_aes_v1 = {16, {16}, {KL_AES_BACKENDS(&portable)}, KL_AES_VARIANT_V1};
