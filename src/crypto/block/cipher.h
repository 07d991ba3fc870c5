/* How a block cipher plugs into keylathe/block.h: it defines a kl_block_type, with one backend for
 * each of its paths. Lengths are in bytes and whole blocks, and `output` may always be `input`. */
#ifndef KL_CRYPTO_BLOCK_CIPHER_H
#define KL_CRYPTO_BLOCK_CIPHER_H

#include "common/block_modes.h"
#include "keylathe/block.h"

enum {
    KL_BLOCK_LONGEST = 24, /* a block is 8, 16 or 24 bytes */
    KL_BLOCK_MAX_KEY_LENGTHS = 3,
    KL_BLOCK_MAX_BACKENDS = 3
};

/* CBC on at least one block. `chain` is the IV, and then the last block of ciphertext. */
typedef void kl_block_mode_function(const kl_block_cipher *cipher, uint8_t *chain, uint8_t *output,
                                    const uint8_t *input, size_t bytes);

typedef struct {
    kl_crypto_path path;
    /* Fills all that follows the kl_block_head, which is already set. The length is a valid one. */
    void (*expand)(kl_block_key *key, const uint8_t *secret, size_t secret_bytes);
    /* ECB on any number of blocks. `cipher` is the address of the expanded key. */
    kl_block_function *encrypt;
    kl_block_function *decrypt;
    /* The rest may be NULL: they are then made of the two above. */
    kl_block_mode_function *cbc_encrypt;
    kl_block_mode_function *cbc_decrypt;
    /* The last 32 bits of the counter do not wrap within a call. */
    void (*ctr)(const kl_block_cipher *cipher, const uint8_t *first, uint8_t *output,
                const uint8_t *input, size_t bytes);
} kl_block_backend;

struct kl_block_type {
    uint8_t block_bytes;
    uint8_t key_bytes[KL_BLOCK_MAX_KEY_LENGTHS];             /* 0 after the last */
    const kl_block_backend *backends[KL_BLOCK_MAX_BACKENDS]; /* the fastest first */
    uint8_t variant; /* tells apart the types that share a backend */
};

/* The first member of each backend's expanded key, which must be KL_MAY_ALIAS, hold no pointer into
 * itself, and pass KL_BLOCK_KEY_FITS. */
typedef struct KL_MAY_ALIAS {
    kl_block_cipher cipher;
    const kl_block_type *type;
    const kl_block_backend *backend; /* NULL in a wiped key */
} kl_block_head;

#define KL_BLOCK_KEY_FITS(schedule)                                                                \
    _Static_assert(sizeof(schedule) <= sizeof(kl_block_key) &&                                     \
                       _Alignof(schedule) <= _Alignof(kl_block_key),                               \
                   #schedule " does not fit a kl_block_key")

KL_INLINE const kl_block_head *kl_block_head_of(const kl_block_key *key)
{
    return (const kl_block_head *)key;
}

/* ECB with no checks, for the library's own use of a key that it has expanded. */
KL_INLINE void kl_block_encrypt_blocks(const kl_block_key *key, uint8_t *output,
                                       const uint8_t *input, size_t bytes)
{
    const kl_block_cipher *cipher = &kl_block_head_of(key)->cipher;
    cipher->encrypt(cipher, output, input, bytes);
}

#endif
