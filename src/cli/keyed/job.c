#include "cli/keyed/job.h"

#include <stdlib.h>
#include <string.h>

#include "base/hex.h"
#include "cli/flags/analysis.h"
#include "cli/flags/one_time.h"
#include "cli/secret_guard.h"
#include "cli/standing.h"

const kl_flag kl_cipher_flags[] = {
    {"iv", 0, "HEX", "the IV or nonce, never used twice with a key"},
    {"counter", 0, "N", "ChaCha20: the number of the first block (default 0)"},
    {"aad", 0, "HEX", "associated data, which the tag covers; several are joined"},
    {"pad", 0, NULL, "ECB, CBC, KW: add or remove padding (Kalyna's own, or else PKCS #7)"},
    {"segment-bytes", 0, "N", "CFB: the segment (default: a block)"},
    {"length-bytes", 0, "N", "CCM: the width of its length fields (default 4)"},
    {"length", 0, "N", "the plaintext's length, which saves CCM a copy of a pipe"},
    {0},
};

const kl_flag kl_keyed_input_flags[] = {
    {"tag-bytes", 0, "N", "the tag's length (default: a block)"},
    {"sboxes", 0, "FILE", "your own S-boxes, in place of the standard's"},
    {"not-constant-time", 0, NULL, "use look-up tables, which leak the key through timing"},
    {"jobs", 'j', "N", "how many cores to use (default: all)"},
    {"input", 'i', "FILE", "read this (default: standard input)"},
    {0},
};

static bool refuse_flag(const kl_algorithm *algorithm, const char *name, kl_error *error)
{
    return KL_FAIL(error, KL_BAD_INPUT, "%s takes no --%s", algorithm->name, name);
}

static bool read_iv(const kl_arguments *arguments, kl_operation *operation, kl_error *error)
{
    const size_t wanted = kl_algorithm_lengths(operation->algorithm, KL_PART_IV).usual;
    operation->part_bytes[KL_PART_IV] = wanted;
    if (wanted == 0) {
        return !kl_flag_given(arguments, "iv") || refuse_flag(operation->algorithm, "iv", error);
    }
    return kl_flag_bytes(arguments, "iv", operation->algorithm, operation->iv, wanted, error);
}

static bool read_counter(const kl_arguments *arguments, kl_operation *operation, kl_error *error)
{
    if (!operation->algorithm->mode->takes_counter && kl_flag_given(arguments, "counter")) {
        return refuse_flag(operation->algorithm, "counter", error);
    }
    uint64_t counter = 0;
    const bool ok = kl_flag_integer(arguments, "counter", 0, UINT32_MAX, &counter, error);
    operation->counter = (uint32_t)counter;
    return ok;
}

static bool read_part_length(const kl_arguments *arguments, const char *name, kl_sized_part part,
                             kl_operation *operation, kl_error *error)
{
    const kl_lengths lengths = kl_algorithm_lengths(operation->algorithm, part);
    uint64_t wanted = lengths.usual;
    if (lengths.count == 0) {
        return !kl_flag_given(arguments, name) || refuse_flag(operation->algorithm, name, error);
    }
    const bool is_number = kl_flag_integer(arguments, name, 0, UINT32_MAX, &wanted, error);
    for (size_t i = 0; is_number && i < lengths.count; i++) {
        if (lengths.items[i] == wanted) {
            operation->part_bytes[part] = lengths.items[i];
            return true;
        }
    }
    kl_text allowed = {0};
    kl_text_add_lengths(&allowed, &lengths);
    kl_error_set(error, KL_BAD_INPUT, "--%s of %s is %s, not '%s'", name,
                 operation->algorithm->name, kl_text_string(&allowed),
                 kl_flag_text(arguments, name));
    kl_text_free(&allowed);
    return false;
}

static bool read_aad(const kl_arguments *arguments, kl_keyed_job *job, kl_error *error)
{
    kl_operation *operation = &job->operation;
    size_t capacity = 0;
    for (size_t i = 0; i < arguments->flags.count; i++) {
        const kl_given_flag *given = &arguments->flags.items[i];
        if (strcmp(given->flag->name, "aad") != 0) {
            continue;
        }
        if (!operation->algorithm->mode->takes_aad) {
            return refuse_flag(operation->algorithm, "aad", error);
        }
        const size_t length = strlen(given->value);
        size_t count = 0;
        job->aad = kl_reserve(job->aad, &capacity, operation->aad_bytes + length, 1);
        if (!kl_hex_decode(given->value, length, job->aad + operation->aad_bytes, length, &count,
                           error)) {
            kl_error_prefix(error, "--aad");
            return false;
        }
        operation->aad = job->aad;
        operation->aad_bytes += count;
    }
    return true;
}

static bool read_sboxes(const kl_arguments *arguments, kl_keyed_job *job, kl_error *error)
{
    const kl_algorithm *algorithm = job->operation.algorithm;
    const uint32_t count = algorithm->mode->engine->sbox_count;
    const char *path = kl_flag_text(arguments, "sboxes");
    if (!path) {
        return true;
    }
    job->operation.sboxes = (const uint8_t *)job->sboxes.tables;
    return count > 0 ? kl_sbox_read_replacements(path, algorithm->name, count, &job->sboxes, error)
                     : refuse_flag(algorithm, "sboxes", error);
}

static bool read_settings(const kl_arguments *arguments, kl_keyed_job *job, kl_error *error)
{
    kl_operation *operation = &job->operation;
    const bool is_mac = operation->algorithm->mode->purpose == KL_MAC;
    if (is_mac && !kl_read_one_time_flags(arguments, &job->source, operation, error)) {
        return false;
    }
    operation->pad = !is_mac && kl_flag_given(arguments, "pad");
    if (operation->pad && !operation->algorithm->mode->can_pad) {
        return refuse_flag(operation->algorithm, "pad", error);
    }
    if (kl_flag_given(arguments, "not-constant-time")) {
        operation->path = KL_CRYPTO_PATH_TABLES_NOT_CONSTANT_TIME;
    }
    kl_analysis_settings common = {0};
    const bool ok =
        read_iv(arguments, operation, error) && read_counter(arguments, operation, error) &&
        read_aad(arguments, job, error) &&
        read_part_length(arguments, "tag-bytes", KL_PART_TAG, operation, error) &&
        read_part_length(arguments, "segment-bytes", KL_PART_SEGMENT, operation, error) &&
        read_part_length(arguments, "length-bytes", KL_PART_LENGTH_FIELD, operation, error) &&
        read_sboxes(arguments, job, error) &&
        kl_flag_integer(arguments, "length", 0, INT64_MAX, &job->transfer.message_bytes, error) &&
        kl_read_analysis_flags(arguments, &common, error);
    job->transfer.threads = common.jobs;
    return ok;
}

bool kl_keyed_job_open(kl_keyed_job *job, const kl_arguments *arguments, kl_purpose purposes,
                       bool decrypt, kl_error *error)
{
    if (arguments->operands.count > 1) {
        /* It is not quoted, since it may be part of a key. */
        return KL_FAIL(error, KL_BAD_INPUT,
                       "only the algorithm may stand without a flag; name a file with -i, and put "
                       "hex that has spaces in quotes");
    }
    if (!kl_guard_secrets(arguments, error)) {
        return false;
    }
    *job = (kl_keyed_job){
        .transfer = {&job->operation, &job->source, .message_bytes = KL_UNKNOWN_LENGTH},
        .operation = {kl_algorithm_find(arguments->operands.items[0], purposes, error),
                      .decrypt = decrypt, .hash_key = &job->hash_key},
    };
    if (!job->operation.algorithm ||
        !kl_source_open(&job->source, kl_flag_text(arguments, "input"), error)) {
        return false;
    }
    kl_warn_of_standing(job->operation.algorithm);
    if (!kl_read_key_flags(arguments, &job->source, &job->operation, error) ||
        !read_settings(arguments, job, error)) {
        kl_keyed_job_close(job);
        return false;
    }
    return true;
}

void kl_keyed_job_close(kl_keyed_job *job)
{
    kl_source_close(&job->source);
    kl_hash_key_close(&job->hash_key);
    free(job->aad);
    kl_crypto_wipe(job, sizeof *job);
}
