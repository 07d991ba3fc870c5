/* The commands encrypt and decrypt. */
#include "cli/commands.h"
#include "cli/keyed/job.h"

static const kl_flag output_flags[] = {
    {"output", 'o', "FILE", "write this, whole or not at all (default: standard output)"},
    {0},
};

static bool run(const kl_arguments *arguments, bool decrypt, kl_error *error)
{
    kl_keyed_job job;
    if (!kl_keyed_job_open(&job, arguments, KL_ANY_CIPHER, decrypt, error)) {
        return false;
    }
    kl_destination destination;
    bool ok = kl_keyed_output_open(&destination, &job, arguments, error);
    if (ok) {
        ok = kl_transfer_cipher(&job.transfer, &destination, error) &&
             kl_destination_commit(&destination, error);
        kl_destination_close(&destination);
    }
    kl_keyed_job_close(&job);
    return ok;
}

static bool run_encrypt(const kl_arguments *arguments, kl_error *error)
{
    return run(arguments, false, error);
}

static bool run_decrypt(const kl_arguments *arguments, kl_error *error)
{
    return run(arguments, true, error);
}

const kl_command kl_encrypt_command = {
    .name = "encrypt",
    .usage = "ALG --key-file FILE|--key HEX [--iv HEX] [-i FILE] [-o FILE]",
    .summary = "encrypt a file or a pipe",
    .details =
        "Writes the bare ciphertext, followed by the tag in an authenticated mode. Keep the\n"
        "IV and the flags: decrypt needs them. `keylathe list` shows the algorithms.\n"
        "Kalyna's GCM tag does not cover the IV, so give the IV as --aad too.\n",
    .example = "keylathe encrypt kalyna-128-256-gcm --key-file my.key --iv $iv --aad $iv \\\n"
               "      -i notes.txt -o notes.enc",
    .min_operands = 1,
    .max_operands = SIZE_MAX,
    .flag_tables = {kl_key_flags, kl_cipher_flags, kl_keyed_input_flags, output_flags},
    .may_be_empty = "aad",
    .takes_secrets = true,
    .run = run_encrypt,
};

const kl_command kl_decrypt_command = {
    .name = "decrypt",
    .usage = "ALG --key-file FILE|--key HEX [--iv HEX] [-i FILE] [-o FILE]",
    .summary = "decrypt a file or a pipe, and check its tag",
    .details = "Undoes encrypt, given the same flags. In an authenticated mode, a wrong tag gives\n"
               "exit status 1 and no output. To check it first, decrypt may keep a copy of the\n"
               "ciphertext in $TMPDIR.\n",
    .example = "keylathe decrypt kalyna-128-256-gcm --key-file my.key --iv $iv --aad $iv \\\n"
               "      -i notes.enc -o notes.txt",
    .min_operands = 1,
    .max_operands = SIZE_MAX,
    .flag_tables = {kl_key_flags, kl_cipher_flags, kl_keyed_input_flags, output_flags},
    .may_be_empty = "aad",
    .takes_secrets = true,
    .run = run_decrypt,
};
