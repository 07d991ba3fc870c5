#include "algorithms/block/engine.h"

#include <inttypes.h>

typedef struct {
    const kl_operation *operation;
    kl_block_key key;
    kl_block_stream stream; /* through the whole message, when pieces cannot go alone */
} block_work;

static const kl_block_type *type_of(const kl_algorithm *algorithm)
{
    return ((const kl_block_in_mode *)algorithm->mode)->type;
}

static kl_block_options options_of(const kl_operation *operation)
{
    return (kl_block_options){
        .mode = (kl_block_mode)operation->algorithm->mode->code,
        .pad = operation->pad,
        .iv = operation->iv,
        .iv_bytes = operation->part_bytes[KL_PART_IV],
    };
}

static kl_lengths lengths(const kl_algorithm *algorithm, kl_sized_part part)
{
    const bool has_part = part == KL_PART_IV && algorithm->mode->code != KL_BLOCK_ECB;
    return kl_only_length(has_part ? algorithm->block_bytes : 0);
}

static const char *length_rule(kl_crypto_status status, bool decrypt)
{
    switch (status) {
    case KL_CRYPTO_PARTIAL_BLOCK:
        return decrypt ? "makes only whole blocks; is the input cut short?"
                       : "takes only whole blocks without --pad";
    case KL_CRYPTO_TOO_SHORT:
        return "makes at least a block with --pad; is the input cut short?";
    default:
        return kl_crypto_status_text(status);
    }
}

static bool check_length(const kl_operation *operation, uint64_t input_bytes, kl_error *error)
{
    const kl_algorithm *algorithm = operation->algorithm;
    const kl_block_options options = options_of(operation);
    uint64_t output_bytes = 0;
    const kl_crypto_status status = kl_block_output_bytes(
        &output_bytes, type_of(algorithm), &options, kl_direction_of(operation), input_bytes);
    return status == KL_CRYPTO_OK ||
           KL_FAIL(error, KL_BAD_INPUT,
                   "the input has %" PRIu64 " byte%s, but %s (blocks of %u bytes) %s", input_bytes,
                   input_bytes == 1 ? "" : "s", algorithm->name, algorithm->block_bytes,
                   length_rule(status, operation->decrypt));
}

/* A cipher that lacks the wanted path runs on the nearest that it has. */
static bool set_key(void *state, const kl_operation *operation, kl_error *error)
{
    block_work *work = state;
    const kl_algorithm *algorithm = operation->algorithm;
    const kl_crypto_path nearest = kl_nearest_avx2_or_portable(operation->path);
    const kl_crypto_path for_aes = nearest == KL_CRYPTO_PATH_AVX2 ? KL_CRYPTO_PATH_AESNI : nearest;
    const kl_crypto_path paths[] = {operation->path, nearest, for_aes, KL_CRYPTO_PATH_PORTABLE};
    kl_crypto_status status = KL_CRYPTO_NO_SUCH_PATH;
    for (size_t i = 0; i < KL_COUNT(paths) && status == KL_CRYPTO_NO_SUCH_PATH; i++) {
        status = kl_block_init_on_path(&work->key, type_of(algorithm), operation->key,
                                       algorithm->key_bytes, paths[i]);
    }
    work->operation = operation;
    return kl_library_accepted(status, algorithm, error);
}

static kl_crypto_status feed(kl_block_stream *stream, kl_piece *piece, bool ends_stream)
{
    kl_crypto_status status = kl_block_update(stream, piece->output, &piece->output_bytes,
                                              piece->input, piece->input_bytes);
    if (status == KL_CRYPTO_OK && ends_stream) {
        size_t written = 0;
        status = kl_block_finish(stream, piece->output + piece->output_bytes, &written);
        piece->output_bytes += written;
    }
    return status;
}

static bool continue_stream(void *state, kl_piece *piece, kl_error *error)
{
    block_work *work = state;
    return kl_library_accepted(feed(&work->stream, piece, piece->is_last),
                               work->operation->algorithm, error);
}

static bool transform_alone(const void *state, kl_piece *piece, kl_error *error)
{
    const block_work *work = state;
    kl_block_options options = options_of(work->operation);
    options.pad = options.pad && piece->is_last;
    if (options.mode == KL_BLOCK_CBC && piece->offset > 0) {
        options.iv = piece->input - options.iv_bytes;
    }
    kl_block_stream stream;
    kl_crypto_status status =
        kl_block_start(&stream, &work->key, &options, kl_direction_of(work->operation));
    if (status == KL_CRYPTO_OK && options.mode == KL_BLOCK_CTR) {
        status = kl_block_seek(&stream, piece->offset);
    }
    if (status == KL_CRYPTO_OK) {
        status = feed(&stream, piece, true);
    }
    return kl_library_accepted(status, work->operation->algorithm, error);
}

static const kl_steps *start(void *state, const kl_pass *pass, kl_error *error)
{
    static const kl_steps in_order = {.ordered = continue_stream};
    static const kl_steps in_any_order = {.independent = transform_alone};
    block_work *work = state;
    const kl_operation *operation = work->operation;
    const kl_block_options options = options_of(operation);
    if (pass->threaded && (options.mode != KL_BLOCK_CBC || operation->decrypt)) {
        return &in_any_order;
    }
    const kl_crypto_status status =
        kl_block_start(&work->stream, &work->key, &options, kl_direction_of(operation));
    return kl_library_accepted(status, operation->algorithm, error) ? &in_order : NULL;
}

static kl_crypto_path path_of(const void *state)
{
    const block_work *work = state;
    return kl_block_path(&work->key);
}

const kl_engine kl_block_engine = {
    .state_bytes = sizeof(block_work),
    .lengths = lengths,
    .check_length = check_length,
    .set_key = set_key,
    .start = start,
    .path = path_of,
};
