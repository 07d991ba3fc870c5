/* Kalyna (DSTU 7624:2014): five sizes and ten modes, in constant time.
 *
 * Expand a key into a kl_kalyna. Then pass whole messages to kl_kalyna_encrypt(), _decrypt(),
 * _mac() or _verify(), or pieces to a kl_kalyna_stream. An expanded key is only read, so any number
 * of threads may share it. Contexts may be copied by assignment, and set up again at any time.
 *
 * `output` may be `input`. Otherwise the two must not overlap, except as kl_kalyna_update() says.
 */
#ifndef KEYLATHE_KALYNA_H
#define KEYLATHE_KALYNA_H

#include "keylathe/crypto.h"
#include "keylathe/kalyna_reference.h"

#ifdef __cplusplus
extern "C" {
#endif
#pragma GCC visibility push(default)

enum {
    KL_KALYNA_MAX_BLOCK_BYTES = 64, /* also the longest key, IV and tag */
    KL_KALYNA_MAX_CHOICES = 8       /* see kl_kalyna_allowed_lengths() */
};

/* ---- Keys ---- */

/* An expanded key. Wipe it with kl_crypto_wipe() after use. Only 64-bit processors have vector
 * paths, which need the larger size. */
typedef struct {
    union {
        unsigned char bytes[sizeof(void *) >= 8 ? 6144 : 2560];
        uint64_t alignment;
    } opaque;
} kl_kalyna;

/* Expands a key for the fastest constant-time path. The block and key sizes, in bytes, must be
 * 16/16, 16/32, 32/32, 32/64 or 64/64. On failure `cipher` is wiped.
 *
 * `sboxes` is NULL for the standard's. Your own are NOT copied: they must last as long as `cipher`.
 * They count as public, so timing may depend on them. */
KL_MUST_CHECK kl_crypto_status kl_kalyna_init(kl_kalyna *cipher, size_t block_bytes,
                                              const uint8_t *key, size_t key_bytes,
                                              const kl_kalyna_sboxes *sboxes);

/* The same, on a constant-time path of your choice. Gives KL_CRYPTO_NO_SUCH_PATH if this processor
 * lacks it, and for the table path, which only the call below selects. */
KL_MUST_CHECK kl_crypto_status kl_kalyna_init_on_path(kl_kalyna *cipher, size_t block_bytes,
                                                      const uint8_t *key, size_t key_bytes,
                                                      const kl_kalyna_sboxes *sboxes,
                                                      kl_crypto_path path);

/* The look-up tables of one set of S-boxes. They hold no key, so many keys may share them. */
typedef struct {
    uint64_t opaque[4608];
} kl_kalyna_tables;

/* `sboxes` is copied, and NULL means the standard's. */
void kl_kalyna_tables_init(kl_kalyna_tables *tables, const kl_kalyna_sboxes *sboxes);

/* Expands a key for the table path, which is faster where each block waits for the one before.
 * It LEAKS THE KEY through the cache to other code on the machine, and perhaps through response
 * times. `tables` must last as long as `cipher`. */
KL_MUST_CHECK kl_crypto_status kl_kalyna_init_not_constant_time(kl_kalyna *cipher,
                                                                size_t block_bytes,
                                                                const uint8_t *key,
                                                                size_t key_bytes,
                                                                const kl_kalyna_tables *tables);

/* The path that an expanded key runs on, or KL_CRYPTO_PATH_BEST for one that is wiped. */
kl_crypto_path kl_kalyna_path(const kl_kalyna *cipher);

/* ---- Modes and their options ---- */

/* Apart from ECB, CBC and OFB, these differ from the NIST modes of the same names. */
typedef enum {
    KL_KALYNA_ECB = 1,  /* whole blocks, unless padded */
    KL_KALYNA_CTR = 2,  /* any length */
    KL_KALYNA_CFB = 3,  /* any length */
    KL_KALYNA_CMAC = 4, /* a tag only; at least one byte */
    KL_KALYNA_CBC = 5,  /* whole blocks, unless padded */
    KL_KALYNA_OFB = 6,  /* any length */
    KL_KALYNA_GCM = 7,  /* not empty together with `aad`. The tag does NOT cover the IV. */
    KL_KALYNA_CCM = 8,  /* at least one byte */
    KL_KALYNA_XTS = 9,  /* at least one block */
    KL_KALYNA_KW = 10,  /* whole blocks, or if padded, more than a block and not whole blocks */
    KL_KALYNA_GMAC = 11 /* GCM's tag only; at least one byte */
} kl_kalyna_mode;

/* Start from all zeros, and set what the mode needs. An option that the mode lacks must stay zero.
 * Nothing here is used after the call that takes it. */
typedef struct {
    kl_kalyna_mode mode;
    /* ECB and CBC: add or remove the standard's padding, 1 byte to a block. KW: the padded form. */
    bool pad;
    /* One block. ECB, CMAC, GMAC and KW have none. */
    const uint8_t *iv;
    size_t iv_bytes;
    /* GCM and CCM: associated data, which the tag covers. With GCM, put the IV in it. */
    const uint8_t *aad;
    size_t aad_bytes;
    /* CMAC, GMAC, GCM and CCM: 8, 16, 32, 48 or 64, at most a block. 0 means a block. */
    size_t tag_bytes;
    /* CFB: 1, 8, 16, 32 or 64, at most a block. 0 means a block. */
    size_t segment_bytes;
    /* CCM: the width N of its length fields, 1 to 8; 0 means 4. The message and the associated data
     * must each be shorter than 2^(8N) bytes. */
    size_t length_field_bytes;
    /* CCM streams: the length of the message without its tag, and how much associated data will
     * come through kl_kalyna_add_aad(). The calls for whole messages ignore both. */
    uint64_t ccm_message_bytes;
    uint64_t ccm_later_aad_bytes;
    uint64_t reserved[4];
} kl_kalyna_options;

typedef enum {
    KL_KALYNA_KEY_BYTES = 0,
    KL_KALYNA_IV_BYTES = 1,
    KL_KALYNA_TAG_BYTES = 2,
    KL_KALYNA_SEGMENT_BYTES = 3,
    KL_KALYNA_LENGTH_FIELD_BYTES = 4
} kl_kalyna_parameter;

/* Lists the lengths that a parameter may have, in rising order, and returns how many there are:
 * none if the mode lacks the parameter, or if Kalyna has no such mode or block size. */
size_t kl_kalyna_allowed_lengths(size_t lengths[KL_KALYNA_MAX_CHOICES], size_t block_bytes,
                                 kl_kalyna_mode mode, kl_kalyna_parameter parameter);

/* Checks the options and the length of a whole input, without a key, and gives the room that
 * kl_kalyna_encrypt(), _decrypt() or _mac() needs. That is the exact length of the output, except
 * where padding is removed. */
KL_MUST_CHECK kl_crypto_status kl_kalyna_output_bytes(uint64_t *output_bytes, size_t block_bytes,
                                                      const kl_kalyna_options *options,
                                                      kl_crypto_direction direction,
                                                      uint64_t input_bytes);

/* ---- Whole messages ---- */

/* Encrypts in any mode but CMAC and GMAC. GCM and CCM append the tag. `room` is the size of
 * `output`; three blocks more than the input are always enough. On failure nothing is written, and
 * `*written` is 0. */
KL_MUST_CHECK kl_crypto_status kl_kalyna_encrypt(const kl_kalyna *cipher,
                                                 const kl_kalyna_options *options, uint8_t *output,
                                                 size_t room, size_t *written, const uint8_t *input,
                                                 size_t input_bytes);

/* Undoes kl_kalyna_encrypt(). As much room as the input is always enough. On failure `*written` is
 * 0 and `output` holds no plaintext: whatever was written to it is zero again. */
KL_MUST_CHECK kl_crypto_status kl_kalyna_decrypt(const kl_kalyna *cipher,
                                                 const kl_kalyna_options *options, uint8_t *output,
                                                 size_t room, size_t *written, const uint8_t *input,
                                                 size_t input_bytes);

/* CMAC and GMAC: writes a tag of the length that `options` gives. */
KL_MUST_CHECK kl_crypto_status kl_kalyna_mac(const kl_kalyna *cipher,
                                             const kl_kalyna_options *options, uint8_t *tag,
                                             const uint8_t *input, size_t input_bytes);

/* CMAC and GMAC: gives KL_CRYPTO_NOT_AUTHENTIC unless `tag`, of that length, is right. */
KL_MUST_CHECK kl_crypto_status kl_kalyna_verify(const kl_kalyna *cipher,
                                                const kl_kalyna_options *options,
                                                const uint8_t *tag, const uint8_t *input,
                                                size_t input_bytes);

/* ---- Streams ----
 *
 * Any split of the input gives the same bytes as one call above. A refused call changes nothing,
 * except that the three finishing calls always wipe the stream. Wipe one that you abandon. */

typedef struct {
    union {
        unsigned char bytes[1280];
        uint64_t alignment;
    } opaque;
} kl_kalyna_stream;

/* Starts a message in any mode but KW, and forgets any earlier one, also on failure. `cipher` must
 * last, unchanged, as long as the stream. CMAC and GMAC ignore `direction`. */
KL_MUST_CHECK kl_crypto_status kl_kalyna_start(kl_kalyna_stream *stream, const kl_kalyna *cipher,
                                               const kl_kalyna_options *options,
                                               kl_crypto_direction direction);

/* After copying both a stream and its key: makes the stream use `cipher`, the copy of that key. It
 * does nothing to a stream that is wiped or finished. */
void kl_kalyna_rebind(kl_kalyna_stream *stream, const kl_kalyna *cipher);

/* GCM and CCM: more associated data, before the first byte of the message. */
KL_MUST_CHECK kl_crypto_status kl_kalyna_add_aad(kl_kalyna_stream *stream, const uint8_t *aad,
                                                 size_t aad_bytes);

/* Takes the next piece of the message, never the tag. `written` may be NULL.
 *
 * CTR, OFB, GCM and CCM write exactly `input_bytes`. CMAC and GMAC write nothing and ignore
 * `output`. ECB, CBC and CFB hold back a partial block or segment, and to remove padding, the last
 * block even if it is whole. XTS holds back the last whole block and what follows. For these four,
 * room for a block more than `input_bytes` is always enough. Nothing past `*written` is touched.
 * So to work along one buffer, advance `output` by `*written`: it may trail `input` by just the
 * bytes that are held back. At `input` itself, it could overwrite the start of the next piece.
 *
 * Plaintext from GCM and CCM is NOT authentic until kl_kalyna_finish_verify() says so. To check
 * first, decrypt once with `output` NULL, which feeds the tag and releases nothing. */
KL_MUST_CHECK kl_crypto_status kl_kalyna_update(kl_kalyna_stream *stream, uint8_t *output,
                                                size_t *written, const uint8_t *input,
                                                size_t input_bytes);

/* ECB, CTR and XTS: drops what is held back, and goes to byte `offset` of the message, which for
 * ECB and XTS must be the start of a block. To share a message among threads, give each a copy of
 * the stream, to seek, update and finish. Only the last part may be padded or end in a partial
 * block, and each part of XTS needs at least one whole block. */
KL_MUST_CHECK kl_crypto_status kl_kalyna_seek(kl_kalyna_stream *stream, uint64_t offset);

/* Ends a mode without a tag, and writes what was held back: less than two blocks. */
KL_MUST_CHECK kl_crypto_status kl_kalyna_finish(kl_kalyna_stream *stream, uint8_t *output,
                                                size_t *written);

/* Ends CMAC, GMAC, GCM or CCM, in either direction, and writes the tag. */
KL_MUST_CHECK kl_crypto_status kl_kalyna_finish_tag(kl_kalyna_stream *stream, uint8_t *tag);

/* Ends one of those modes, and gives KL_CRYPTO_NOT_AUTHENTIC unless `tag` is right. */
KL_MUST_CHECK kl_crypto_status kl_kalyna_finish_verify(kl_kalyna_stream *stream,
                                                       const uint8_t *tag);

#pragma GCC visibility pop
#ifdef __cplusplus
}
#endif

#endif
