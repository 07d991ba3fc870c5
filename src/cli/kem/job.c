#include "cli/kem/job.h"

#include "cli/secret_guard.h"
#include "cli/standing.h"

const kl_flag kl_kem_public_key_flags[] = {
    {"public-key", 0, "FILE", "the receiver's key, as raw bytes or as hex"},
    {"key-format", 0, "raw|hex", "for a key file that could be both"},
    {0},
};

const kl_flag kl_kem_secret_key_flags[] = {
    {"secret-key", 0, "FILE", "your key, as raw bytes or as hex"},
    {"key-format", 0, "raw|hex", "for a key file that could be both"},
    {0},
};

const kl_flag kl_kem_force_flags[] = {
    {"force", 0, NULL, "replace output files that exist"},
    {0},
};

bool kl_kem_run(kl_kem_action *action, const kl_arguments *arguments, kl_error *error)
{
    const kl_algorithm *algorithm = kl_algorithm_find(arguments->operands.items[0], KL_KEM, error);
    kl_exchange exchange;
    if (!algorithm || !kl_guard_secrets(arguments, error) ||
        !kl_exchange_open(&exchange, algorithm, KL_CRYPTO_PATH_BEST, error)) {
        return false;
    }
    kl_warn_of_standing(algorithm);
    const bool ok = action(&exchange, arguments, error);
    kl_exchange_close(&exchange);
    return ok;
}
