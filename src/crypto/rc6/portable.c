/* RC6 is constant time wherever a product, and a rotation by any distance, take a fixed time. */
#include "common/bytes.h"
#include "rc6/backends.h"

#define TARGET
typedef uint32_t word;
#include "rc6/rounds.h"

enum {
    BLOCK_BYTES = 16,
    WORDS = 4,
    /* Each round waits for the one before, so a processor with the registers takes two blocks. */
    WIDE = sizeof(void *) >= 8 ? 2 * WORDS : WORDS
};

KL_INLINE word rotate_left(word value, word distance)
{
    return kl_rotate_left32(value, distance);
}

KL_INLINE word rotate_right(word value, word distance)
{
    return value >> (distance & 31) | value << (-distance & 31);
}

void kl_rc6_expand_key(kl_block_key *key, const uint8_t *secret, size_t secret_bytes)
{
    kl_rc6_expand(((kl_rc6_key *)key)->subkeys, secret, secret_bytes);
}

/* XORs the input into `x`, and leaves the output there too. */
KL_INLINE void run_step(const kl_block_cipher *cipher, bool decrypt, word *x, uint8_t *output,
                        const uint8_t *input, size_t count)
{
    KL_UNROLL
    for (size_t i = 0; i < count; i++) {
        x[i] ^= kl_load_le32(input + 4 * i);
    }
    run_rounds(x, count, ((const kl_rc6_key *)cipher)->subkeys, decrypt);
    KL_UNROLL
    for (size_t i = 0; i < count; i++) {
        kl_store_le32(output + 4 * i, x[i]);
    }
}

KL_INLINE void ecb(const kl_block_cipher *cipher, bool decrypt, uint8_t *output,
                   const uint8_t *input, size_t bytes)
{
    size_t done = 0;
    for (; bytes - done >= sizeof(word[WIDE]); done += sizeof(word[WIDE])) {
        run_step(cipher, decrypt, (word[WIDE]){0}, output + done, input + done, WIDE);
    }
    if (WIDE > WORDS && done < bytes) {
        run_step(cipher, decrypt, (word[WORDS]){0}, output + done, input + done, WORDS);
    }
}

static void encrypt(const kl_block_cipher *cipher, uint8_t *output, const uint8_t *input,
                    size_t bytes)
{
    ecb(cipher, false, output, input, bytes);
}

static void decrypt(const kl_block_cipher *cipher, uint8_t *output, const uint8_t *input,
                    size_t bytes)
{
    ecb(cipher, true, output, input, bytes);
}

void kl_rc6_cbc_encrypt(const kl_block_cipher *cipher, uint8_t *chain, uint8_t *output,
                        const uint8_t *input, size_t bytes)
{
    word x[WORDS] = {kl_load_le32(chain), kl_load_le32(chain + 4), kl_load_le32(chain + 8),
                     kl_load_le32(chain + 12)};
    for (size_t done = 0; done < bytes; done += BLOCK_BYTES) {
        run_step(cipher, false, x, output + done, input + done, WORDS);
    }
    kl_copy_bytes(chain, output + bytes - BLOCK_BYTES, BLOCK_BYTES);
}

const kl_block_backend kl_rc6_portable = {
    .path = KL_CRYPTO_PATH_PORTABLE,
    .expand = kl_rc6_expand_key,
    .encrypt = encrypt,
    .decrypt = decrypt,
    .cbc_encrypt = kl_rc6_cbc_encrypt,
};
