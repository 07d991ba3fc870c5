#include "cli/flags/one_time.h"

#include "algorithms/stream/pump.h"
#include "base/descriptor.h"
#include "keylathe/auth256.h"

enum {
    MOST_LANES = KL_PUMP_PIECE_BYTES / KL_AUTH256_BLOCK_BYTES
};

const kl_flag kl_one_time_flags[] = {
    {"pad-file", 0, "FILE", "Auth256: 32 secret bytes for this message alone, raw or as hex"},
    {"pad", 0, "HEX", "Auth256: that pad itself; other users can see it with ps"},
    {"lanes", 0, "N", "Auth256: how blocks interleave: 1 (default) or a multiple of 8"},
    {0},
};

static bool refuse_all(const kl_arguments *arguments, const kl_algorithm *algorithm,
                       kl_error *error)
{
    for (const kl_flag *flag = kl_one_time_flags; flag->name; flag++) {
        if (kl_flag_given(arguments, flag->name)) {
            return KL_FAIL(error, KL_BAD_INPUT, "%s takes no --%s", algorithm->name, flag->name);
        }
    }
    return true;
}

static bool check_pad_is_not_key(const kl_arguments *arguments, const char *path, kl_error *error)
{
    const char *key_path = kl_flag_text(arguments, "key-file");
    struct stat pad;
    struct stat key;
    if (key_path && stat(path, &pad) == 0 && stat(key_path, &key) == 0 &&
        kl_same_file(&pad, &key)) {
        return KL_FAIL(error, KL_BAD_INPUT,
                       "the key and the pad cannot both come from %s; each message needs a pad of "
                       "its own",
                       path);
    }
    return true;
}

static bool read_pad(const kl_arguments *arguments, const kl_source *source,
                     kl_operation *operation, kl_error *error)
{
    const kl_algorithm *algorithm = operation->algorithm;
    const char *path = kl_flag_text(arguments, "pad-file");
    if (kl_flag_given(arguments, "pad") == (path != NULL)) {
        return KL_FAIL(error, KL_BAD_INPUT,
                       "give the pad once, with --pad-file FILE or --pad HEX; %s takes %d random "
                       "bytes that serve no other message",
                       algorithm->name, KL_AUTH256_PAD_BYTES);
    }
    if (!path) {
        const bool ok =
            kl_flag_bytes(arguments, "pad", algorithm, operation->key, KL_AUTH256_PAD_BYTES, error);
        kl_blank_out_flag(arguments, "pad");
        return ok;
    }
    kl_key_format format = KL_KEY_EITHER;
    return kl_read_key_format(arguments, &format, error) &&
           kl_check_key_is_apart(path, source, error) &&
           check_pad_is_not_key(arguments, path, error) &&
           kl_read_key_file(path, format, "--pad-file", operation->key, KL_AUTH256_PAD_BYTES,
                            error);
}

static bool read_lanes(const kl_arguments *arguments, kl_operation *operation, kl_error *error)
{
    uint64_t lanes = 1;
    if (!kl_flag_integer(arguments, "lanes", 1, MOST_LANES, &lanes, error) ||
        (lanes != 1 && lanes % 8 != 0)) {
        return KL_FAIL(error, KL_BAD_INPUT, "--lanes is 1 or a multiple of 8 up to %d, not '%s'",
                       MOST_LANES, kl_flag_text(arguments, "lanes"));
    }
    operation->lanes = (uint32_t)lanes;
    return true;
}

bool kl_read_one_time_flags(const kl_arguments *arguments, const kl_source *source,
                            kl_operation *operation, kl_error *error)
{
    if (!operation->algorithm->mode->takes_hash_key) {
        return refuse_all(arguments, operation->algorithm, error);
    }
    return read_pad(arguments, source, operation, error) && read_lanes(arguments, operation, error);
}
