/* SPEEDY-r-192 (Leander, Moos, Moradi and Rasoolzadeh, TCHES 2021): its key schedule and its paths.
 */
#include "speedy/schedule.h"

KL_BLOCK_KEY_FITS(kl_speedy_key);

/* The fraction of pi, 192 bits a round, cut into columns. */
static const kl_speedy_columns round_constants[SPEEDY_MOST_ROUNDS - 1] = {
    {{0x380ac09c, 0xa05a2844, 0x0da0e62d, 0x51029644, 0x732a99da, 0x789e0a87}},
    {{0xde60845c, 0x7df8014c, 0x977313ac, 0x8e93ccb0, 0x1029f1bf, 0x417a4d44}},
    {{0x45219cfd, 0xb3a6cda5, 0xfa6d2aba, 0x7797eff0, 0xb4804802, 0xab39ba58}},
    {{0x6ff51d71, 0xc629b683, 0x5b3cdbb8, 0xa6193985, 0xeb6cfaca, 0x35fef9fa}},
    {{0x737b5e87, 0xc132233c, 0x271b33a1, 0xab1dcde3, 0xb6008127, 0x3896e332}},
    {{0x3c69ce1e, 0xcdd95193, 0xe71f6001, 0x05dd3ef6, 0x3850f7b2, 0x759ba1e0}},
};

/* Bit n, counted along the rows, comes from bit 7n + 1. */
static void permute_key(kl_speedy_columns *next, const kl_speedy_columns *key)
{
    for (unsigned column = 0; column < SPEEDY_COLUMNS; column++) {
        const unsigned first = 7 * column + 1;
        const uint32_t source = key->columns[first % SPEEDY_COLUMNS];
        uint32_t bits = 0;
        for (unsigned row = 0; row < SPEEDY_ROWS; row++) {
            bits |= (source >> (7 * row + first / SPEEDY_COLUMNS) % SPEEDY_ROWS & 1) << row;
        }
        next->columns[column] = bits;
    }
}

static void expand(kl_block_key *expanded, const uint8_t *secret, size_t secret_bytes)
{
    (void)secret_bytes;
    kl_speedy_key *key = (kl_speedy_key *)expanded;
    const kl_block_type *type = key->head.type;
    key->rounds = type == &kl_block_speedy_5 ? 5 : type == &kl_block_speedy_6 ? 6 : 7;
    key->round_keys[0] = kl_speedy_load(secret);
    for (int round = 1; round <= key->rounds; round++) {
        permute_key(&key->round_keys[round], &key->round_keys[round - 1]);
    }
    for (int round = 1; round < key->rounds; round++) {
        for (int column = 0; column < SPEEDY_COLUMNS; column++) {
            key->round_keys[round].columns[column] ^= round_constants[round - 1].columns[column];
        }
    }
}

static void run(const kl_block_cipher *cipher, bool decrypt, uint8_t *output, const uint8_t *input,
                size_t bytes)
{
    const kl_speedy_key *key = (const kl_speedy_key *)cipher;
#if KL_HAVE_AVX2
    if (key->head.backend->path == KL_CRYPTO_PATH_AVX2) {
        kl_speedy_batches_avx2(key, decrypt, output, input, bytes);
        return;
    }
#endif
#if SPEEDY_HAS_BATCHES
    kl_speedy_batches_portable(key, decrypt, output, input, bytes);
#else
    kl_speedy_singly(key, decrypt, output, input, bytes);
#endif
}

static void encrypt_blocks(const kl_block_cipher *cipher, uint8_t *output, const uint8_t *input,
                           size_t bytes)
{
    run(cipher, false, output, input, bytes);
}

static void decrypt_blocks(const kl_block_cipher *cipher, uint8_t *output, const uint8_t *input,
                           size_t bytes)
{
    run(cipher, true, output, input, bytes);
}

static const kl_block_backend avx2 = {KL_CRYPTO_PATH_AVX2, expand, .encrypt = encrypt_blocks,
                                      .decrypt = decrypt_blocks};
static const kl_block_backend portable = {KL_CRYPTO_PATH_PORTABLE, expand,
                                          .encrypt = encrypt_blocks, .decrypt = decrypt_blocks};

const kl_block_type kl_block_speedy_5 = {
    SPEEDY_BYTES, {SPEEDY_BYTES}, .backends = {&avx2, &portable}};
const kl_block_type kl_block_speedy_6 = {
    SPEEDY_BYTES, {SPEEDY_BYTES}, .backends = {&avx2, &portable}};
const kl_block_type kl_block_speedy_7 = {
    SPEEDY_BYTES, {SPEEDY_BYTES}, .backends = {&avx2, &portable}};
