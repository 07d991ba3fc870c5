#include "algorithms/kem/exchange.h"

#include <stdlib.h>

#include "algorithms/entropy.h"
#include "algorithms/kem/schemes.h"
#include "base/memory.h"

static kl_kem scheme_of(const kl_algorithm *algorithm, kl_crypto_path path)
{
    const kl_kem_mode *scheme = (const kl_kem_mode *)algorithm->mode;
    const uint32_t code = scheme->mode.code;
    kl_kem kem;
    path = kl_nearest_avx2_or_portable(path);
    const kl_crypto_status status =
        scheme->round5_init ? scheme->round5_init(&kem, (kl_round5_set)code, path)
                            : kl_frodokem_init(&kem, code, scheme->matrix, scheme->variant, path);
    /* A failure would leave a scheme that refuses every call. */
    return status == KL_CRYPTO_OK ? kem : (kl_kem){0};
}

kl_kem_sizes kl_algorithm_kem_sizes(const kl_algorithm *algorithm)
{
    const kl_kem kem = scheme_of(algorithm, KL_CRYPTO_PATH_BEST);
    return kl_kem_sizes_of(&kem);
}

bool kl_algorithm_is_frodokem(const kl_algorithm *algorithm)
{
    return !((const kl_kem_mode *)algorithm->mode)->round5_init;
}

bool kl_exchange_open(kl_exchange *exchange, const kl_algorithm *algorithm, kl_crypto_path path,
                      kl_error *error)
{
    *exchange = (kl_exchange){.algorithm = algorithm, .kem = scheme_of(algorithm, path)};
    if (!kl_get_entropy(exchange->random, sizeof exchange->random, error)) {
        return false;
    }
    exchange->sizes = kl_kem_sizes_of(&exchange->kem);
    exchange->workspace = kl_alloc(exchange->sizes.workspace, 1);
    exchange->public_key = kl_alloc(exchange->sizes.public_key, 1);
    exchange->secret_key = kl_alloc(exchange->sizes.secret_key, 1);
    exchange->ciphertext = kl_alloc(exchange->sizes.ciphertext, 1);
    exchange->shared_secret = kl_alloc(exchange->sizes.shared_secret, 1);
    return true;
}

void kl_exchange_close(kl_exchange *exchange)
{
    free(exchange->workspace);
    free(exchange->public_key);
    free(exchange->ciphertext);
    kl_free_secret(exchange->secret_key, exchange->sizes.secret_key);
    kl_free_secret(exchange->shared_secret, exchange->sizes.shared_secret);
    kl_crypto_wipe(exchange, sizeof *exchange);
}

bool kl_exchange_keygen(kl_exchange *exchange, kl_error *error)
{
    const kl_crypto_status status =
        kl_kem_keygen(&exchange->kem, exchange->workspace, exchange->public_key,
                      exchange->secret_key, exchange->random);
    return kl_library_accepted(status, exchange->algorithm, error);
}

bool kl_exchange_encaps(kl_exchange *exchange, kl_error *error)
{
    const kl_crypto_status status = kl_kem_encaps(
        &exchange->kem, exchange->workspace, exchange->ciphertext, exchange->shared_secret,
        exchange->public_key, exchange->sizes.public_key, exchange->random);
    return kl_library_accepted(status, exchange->algorithm, error);
}

bool kl_exchange_decaps(kl_exchange *exchange, kl_error *error)
{
    const kl_crypto_status status = kl_kem_decaps(
        &exchange->kem, exchange->workspace, exchange->shared_secret, exchange->ciphertext,
        exchange->sizes.ciphertext, exchange->secret_key, exchange->sizes.secret_key);
    return kl_library_accepted(status, exchange->algorithm, error);
}

bool kl_exchange_decaps_shares(kl_exchange *exchange, kl_error *error)
{
    const size_t share_bytes = KL_FRODOKEM_SHARE_BYTES((size_t)exchange->algorithm->mode->code);
    uint8_t *share = kl_alloc(share_bytes, 1);
    kl_crypto_status status = kl_frodokem_reshare(
        &exchange->kem, exchange->secret_key, exchange->sizes.secret_key, share, exchange->random);
    if (status == KL_CRYPTO_OK) {
        status = kl_frodokem_decaps_shares(
            &exchange->kem, exchange->workspace, exchange->shared_secret, exchange->ciphertext,
            exchange->sizes.ciphertext, exchange->secret_key, exchange->sizes.secret_key, share);
    }
    kl_free_secret(share, share_bytes);
    return kl_library_accepted(status, exchange->algorithm, error);
}
