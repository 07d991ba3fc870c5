#include "algorithms/sneiken/engine.h"

#include <inttypes.h>

#include "keylathe/sneik.h"

typedef struct {
    const kl_operation *operation;
    kl_sneiken_stream stream;
    bool check_only;
} sneiken_work;

static kl_lengths lengths_of(const kl_algorithm *algorithm, kl_sized_part part)
{
    (void)algorithm;
    static const size_t bytes[KL_SIZED_PARTS] = {
        [KL_PART_IV] = KL_SNEIKEN_NONCE_BYTES,
        [KL_PART_TAG] = KL_SNEIKEN_TAG_BYTES,
    };
    return kl_only_length(bytes[part]);
}

static bool check_length(const kl_operation *operation, uint64_t input_bytes, kl_error *error)
{
    /* Cutting authenticated data short is damage like any other. */
    return !operation->decrypt || input_bytes >= KL_SNEIKEN_TAG_BYTES ||
           KL_FAIL(error, KL_CHECK_FAILED,
                   "the input has %" PRIu64 " byte%s, but the tag of %s alone has %d; is the "
                   "input cut short?",
                   input_bytes, input_bytes == 1 ? "" : "s", operation->algorithm->name,
                   KL_SNEIKEN_TAG_BYTES);
}

static bool set_key(void *state, const kl_operation *operation, kl_error *error)
{
    (void)error;
    sneiken_work *work = state;
    work->operation = operation;
    return true;
}

static bool encrypt_piece(void *state, kl_piece *piece, kl_error *error)
{
    sneiken_work *work = state;
    piece->output_bytes = piece->input_bytes;
    kl_crypto_status status =
        kl_sneiken_update(&work->stream, piece->output, piece->input, piece->input_bytes);
    if (status == KL_CRYPTO_OK && piece->is_last) {
        status = kl_sneiken_finish_tag(&work->stream, piece->output + piece->input_bytes);
        piece->output_bytes += KL_SNEIKEN_TAG_BYTES;
    }
    return kl_library_accepted(status, work->operation->algorithm, error);
}

static bool decrypt_piece(void *state, kl_piece *piece, kl_error *error)
{
    sneiken_work *work = state;
    piece->output_bytes = piece->input_bytes - (piece->is_last ? KL_SNEIKEN_TAG_BYTES : 0);
    kl_crypto_status status = kl_sneiken_update(
        &work->stream, work->check_only ? NULL : piece->output, piece->input, piece->output_bytes);
    if (status == KL_CRYPTO_OK && piece->is_last) {
        status = kl_sneiken_finish_verify(&work->stream, piece->input + piece->output_bytes);
    }
    return kl_library_accepted(status, work->operation->algorithm, error);
}

static const kl_steps *start(void *state, const kl_pass *pass, kl_error *error)
{
    static const kl_steps encryption = {.ordered = encrypt_piece};
    static const kl_steps decryption = {.ordered = decrypt_piece};
    sneiken_work *work = state;
    const kl_operation *operation = work->operation;
    const kl_sneiken_options options = {
        .key = operation->key,
        .key_bytes = operation->algorithm->key_bytes,
        .nonce = operation->iv,
        .nonce_bytes = operation->part_bytes[KL_PART_IV],
        .aad = operation->aad,
        .aad_bytes = operation->aad_bytes,
    };
    work->check_only = pass->check_only;
    const kl_crypto_status status =
        kl_sneiken_start(&work->stream, &options, kl_direction_of(operation));
    if (!kl_library_accepted(status, operation->algorithm, error)) {
        return NULL;
    }
    return operation->decrypt ? &decryption : &encryption;
}

static kl_crypto_path path_of(const void *state)
{
    (void)state;
    return KL_CRYPTO_PATH_PORTABLE;
}

static const kl_engine engine = {
    .state_bytes = sizeof(sneiken_work),
    .lengths = lengths_of,
    .check_length = check_length,
    .set_key = set_key,
    .start = start,
    .path = path_of,
};

const kl_mode kl_sneiken_mode = {&engine, .purpose = KL_AUTHENTICATED_CIPHER, .takes_aad = true};
