/* Key files, and lists of checksums. */
#include <string.h>

#include "algorithms/hash/sum_list.h"
#include "algorithms/key_file.h"
#include "rig/rig.h"

enum {
    KEY_BYTES = 16
};

/* Leaving the format open may only ever give the key that naming one gives. */
static void read_key(const char *path)
{
    uint8_t keys[KL_KEY_HEX + 1][KEY_BYTES];
    bool is_read[KL_KEY_HEX + 1];
    for (kl_key_format format = KL_KEY_EITHER; format <= KL_KEY_HEX; format++) {
        kl_error error = {0};
        is_read[format] = fuzz_accepted(
            kl_read_key_file(path, format, "aes", keys[format], KEY_BYTES, &error), &error);
    }
    if (is_read[KL_KEY_EITHER]) {
        const kl_key_format named = is_read[KL_KEY_HEX] ? KL_KEY_HEX : KL_KEY_RAW;
        FUZZ_REQUIRE(is_read[named] && memcmp(keys[KL_KEY_EITHER], keys[named], KEY_BYTES) == 0);
    }
}

static void read_sums(const char *path, const char *name, size_t digest_bytes)
{
    kl_error error = {0};
    const kl_algorithm *algorithm = kl_algorithm_find(name, KL_HASH, &error);
    FUZZ_REQUIRE(algorithm);
    kl_sum_list list;
    if (fuzz_accepted(kl_sum_list_read(&list, path, algorithm, digest_bytes, &error), &error)) {
        FUZZ_REQUIRE(list.sums.count > 0);
        for (const kl_sum *sum = list.sums.items; sum < list.sums.items + list.sums.count; sum++) {
            FUZZ_REQUIRE(sum->digest_bytes > 0);
            FUZZ_REQUIRE(digest_bytes == 0 || sum->digest_bytes == digest_bytes);
            fuzz_touch(sum->digest, sum->digest_bytes);
            fuzz_touch_string(sum->path);
        }
    }
    kl_sum_list_free(&list);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    const char *path = fuzz_file("file.sums", data, size);
    read_key(path);
    read_sums(path, "sha3-256", 32);
    read_sums(path, "shake128", 0);
    return 0;
}
