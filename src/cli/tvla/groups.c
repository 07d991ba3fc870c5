/* The flags that choose the two groups of a simulated test. Declared in job.h. */
#include <string.h>

#include "cli/flags/hex.h"
#include "cli/tvla/job.h"
#include "drive/planes.h"

static bool uses_key(kl_group_test test)
{
    return test != KL_TEST_SPECIFIC;
}

static bool uses_data(kl_group_test test)
{
    return test == KL_TEST_DATA || test == KL_TEST_KEY;
}

bool kl_tvla_read_test(const kl_arguments *arguments, kl_group_test *test, kl_error *error)
{
    const char *name = kl_flag_text(arguments, "test");
    *test = KL_TEST_DATA;
    while (name && *test < KL_TEST_COUNT && strcmp(name, kl_group_test_name(*test)) != 0) {
        (*test)++;
    }
    if (*test == KL_TEST_COUNT) {
        return KL_FAIL(error, KL_BAD_INPUT, "--test takes data, key, specific or random, not '%s'",
                       name);
    }
    const bool idle_key = kl_flag_given(arguments, "key") && !uses_key(*test);
    const bool idle_data = kl_flag_given(arguments, "data") && !uses_data(*test);
    return !(idle_key || idle_data) || KL_FAIL(error, KL_BAD_INPUT, "--test %s has no fixed %s",
                                               name, idle_key ? "key" : "data");
}

bool kl_tvla_read_values(const kl_arguments *arguments, kl_tvla_groups *groups, kl_arena *arena,
                         json_t *settings, kl_error *error)
{
    const size_t key_bytes = kl_value_bytes(groups->key_bits);
    const size_t data_bytes = kl_value_bytes(groups->data_bits);
    groups->key = kl_arena_alloc(arena, key_bytes, 1);
    groups->data = kl_arena_alloc(arena, data_bytes, 1);
    kl_default_fixed_key(groups->key, key_bytes);
    if (!kl_flag_hex(arguments, "key", groups->key_bits, groups->little_endian, groups->key,
                     error) ||
        !kl_flag_hex(arguments, "data", groups->data_bits, groups->little_endian, groups->data,
                     error)) {
        return false;
    }
    json_object_set_new(settings, "test", json_string(kl_group_test_name(groups->test)));
    json_object_set_new(settings, "decrypt", json_boolean(groups->decrypt));
    json_object_set_new(settings, "key",
                        uses_key(groups->test) ? kl_json_hex(groups->key, key_bytes) : json_null());
    json_object_set_new(settings, "data",
                        uses_data(groups->test) ? kl_json_hex(groups->data, data_bytes)
                                                : json_null());
    return true;
}
