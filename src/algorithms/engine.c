#include "algorithms/engine.h"

#include "algorithms/algorithm.h"

kl_lengths kl_only_length(size_t bytes)
{
    return (kl_lengths){.items = {bytes}, .count = bytes > 0, .usual = bytes};
}

bool kl_allow_any_length(const kl_operation *operation, uint64_t input_bytes, kl_error *error)
{
    (void)operation;
    (void)input_bytes;
    (void)error;
    return true;
}

kl_crypto_path kl_nearest_avx2_or_portable(kl_crypto_path wanted)
{
    switch (wanted) {
    case KL_CRYPTO_PATH_BEST:
    case KL_CRYPTO_PATH_TABLES_NOT_CONSTANT_TIME:
        return KL_CRYPTO_PATH_BEST;
    case KL_CRYPTO_PATH_AVX2:
    case KL_CRYPTO_PATH_VAES:
        return KL_CRYPTO_PATH_AVX2;
    default:
        return KL_CRYPTO_PATH_PORTABLE;
    }
}

bool kl_library_accepted(kl_crypto_status status, const kl_algorithm *algorithm, kl_error *error)
{
    switch (status) {
    case KL_CRYPTO_OK:
        return true;
    case KL_CRYPTO_NOT_AUTHENTIC:
        return KL_FAIL(error, KL_CHECK_FAILED,
                       "%s: the input is damaged, or the key or another flag differs from those "
                       "that made it",
                       algorithm->mode->purpose == KL_KEY_WRAP ? "the wrapped key does not check"
                                                               : "the tag is wrong");
    case KL_CRYPTO_BAD_PADDING:
        return KL_FAIL(error, KL_CHECK_FAILED,
                       "the padding is wrong: the input is damaged, was made without --pad, or "
                       "has another key");
    default:
        return KL_FAIL(error, KL_BAD_INPUT, "%s: %s", algorithm->name,
                       kl_crypto_status_text(status));
    }
}

kl_crypto_direction kl_direction_of(const kl_operation *operation)
{
    return operation->decrypt ? KL_CRYPTO_DECRYPT : KL_CRYPTO_ENCRYPT;
}
