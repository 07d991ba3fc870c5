#include "algorithms/kalyna/steps.h"

#include "algorithms/kalyna/rules.h"

/* A piece's input without the tag, which only the last piece of a ciphertext has. */
static size_t text_bytes(const kl_operation *operation, const kl_piece *piece)
{
    const bool ends_in_tag = piece->is_last && operation->decrypt;
    return piece->input_bytes - (ends_in_tag ? operation->part_bytes[KL_PART_TAG] : 0);
}

/* Ends the stream, by writing what it held back, appending the tag or checking it. */
static kl_crypto_status finish(const kl_operation *operation, kl_kalyna_stream *stream,
                               size_t tag_bytes, kl_piece *piece)
{
    uint8_t *end = piece->output + piece->output_bytes;
    if (tag_bytes == 0) {
        size_t written = 0;
        const kl_crypto_status status = kl_kalyna_finish(stream, end, &written);
        piece->output_bytes += written;
        return status;
    }
    if (operation->decrypt) {
        return kl_kalyna_finish_verify(stream, piece->input + text_bytes(operation, piece));
    }
    piece->output_bytes += tag_bytes;
    return kl_kalyna_finish_tag(stream, end);
}

/* Feeds the one stream that runs through the whole message. */
static bool feed(kl_kalyna_work *work, uint8_t *output, size_t *written, const uint8_t *input,
                 kl_piece *piece, kl_error *error)
{
    const kl_operation *operation = work->operation;
    kl_crypto_status status =
        kl_kalyna_update(&work->stream, output, written, input, text_bytes(operation, piece));
    if (status == KL_CRYPTO_OK && piece->is_last) {
        status = finish(operation, &work->stream, operation->part_bytes[KL_PART_TAG], piece);
    }
    return kl_library_accepted(status, operation->algorithm, error);
}

static bool continue_stream(void *state, kl_piece *piece, kl_error *error)
{
    return feed(state, piece->output, &piece->output_bytes, piece->input, piece, error);
}

static bool authenticate_ciphertext(void *state, kl_piece *piece, kl_error *error)
{
    kl_kalyna_work *work = state;
    const uint8_t *ciphertext = work->operation->decrypt ? piece->input : piece->output;
    piece->output_bytes = text_bytes(work->operation, piece);
    return feed(work, NULL, NULL, ciphertext, piece, error);
}

static kl_crypto_status start_at_piece(const kl_kalyna_work *work, const kl_piece *piece,
                                       kl_kalyna_stream *stream)
{
    const kl_operation *operation = work->operation;
    kl_kalyna_options options = kl_kalyna_options_of(operation);
    options.pad = options.pad && piece->is_last;
    if (options.mode == KL_KALYNA_GCM) {
        options = (kl_kalyna_options){
            .mode = KL_KALYNA_CTR, .iv = options.iv, .iv_bytes = options.iv_bytes};
    }
    /* These two remember nothing but the last block of ciphertext. */
    const bool is_chained = options.mode == KL_KALYNA_CBC || options.mode == KL_KALYNA_CFB;
    if (is_chained && piece->offset > 0) {
        options.iv = piece->input - options.iv_bytes;
    }
    const kl_crypto_status status =
        kl_kalyna_start(stream, &work->cipher, &options, kl_direction_of(operation));
    return status == KL_CRYPTO_OK && !is_chained ? kl_kalyna_seek(stream, piece->offset) : status;
}

static bool transform_alone(const void *state, kl_piece *piece, kl_error *error)
{
    const kl_kalyna_work *work = state;
    kl_kalyna_stream stream;
    kl_crypto_status status = start_at_piece(work, piece, &stream);
    if (status == KL_CRYPTO_OK) {
        status = kl_kalyna_update(&stream, piece->output, &piece->output_bytes, piece->input,
                                  text_bytes(work->operation, piece));
    }
    if (status == KL_CRYPTO_OK) {
        status = finish(work->operation, &stream, 0, piece);
    }
    kl_crypto_wipe(&stream, sizeof stream);
    return kl_library_accepted(status, work->operation->algorithm, error);
}

static bool transform_whole(void *state, kl_piece *piece, kl_error *error)
{
    const kl_kalyna_work *work = state;
    const kl_kalyna_options options = kl_kalyna_options_of(work->operation);
    const kl_crypto_status status =
        (work->operation->decrypt ? kl_kalyna_decrypt : kl_kalyna_encrypt)(
            &work->cipher, &options, piece->output, piece->input_bytes + KL_PIECE_MARGIN,
            &piece->output_bytes, piece->input, piece->input_bytes);
    return kl_library_accepted(status, work->operation->algorithm, error);
}

static const kl_steps in_order = {.ordered = continue_stream};
static const kl_steps in_any_order = {.independent = transform_alone};
static const kl_steps counter_then_hash = {transform_alone, authenticate_ciphertext};
static const kl_steps tag_only = {.ordered = authenticate_ciphertext};
static const kl_steps all_at_once = {.ordered = transform_whole};

static const kl_steps *threaded_steps(const kl_operation *operation)
{
    switch (operation->algorithm->mode->code) {
    case KL_KALYNA_ECB:
    case KL_KALYNA_CTR:
    case KL_KALYNA_XTS:
        return &in_any_order;
    case KL_KALYNA_CBC:
        return operation->decrypt ? &in_any_order : &in_order;
    case KL_KALYNA_CFB:
        /* With shorter segments, the register also keeps bytes of the cipher's own output. */
        return operation->decrypt &&
                       operation->part_bytes[KL_PART_SEGMENT] == operation->algorithm->block_bytes
                   ? &in_any_order
                   : &in_order;
    case KL_KALYNA_GCM:
        return &counter_then_hash;
    default:
        return &in_order;
    }
}

const kl_steps *kl_kalyna_start_pass(void *state, const kl_pass *pass, kl_error *error)
{
    kl_kalyna_work *work = state;
    const kl_operation *operation = work->operation;
    kl_kalyna_options options = kl_kalyna_options_of(operation);
    if (options.mode == KL_KALYNA_KW) {
        return &all_at_once;
    }
    if (options.mode == KL_KALYNA_CCM) {
        options.ccm_message_bytes =
            pass->input_bytes - (operation->decrypt ? options.tag_bytes : 0);
    }
    const kl_steps *steps = pass->check_only ? &tag_only
                            : pass->threaded ? threaded_steps(operation)
                                             : &in_order;
    /* Only a stream that decrypts can take ciphertext for the tag alone. */
    const kl_crypto_direction direction =
        steps == &counter_then_hash ? KL_CRYPTO_DECRYPT : kl_direction_of(operation);
    const kl_crypto_status status =
        kl_kalyna_start(&work->stream, &work->cipher, &options, direction);
    return kl_library_accepted(status, operation->algorithm, error) ? steps : NULL;
}
