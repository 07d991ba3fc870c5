#include "cli/flags/key.h"

#include <string.h>

#include "algorithms/auth256/hash_key.h"
#include "base/descriptor.h"
#include "base/hex.h"

const kl_flag kl_key_flags[] = {
    {"key-file", 0, "FILE", "the key, as raw bytes or as hex"},
    {"key-format", 0, "raw|hex", "for a key file that could be both"},
    {"key", 0, "HEX", "the key itself; other users can see it with ps"},
    {0},
};

bool kl_flag_bytes(const kl_arguments *arguments, const char *name, const kl_algorithm *algorithm,
                   uint8_t *bytes, size_t wanted, kl_error *error)
{
    const char *text = kl_flag_text(arguments, name);
    size_t count = 0;
    if (!text) {
        return KL_FAIL(error, KL_BAD_INPUT, "%s needs --%s, of %zu bytes (%zu hex digits)",
                       algorithm->name, name, wanted, 2 * wanted);
    }
    if (!kl_hex_decode(text, strlen(text), bytes, wanted, &count, error)) {
        return KL_FAIL(error, KL_BAD_INPUT, "--%s: %s; %s takes %zu bytes (%zu hex digits)", name,
                       error->message, algorithm->name, wanted, 2 * wanted);
    }
    return count == wanted ||
           KL_FAIL(error, KL_BAD_INPUT,
                   "--%s has %zu byte%s, but %s takes %zu bytes (%zu hex digits)", name, count,
                   count == 1 ? "" : "s", algorithm->name, wanted, 2 * wanted);
}

bool kl_read_key_format(const kl_arguments *arguments, kl_key_format *format, kl_error *error)
{
    const char *word = kl_flag_text(arguments, "key-format");
    *format = !word ? KL_KEY_EITHER : strcmp(word, "raw") == 0 ? KL_KEY_RAW : KL_KEY_HEX;
    return *format != KL_KEY_HEX || strcmp(word, "hex") == 0 ||
           KL_FAIL(error, KL_BAD_INPUT, "--key-format takes raw or hex");
}

/* The words of the command line are ours to change, and `ps` reads them where they lie. */
void kl_blank_out_flag(const kl_arguments *arguments, const char *name)
{
    for (size_t i = 0; i < arguments->flags.count; i++) {
        const kl_given_flag *given = &arguments->flags.items[i];
        if (strcmp(given->flag->name, name) == 0) {
            memset((char *)given->value, '*', strlen(given->value));
        }
    }
}

bool kl_check_key_is_apart(const char *path, const kl_source *source, kl_error *error)
{
    struct stat key;
    struct stat input;
    if (path && stat(path, &key) == 0 && fstat(source->descriptor, &input) == 0 &&
        kl_same_file(&key, &input) && !S_ISREG(key.st_mode)) {
        return KL_FAIL(error, KL_BAD_INPUT,
                       "the key and the data cannot both come from %s; name the data with -i",
                       source->name);
    }
    return true;
}

static bool read_hash_key(const kl_arguments *arguments, kl_key_format format,
                          const kl_operation *operation, kl_error *error)
{
    const char *path = kl_flag_text(arguments, "key-file");
    const char *hex = kl_flag_text(arguments, "key");
    if (!path == !hex) {
        return KL_FAIL(error, KL_BAD_INPUT,
                       "give the key once, with --key-file FILE or --key HEX; %s takes as many "
                       "bytes as the padded message has",
                       operation->algorithm->name);
    }
    const bool ok =
        path ? kl_hash_key_open(operation->hash_key, path, format, error)
             : kl_hash_key_from_hex(operation->hash_key, "--key", hex, strlen(hex), error);
    kl_blank_out_flag(arguments, "key");
    return ok;
}

bool kl_read_key_flags(const kl_arguments *arguments, const kl_source *source,
                       kl_operation *operation, kl_error *error)
{
    const kl_algorithm *algorithm = operation->algorithm;
    const char *path = kl_flag_text(arguments, "key-file");
    kl_key_format format = KL_KEY_EITHER;
    if (!path && kl_flag_given(arguments, "key-format")) {
        return KL_FAIL(error, KL_BAD_INPUT,
                       "--key-format goes with --key-file; --key is always hex");
    }
    if (!kl_read_key_format(arguments, &format, error) ||
        !kl_check_key_is_apart(path, source, error)) {
        return false;
    }
    if (algorithm->mode->takes_hash_key) {
        return read_hash_key(arguments, format, operation, error);
    }
    if (kl_flag_given(arguments, "key") == (path != NULL)) {
        return KL_FAIL(error, KL_BAD_INPUT,
                       "give the key once, with --key-file FILE or --key HEX; %s takes %u bytes",
                       algorithm->name, algorithm->key_bytes);
    }
    if (path) {
        return kl_read_key_file(path, format, algorithm->name, operation->key, algorithm->key_bytes,
                                error);
    }
    const bool ok =
        kl_flag_bytes(arguments, "key", algorithm, operation->key, algorithm->key_bytes, error);
    kl_blank_out_flag(arguments, "key");
    return ok;
}
