/* AES and its variant V2, bitsliced. */
#include "aes/backends.h"
#include "aes/slices.h"

typedef struct KL_MAY_ALIAS {
    kl_block_head head;
    size_t rounds;
    kl_aes_sliced_key keys[KL_AES_MAX_ROUNDS + 1];
} schedule;

KL_BLOCK_KEY_FITS(schedule);

static void expand(kl_block_key *memory, const uint8_t *secret, size_t secret_bytes)
{
    schedule *key = (schedule *)memory;
    uint32_t words[4 * (KL_AES_MAX_ROUNDS + 1)];
    key->rounds =
        kl_aes_schedule(words, key->head.type, secret, secret_bytes, kl_aes_sliced_sub_word);
    for (size_t round = 0; round <= key->rounds; round++) {
        kl_aes_slice_key(&key->keys[round], words + 4 * round, round);
    }
    kl_crypto_wipe(words, sizeof words);
}

static void encrypt_slices(const kl_block_cipher *cipher, kl_aes_slice *state)
{
    const schedule *key = (const schedule *)cipher;
    kl_aes_sliced_xor(state, &key->keys[0]);
    for (size_t round = 1; round <= key->rounds; round++) {
        kl_aes_sliced_substitute(state);
        if (round < key->rounds) {
            kl_aes_sliced_mix(state, round);
        }
        kl_aes_sliced_xor(state, &key->keys[round]);
    }
    kl_aes_sliced_catch_up(state, key->rounds);
}

static void decrypt_slices(const kl_block_cipher *cipher, kl_aes_slice *state)
{
    const schedule *key = (const schedule *)cipher;
    kl_aes_sliced_catch_up(state, key->rounds);
    for (size_t round = key->rounds; round > 0; round--) {
        kl_aes_sliced_xor(state, &key->keys[round]);
        if (round < key->rounds) {
            kl_aes_sliced_unmix(state, round);
        }
        kl_aes_sliced_unsubstitute(state);
    }
    kl_aes_sliced_xor(state, &key->keys[0]);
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

const kl_block_type kl_block_aes = {
    16, {16, 24, 32}, {KL_AES_BACKENDS(&portable)}, KL_AES_VARIANT_STANDARD};
const kl_block_type kl_block_aes_v2 = {16, {16}, {KL_AES_BACKENDS(&portable)}, KL_AES_VARIANT_V2};
