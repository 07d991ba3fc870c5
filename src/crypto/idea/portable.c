#include "common/bytes.h"
#include "idea/backends.h"
#include "idea/multiply.h"

enum {
    BLOCK_BYTES = 8,
    /* Each product waits for the one before, so a processor with the registers takes two blocks. */
    WIDE = sizeof(void *) >= 8 ? 2 : 1
};

/* Only the low 16 bits of each count. */
typedef struct {
    uint32_t a, b, c, d;
} words;

KL_INLINE uint32_t multiply(uint32_t word, uint32_t fraction)
{
    return kl_idea_multiply(word & 0xffff, fraction);
}

KL_INLINE words split(uint64_t block)
{
    return (words){(uint32_t)(block >> 48), (uint32_t)(block >> 32), (uint32_t)(block >> 16),
                   (uint32_t)block};
}

KL_INLINE words run_round(words x, const uint32_t *keys)
{
    x = (words){multiply(x.a, keys[0]), x.b + keys[1], x.c + keys[2], multiply(x.d, keys[3])};
    const uint32_t first = multiply(x.a ^ x.c, keys[4]);
    const uint32_t second = multiply(first + (x.b ^ x.d), keys[5]);
    const uint32_t sum = first + second;
    return (words){x.a ^ second, x.c ^ second, x.b ^ sum, x.d ^ sum};
}

KL_INLINE uint64_t transform_output(words x, const uint32_t *keys)
{
    const uint32_t high = multiply(x.a, keys[0]) << 16 | ((x.c + keys[1]) & 0xffff);
    const uint32_t low = (x.b + keys[2]) << 16 | multiply(x.d, keys[3]);
    return (uint64_t)high << 32 | low;
}

KL_INLINE void run_blocks(const uint32_t *keys, uint64_t *blocks, size_t count)
{
    words x[WIDE];
    KL_UNROLL
    for (size_t i = 0; i < count; i++) {
        x[i] = split(blocks[i]);
    }
    for (size_t round = 0; round < KL_IDEA_ROUNDS; round++, keys += 6) {
        KL_UNROLL
        for (size_t i = 0; i < count; i++) {
            x[i] = run_round(x[i], keys);
        }
    }
    KL_UNROLL
    for (size_t i = 0; i < count; i++) {
        blocks[i] = transform_output(x[i], keys);
    }
}

KL_INLINE void ecb_step(const uint32_t *keys, uint8_t *output, const uint8_t *input, size_t count)
{
    uint64_t blocks[WIDE];
    KL_UNROLL
    for (size_t i = 0; i < count; i++) {
        blocks[i] = kl_load_be64(input + BLOCK_BYTES * i);
    }
    run_blocks(keys, blocks, count);
    KL_UNROLL
    for (size_t i = 0; i < count; i++) {
        kl_store_be64(output + BLOCK_BYTES * i, blocks[i]);
    }
}

static void ecb(const uint32_t *keys, uint8_t *output, const uint8_t *input, size_t bytes)
{
    const size_t wide_bytes = (size_t)WIDE * BLOCK_BYTES;
    size_t done = 0;
    for (; bytes - done >= wide_bytes; done += wide_bytes) {
        ecb_step(keys, output + done, input + done, WIDE);
    }
    for (; WIDE > 1 && done < bytes; done += BLOCK_BYTES) {
        ecb_step(keys, output + done, input + done, 1);
    }
}

static void encrypt(const kl_block_cipher *cipher, uint8_t *output, const uint8_t *input,
                    size_t bytes)
{
    ecb(((const kl_idea_key *)cipher)->scalar[KL_CRYPTO_ENCRYPT], output, input, bytes);
}

static void decrypt(const kl_block_cipher *cipher, uint8_t *output, const uint8_t *input,
                    size_t bytes)
{
    ecb(((const kl_idea_key *)cipher)->scalar[KL_CRYPTO_DECRYPT], output, input, bytes);
}

void kl_idea_cbc_encrypt(const kl_block_cipher *cipher, uint8_t *chain, uint8_t *output,
                         const uint8_t *input, size_t bytes)
{
    const kl_idea_key *key = (const kl_idea_key *)cipher;
    uint64_t block = kl_load_be64(chain);
    for (size_t done = 0; done < bytes; done += BLOCK_BYTES) {
        block ^= kl_load_be64(input + done);
        run_blocks(key->scalar[KL_CRYPTO_ENCRYPT], &block, 1);
        kl_store_be64(output + done, block);
    }
    kl_store_be64(chain, block);
}

const kl_block_backend kl_idea_portable = {
    .path = KL_CRYPTO_PATH_PORTABLE,
    .expand = kl_idea_expand,
    .encrypt = encrypt,
    .decrypt = decrypt,
    .cbc_encrypt = kl_idea_cbc_encrypt,
};
