#include "algorithms/kalyna/rules.h"

#include <inttypes.h>

enum {
    USUAL_LENGTH_FIELD_BYTES = 4
};

_Static_assert((int)KL_MAX_LENGTH_CHOICES >= (int)KL_KALYNA_MAX_CHOICES, "kl_lengths is too small");

kl_kalyna_options kl_kalyna_options_of(const kl_operation *operation)
{
    const size_t *part_bytes = operation->part_bytes;
    return (kl_kalyna_options){
        .mode = (kl_kalyna_mode)operation->algorithm->mode->code,
        .pad = operation->pad,
        .iv = part_bytes[KL_PART_IV] > 0 ? operation->iv : NULL,
        .iv_bytes = part_bytes[KL_PART_IV],
        .aad = operation->aad,
        .aad_bytes = operation->aad_bytes,
        .tag_bytes = part_bytes[KL_PART_TAG],
        .segment_bytes = part_bytes[KL_PART_SEGMENT],
        .length_field_bytes = part_bytes[KL_PART_LENGTH_FIELD],
    };
}

kl_lengths kl_kalyna_lengths(const kl_algorithm *algorithm, kl_sized_part part)
{
    static const kl_kalyna_parameter parameters[] = {
        [KL_PART_IV] = KL_KALYNA_IV_BYTES,
        [KL_PART_TAG] = KL_KALYNA_TAG_BYTES,
        [KL_PART_SEGMENT] = KL_KALYNA_SEGMENT_BYTES,
        [KL_PART_LENGTH_FIELD] = KL_KALYNA_LENGTH_FIELD_BYTES,
    };
    kl_lengths lengths = {0};
    lengths.count =
        kl_kalyna_allowed_lengths(lengths.items, algorithm->block_bytes,
                                  (kl_kalyna_mode)algorithm->mode->code, parameters[part]);
    if (lengths.count > 0) {
        lengths.usual =
            part == KL_PART_LENGTH_FIELD ? USUAL_LENGTH_FIELD_BYTES : algorithm->block_bytes;
    }
    return lengths;
}

static const char *shortest_input(const kl_operation *operation)
{
    switch (operation->algorithm->mode->code) {
    case KL_KALYNA_GCM:
        return "needs a message or associated data, since the tag of nothing is its secret hash "
               "key";
    case KL_KALYNA_CCM:
    case KL_KALYNA_CMAC:
    case KL_KALYNA_GMAC:
        return "is not defined for an empty message";
    case KL_KALYNA_KW:
        return operation->pad ? "needs more than a block to pad" : "needs at least a block";
    default:
        return "needs at least a block";
    }
}

static const char *length_rule(kl_crypto_status status, const kl_operation *operation)
{
    if (operation->decrypt && status != KL_CRYPTO_TOO_LONG &&
        operation->algorithm->mode->purpose != KL_CIPHER) {
        return "makes nothing of that length with these flags; is the input cut short?";
    }
    switch (status) {
    case KL_CRYPTO_PARTIAL_BLOCK:
        return operation->decrypt ? "makes only whole blocks; is the input cut short?"
                                  : "takes only whole blocks without --pad";
    case KL_CRYPTO_TOO_SHORT:
        return shortest_input(operation);
    case KL_CRYPTO_NOTHING_TO_PAD:
        return "has no padded form for whole blocks; leave out --pad";
    case KL_CRYPTO_TOO_LONG:
        return operation->part_bytes[KL_PART_LENGTH_FIELD] > 0
                   ? "cannot count that much message or associated data; raise --length-bytes"
                   : "cannot count that much";
    default:
        return kl_crypto_status_text(status);
    }
}

bool kl_kalyna_check_length(const kl_operation *operation, uint64_t input_bytes, kl_error *error)
{
    const kl_algorithm *algorithm = operation->algorithm;
    const kl_kalyna_options options = kl_kalyna_options_of(operation);
    uint64_t output_bytes = 0;
    const kl_crypto_status status = kl_kalyna_output_bytes(
        &output_bytes, algorithm->block_bytes, &options, kl_direction_of(operation), input_bytes);
    if (status == KL_CRYPTO_OK) {
        return true;
    }
    /* Cutting authenticated data short is damage like any other. */
    const bool is_damage =
        operation->decrypt && algorithm->mode->purpose != KL_CIPHER && status != KL_CRYPTO_TOO_LONG;
    return KL_FAIL(error, is_damage ? KL_CHECK_FAILED : KL_BAD_INPUT,
                   "the input has %" PRIu64 " byte%s, but %s (blocks of %u bytes) %s", input_bytes,
                   input_bytes == 1 ? "" : "s", algorithm->name, algorithm->block_bytes,
                   length_rule(status, operation));
}
