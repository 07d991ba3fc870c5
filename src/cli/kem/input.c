/* What `keylathe kem` reads. Declared in files.h. */
#include "cli/kem/files.h"

#include <string.h>

#include "algorithms/key_file.h"
#include "cli/flags/key.h"

static const char *key_path_of(const kl_arguments *arguments, const char *flag)
{
    const char *path = kl_flag_text(arguments, flag);
    return path && strcmp(path, "-") == 0 ? "/dev/stdin" : path;
}

bool kl_kem_read_key(const kl_arguments *arguments, const char *flag, const kl_algorithm *algorithm,
                     uint8_t *key, size_t key_bytes, kl_error *error)
{
    const char *path = key_path_of(arguments, flag);
    kl_key_format format = KL_KEY_EITHER;
    if (!path) {
        return KL_FAIL(error, KL_BAD_INPUT, "give --%s FILE; for %s it has %zu bytes", flag,
                       algorithm->name, key_bytes);
    }
    if (!kl_read_key_format(arguments, &format, error)) {
        return false;
    }
    if (!kl_read_key_file(path, format, algorithm->name, key, key_bytes, error)) {
        kl_error_prefix(error, "--%s", flag);
        return false;
    }
    return true;
}

bool kl_kem_read_input(kl_kem_input *input, const kl_arguments *arguments, const char *key_flag,
                       size_t limit, kl_error *error)
{
    kl_source source;
    *input = (kl_kem_input){0};
    if (!kl_source_open(&source, kl_flag_text(arguments, "input"), error)) {
        return false;
    }
    input->name = source.name;
    /* Pages that are never written take no memory. */
    input->bytes = kl_alloc(limit + 1, 1);
    const bool ok = kl_check_key_is_apart(key_path_of(arguments, key_flag), &source, error) &&
                    kl_source_read(&source, input->bytes, limit + 1, &input->count, error);
    kl_source_close(&source);
    return ok;
}
