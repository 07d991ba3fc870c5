/* Encrypts the example block of FIPS 197, appendix C.1, with AES-128, and prints it. */
#include <stdio.h>

#include <keylathe/block.h>

enum {
    BLOCK_BYTES = 16
};

static kl_crypto_status encrypt_block(uint8_t block[BLOCK_BYTES], const uint8_t secret[BLOCK_BYTES])
{
    const kl_block_options ecb = {.mode = KL_BLOCK_ECB};
    kl_block_key key;
    size_t written = 0;
    kl_crypto_status status = kl_block_init(&key, &kl_block_aes, secret, BLOCK_BYTES);
    if (status == KL_CRYPTO_OK) {
        status = kl_block_encrypt(&key, &ecb, block, BLOCK_BYTES, &written, block, BLOCK_BYTES);
    }
    kl_crypto_wipe(&key, sizeof key);
    return status;
}

int main(void)
{
    uint8_t secret[BLOCK_BYTES];
    uint8_t block[BLOCK_BYTES];
    for (size_t i = 0; i < BLOCK_BYTES; i++) {
        secret[i] = (uint8_t)i;
        block[i] = (uint8_t)(0x11 * i);
    }
    const kl_crypto_status status = encrypt_block(block, secret);
    if (status != KL_CRYPTO_OK) {
        fprintf(stderr, "%s\n", kl_crypto_status_text(status));
        return 1;
    }
    for (size_t i = 0; i < BLOCK_BYTES; i++) {
        printf("%02x", block[i]);
    }
    putchar('\n');
    return 0;
}
