#include <stdlib.h>
#include <string.h>

#include "base/hex.h"
#include "cli/commands.h"
#include "cli/hash/job.h"
#include "cli/standing.h"

enum {
    LONGEST_OUTPUT_BYTES = 1 << 26
};

static const kl_flag function_flags[] = {
    {"bytes", 0, "N", "SHAKE, cSHAKE, SNEIGEN: the output's length"},
    {"custom", 0, "TEXT", "cSHAKE, SNEIGEN: the customisation string"},
    {"custom-hex", 0, "HEX", "the same, for any bytes"},
    {"function-name", 0, "ID", "cSHAKE: the name of a function that NIST defines"},
    {"input", 'i', "FILE", "the same as naming FILE"},
    {0},
};

static const kl_flag print_flags[] = {
    {"tag", 0, NULL, "print 'ALG (FILE) = DIGEST'"},
    {"output", 'o', "FILE", "write this, whole or not at all (default: standard output)"},
    {0},
};

static const kl_flag check_flags[] = {
    {"check", 'c', NULL, "each FILE is a list of checksums to check"},
    {"quiet", 0, NULL, "with --check: print only the failures"},
    {"ignore-missing", 0, NULL, "with --check: pass over listed files that do not exist"},
    {0},
};

static bool check_flags_agree(const kl_arguments *arguments, kl_error *error)
{
    const bool suit_mode =
        kl_flag_given(arguments, "check")
            ? kl_refuse_flags(arguments, print_flags, "does not go with --check", error)
            : kl_refuse_flags(arguments, check_flags, "goes only with --check", error);
    return suit_mode &&
           (!kl_flag_given(arguments, "custom") || !kl_flag_given(arguments, "custom-hex") ||
            KL_FAIL(error, KL_BAD_INPUT, "give --custom or --custom-hex, not both"));
}

static bool read_length(const kl_arguments *arguments, const kl_algorithm *algorithm,
                        size_t *digest_bytes, kl_error *error)
{
    const kl_hash_function *function = kl_hash_function_of(algorithm);
    uint64_t bytes = function->digest_bytes;
    if (!kl_flag_integer(arguments, "bytes", 1, LONGEST_OUTPUT_BYTES, &bytes, error)) {
        return false;
    }
    *digest_bytes = (size_t)bytes;
    return function->any_length || bytes == function->digest_bytes ||
           KL_FAIL(error, KL_BAD_INPUT,
                   "%s always gives %zu bytes; shake128 and shake256 give any number",
                   algorithm->name, function->digest_bytes);
}

/* Leaves `string` alone when the flag was not given. */
static bool read_string(const kl_arguments *arguments, const char *name, bool is_taken,
                        kl_text *string, kl_error *error)
{
    const char *value = kl_flag_text(arguments, name);
    if (!value) {
        return true;
    }
    kl_text_add(string, value);
    return is_taken || KL_FAIL(error, KL_BAD_INPUT, "%s takes no --%s; cshake128 and cshake256 do",
                               arguments->operands.items[0], name);
}

static bool decode_custom_hex(const kl_arguments *arguments, kl_text *custom, kl_error *error)
{
    const char *hex = kl_flag_text(arguments, "custom-hex");
    if (hex && !kl_hex_decode(hex, strlen(hex), (uint8_t *)custom->bytes, strlen(hex),
                              &custom->length, error)) {
        kl_error_prefix(error, "--custom-hex");
        return false;
    }
    return true;
}

static bool start_hasher(const kl_arguments *arguments, const kl_algorithm *algorithm,
                         kl_hasher *hasher, kl_error *error)
{
    const kl_hash_function *function = kl_hash_function_of(algorithm);
    kl_hash_strings strings = {0};
    const bool ok =
        read_string(arguments, "custom", function->takes_custom, &strings.custom, error) &&
        read_string(arguments, "custom-hex", function->takes_custom, &strings.custom, error) &&
        decode_custom_hex(arguments, &strings.custom, error) &&
        read_string(arguments, "function-name", function->takes_function_name,
                    &strings.function_name, error) &&
        kl_hasher_start(hasher, algorithm, &strings, KL_CRYPTO_PATH_BEST, error);
    kl_text_free(&strings.custom);
    kl_text_free(&strings.function_name);
    return ok;
}

static void gather_paths(const kl_arguments *arguments, kl_hash_job *job)
{
    for (size_t i = 0; i < arguments->flags.count; i++) {
        if (strcmp(arguments->flags.items[i].flag->name, "input") == 0) {
            KL_PUSH(job->paths, arguments->flags.items[i].value);
        }
    }
    for (size_t i = 1; i < arguments->operands.count; i++) {
        KL_PUSH(job->paths, arguments->operands.items[i]);
    }
    if (job->paths.count == 0) {
        KL_PUSH(job->paths, "-");
    }
}

static bool run(const kl_arguments *arguments, kl_error *error)
{
    const kl_algorithm *algorithm = kl_algorithm_find(arguments->operands.items[0], KL_HASH, error);
    kl_hash_job job = {0};
    if (!algorithm || !check_flags_agree(arguments, error) ||
        !read_length(arguments, algorithm, &job.digest_bytes, error) ||
        !start_hasher(arguments, algorithm, &job.start, error)) {
        return false;
    }
    kl_warn_of_standing(algorithm);
    gather_paths(arguments, &job);
    const bool ok = kl_flag_given(arguments, "check") ? kl_hash_check(&job, arguments, error)
                                                      : kl_hash_print(&job, arguments, error);
    free(job.paths.items);
    return ok;
}

const kl_command kl_hash_command = {
    .name = "hash",
    .usage = "ALG [--check] [FILE...]",
    .summary = "hash files or a pipe, or check a list of checksums",
    .details = "Prints as sha256sum does. Without a FILE, or for -, it reads standard input.\n"
               "--check also reads the lists of BSD's tools and of `openssl dgst`; a file that\n"
               "differs or is missing gives exit status 1. `keylathe list` shows the algorithms.\n",
    .example = "keylathe hash sha3-256 rtl/*.v -o SHA3SUMS\n"
               "  keylathe hash sha3-256 --check SHA3SUMS",
    .min_operands = 1,
    .max_operands = SIZE_MAX,
    .flag_tables = {function_flags, print_flags, check_flags},
    .may_be_empty = "custom custom-hex function-name",
    .run = run,
};
