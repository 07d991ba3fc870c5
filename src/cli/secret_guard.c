#include "cli/secret_guard.h"

#include <sys/resource.h>

#include "cli/flags/given.h"

/* Elsewhere the last of a flag counts. Here that would drop a file or a key without a word. */
static bool check_given_once(const kl_arguments *arguments, kl_error *error)
{
    static const char *const names[] = {
        "input",    "output",     "key",        "key-file",      "iv", "check", "pad",
        "pad-file", "public-key", "secret-key", "shared-secret",
    };
    for (size_t i = 0; i < KL_COUNT(names); i++) {
        if (kl_count_flag_values(arguments, names[i]) > 1) {
            return KL_FAIL(error, KL_BAD_INPUT, "--%s is given twice; give it once", names[i]);
        }
    }
    return true;
}

bool kl_guard_secrets(const kl_arguments *arguments, kl_error *error)
{
    /* A core file would hold the key. */
    setrlimit(RLIMIT_CORE, &(struct rlimit){0, 0});
    return check_given_once(arguments, error);
}
