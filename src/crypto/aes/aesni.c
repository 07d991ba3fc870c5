#include "aes/backends.h"

#if KL_HAVE_AVX2
#define TARGET KL_AESNI
#define VECTOR_BYTES 16
#include "aes/hardware_kernel.h"

/* With four equal columns, ShiftRows changes nothing. */
TARGET static uint32_t sub_word(uint32_t word)
{
    const vector columns = _mm_set1_epi32((int32_t)word);
    return (uint32_t)_mm_cvtsi128_si32(_mm_aesenclast_si128(columns, _mm_setzero_si128()));
}

TARGET void kl_aesni_expand(kl_block_key *memory, const uint8_t *secret, size_t secret_bytes)
{
    kl_aes_hardware_key *key = (kl_aes_hardware_key *)memory;
    key->is_v1 = key->head.type->variant == KL_AES_VARIANT_V1;
    if (key->is_v1) {
        kl_aes_v1_schedule(key->encrypt, secret, sub_word);
        return;
    }
    key->rounds = kl_aes_schedule(key->encrypt, key->head.type, secret, secret_bytes, sub_word);
    for (size_t round = 0; round <= key->rounds; round++) {
        const vector forward = round_key(key->encrypt, key->rounds - round);
        const bool is_mixed = round > 0 && round < key->rounds;
        store_vector((uint8_t *)key->decrypt, round,
                     is_mixed ? _mm_aesimc_si128(forward) : forward);
    }
}

TARGET void kl_aesni_cbc_encrypt(const kl_block_cipher *cipher, uint8_t *chain, uint8_t *output,
                                 const uint8_t *input, size_t bytes)
{
    vector block = load_vector(chain, 0);
    for (size_t i = 0; i < bytes / BLOCK_BYTES; i++) {
        block ^= load_vector(input, i);
        kernel(cipher, KL_CRYPTO_ENCRYPT, &block, 1);
        store_vector(output, i, block);
    }
    store_vector(chain, 0, block);
}

const kl_block_backend kl_aes_aesni = {
    .path = KL_CRYPTO_PATH_AESNI,
    .expand = kl_aesni_expand,
    .cbc_encrypt = kl_aesni_cbc_encrypt,
    VECTOR_MODES,
};
#endif
