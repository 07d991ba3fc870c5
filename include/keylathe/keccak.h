/* Keccak-f[1600], SHA-3 and SHAKE (FIPS 202) and cSHAKE (SP 800-185), in constant time, on one
 * message or on four at once.
 *
 * Start a context, absorb the message in any pieces, and squeeze the output in any pieces. A
 * refused call changes nothing, except that a failed start wipes the context. Contexts may be
 * copied by assignment. One that has seen secrets should be wiped with kl_crypto_wipe(). */
#ifndef KEYLATHE_KECCAK_H
#define KEYLATHE_KECCAK_H

#include "keylathe/crypto.h"

#ifdef __cplusplus
extern "C" {
#endif
#pragma GCC visibility push(default)

/* ---- The permutation ---- */

enum {
    KL_KECCAK_LANES = 25
};

/* Lane (x, y) is number x + 5y. As bytes, the state is these lanes, each low byte first. */
void kl_keccak_f1600(uint64_t lanes[KL_KECCAK_LANES]);

/* Four states, interleaved: lane i of state k is number 4i + k. */
void kl_keccak_f1600_x4(uint64_t lanes[4 * KL_KECCAK_LANES]);

/* ---- One message ---- */

typedef enum {
    KL_SHA3_224 = 1,
    KL_SHA3_256 = 2,
    KL_SHA3_384 = 3,
    KL_SHA3_512 = 4,
    KL_SHAKE128 = 5,
    KL_SHAKE256 = 6
} kl_keccak_function;

/* Hashes a whole message. The limit on `output_bytes` is that of kl_keccak_squeeze(). `output` may
 * overlap `input`. */
KL_MUST_CHECK kl_crypto_status kl_keccak_hash(kl_keccak_function function, uint8_t *output,
                                              size_t output_bytes, const uint8_t *input,
                                              size_t input_bytes);

typedef struct {
    uint64_t opaque[28];
} kl_keccak;

/* `path` is KL_CRYPTO_PATH_BEST, or gives KL_CRYPTO_NO_SUCH_PATH unless it is the portable path, or
 * AVX2 on a processor that has it. */
KL_MUST_CHECK kl_crypto_status kl_keccak_start(kl_keccak *hash, kl_keccak_function function,
                                               kl_crypto_path path);

/* The path that a context runs on, or KL_CRYPTO_PATH_BEST for one that is wiped. */
kl_crypto_path kl_keccak_path(const kl_keccak *hash);

/* Turns SHAKE into cSHAKE, straight after the start. `name` is for functions that NIST defines, and
 * otherwise empty. With both strings empty, cSHAKE is SHAKE. */
KL_MUST_CHECK kl_crypto_status kl_keccak_customise(kl_keccak *hash, const uint8_t *name,
                                                   size_t name_bytes, const uint8_t *custom,
                                                   size_t custom_bytes);

/* Gives KL_CRYPTO_BAD_STATE after the first squeeze. */
KL_MUST_CHECK kl_crypto_status kl_keccak_absorb(kl_keccak *hash, const uint8_t *input,
                                                size_t input_bytes);

/* Ends the message, and gives the next bytes of output. SHAKE has no end; SHA-3 gives
 * KL_CRYPTO_TOO_LONG for more than its 28, 32, 48 or 64 bytes. */
KL_MUST_CHECK kl_crypto_status kl_keccak_squeeze(kl_keccak *hash, uint8_t *output,
                                                 size_t output_bytes);

/* ---- Four messages of one length ----
 *
 * Each call does what its namesake above would do to four contexts. */

typedef struct {
    uint64_t opaque[104];
} kl_keccak_x4;

KL_MUST_CHECK kl_crypto_status kl_keccak_x4_start(kl_keccak_x4 *hash, kl_keccak_function function,
                                                  kl_crypto_path path);

/* All four take the same strings. */
KL_MUST_CHECK kl_crypto_status kl_keccak_x4_customise(kl_keccak_x4 *hash, const uint8_t *name,
                                                      size_t name_bytes, const uint8_t *custom,
                                                      size_t custom_bytes);

KL_MUST_CHECK kl_crypto_status kl_keccak_x4_absorb(kl_keccak_x4 *hash,
                                                   const uint8_t *const inputs[4],
                                                   size_t bytes_each);

KL_MUST_CHECK kl_crypto_status kl_keccak_x4_squeeze(kl_keccak_x4 *hash, uint8_t *const outputs[4],
                                                    size_t bytes_each);

#pragma GCC visibility pop
#ifdef __cplusplus
}
#endif

#endif
