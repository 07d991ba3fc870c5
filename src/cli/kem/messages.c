/* keylathe kem encrypt and decrypt: messages under the PKE sets of R5Sneik and Round5. */
#include <stdlib.h>

#include "cli/kem/job.h"
#include "keylathe/r5sneik.h"

enum {
    LONGEST_MESSAGE_MIB = 64, /* a message is held in memory */
    LONGEST_MESSAGE = LONGEST_MESSAGE_MIB << 20
};

static bool check_encrypts(const kl_exchange *exchange, kl_error *error)
{
    return kl_round5_overhead(&exchange->kem) > 0 ||
           KL_FAIL(
               error, KL_BAD_INPUT,
               "%s carries only a secret: use `kem encaps` and `keylathe encrypt`, or a PKE set "
               "such as r5sneik-1pke-5d",
               exchange->algorithm->name);
}

/* `extra` is what the input holds beside the message. */
static bool read_message(kl_kem_input *input, const kl_arguments *arguments, const char *key_flag,
                         size_t extra, kl_error *error)
{
    return kl_kem_check_output_early(arguments, "output", error) &&
           kl_kem_read_input(input, arguments, key_flag, LONGEST_MESSAGE + extra, error) &&
           (input->count <= LONGEST_MESSAGE + extra ||
            KL_FAIL(error, KL_BAD_INPUT,
                    "%s holds a message of more than %d MiB; for long ones, use `kem encaps` and "
                    "`keylathe encrypt`",
                    input->name, LONGEST_MESSAGE_MIB));
}

static bool encrypt_input(const kl_exchange *exchange, const kl_arguments *arguments,
                          const kl_kem_input *input, kl_error *error)
{
    const size_t count = input->count + kl_round5_overhead(&exchange->kem);
    uint8_t *sealed = kl_alloc(count, 1);
    const kl_kem_output output = {"output", sealed, count, false};
    const kl_crypto_status status =
        kl_round5_encrypt(&exchange->kem, exchange->workspace, sealed, input->bytes, input->count,
                          exchange->public_key, exchange->sizes.public_key, exchange->random);
    const bool ok = kl_library_accepted(status, exchange->algorithm, error) &&
                    kl_kem_write(arguments, "public-key", &output, 1, error);
    free(sealed);
    return ok;
}

static bool decrypt_input(const kl_exchange *exchange, const kl_arguments *arguments,
                          const kl_kem_input *input, kl_error *error)
{
    const size_t overhead = kl_round5_overhead(&exchange->kem);
    if (input->count < overhead) {
        return KL_FAIL(error, KL_BAD_INPUT,
                       "%s holds %zu bytes, but a ciphertext of %s has at least %zu", input->name,
                       input->count, exchange->algorithm->name, overhead);
    }
    uint8_t *message = kl_alloc(input->count, 1);
    const kl_kem_output output = {"output", message, input->count - overhead, true};
    const kl_crypto_status status =
        kl_round5_decrypt(&exchange->kem, exchange->workspace, message, input->bytes, input->count,
                          exchange->secret_key, exchange->sizes.secret_key);
    const bool ok = kl_library_accepted(status, exchange->algorithm, error) &&
                    kl_kem_write(arguments, "secret-key", &output, 1, error);
    kl_free_secret(message, input->count);
    return ok;
}

static bool encrypt_message(kl_exchange *exchange, const kl_arguments *arguments, kl_error *error)
{
    kl_kem_input input = {0};
    const bool ok = check_encrypts(exchange, error) &&
                    kl_kem_read_key(arguments, "public-key", exchange->algorithm,
                                    exchange->public_key, exchange->sizes.public_key, error) &&
                    read_message(&input, arguments, "public-key", 0, error) &&
                    encrypt_input(exchange, arguments, &input, error);
    kl_free_secret(input.bytes, input.count);
    return ok;
}

static bool decrypt_message(kl_exchange *exchange, const kl_arguments *arguments, kl_error *error)
{
    const size_t overhead = kl_round5_overhead(&exchange->kem);
    kl_kem_input input = {0};
    const bool ok = check_encrypts(exchange, error) &&
                    kl_kem_read_key(arguments, "secret-key", exchange->algorithm,
                                    exchange->secret_key, exchange->sizes.secret_key, error) &&
                    read_message(&input, arguments, "secret-key", overhead, error) &&
                    decrypt_input(exchange, arguments, &input, error);
    free(input.bytes);
    return ok;
}

static bool run_encrypt(const kl_arguments *arguments, kl_error *error)
{
    return kl_kem_run(encrypt_message, arguments, error);
}

static bool run_decrypt(const kl_arguments *arguments, kl_error *error)
{
    return kl_kem_run(decrypt_message, arguments, error);
}

static const kl_flag flags[] = {
    {"input", 'i', "FILE", "read this (default: standard input)"},
    {"output", 'o', "FILE", "write here (default: standard output)"},
    {0},
};

const kl_command kl_kem_encrypt_command = {
    .name = "kem encrypt",
    .usage = "ALG --public-key FILE [-i FILE] [-o FILE]",
    .summary = "encrypt a message with a PKE set",
    .details = "Encrypts up to 64 MiB for the owner of the public key. ALG is one of the r5sneik\n"
               "or round5 sets that have \"pke\" in their names.\n",
    .example = "keylathe kem encrypt r5sneik-1pke-5d --public-key my.pub -i note -o note.enc",
    .min_operands = 1,
    .max_operands = 1,
    .flag_tables = {kl_kem_public_key_flags, flags, kl_kem_force_flags},
    .takes_secrets = true,
    .run = run_encrypt,
};

const kl_command kl_kem_decrypt_command = {
    .name = "kem decrypt",
    .usage = "ALG --secret-key FILE [-i FILE] [-o FILE]",
    .summary = "decrypt such a message",
    .details = "Undoes `kem encrypt`, into a file of mode 0600. A damaged message or a wrong key\n"
               "gives exit status 1, and no output.\n",
    .example = "keylathe kem decrypt r5sneik-1pke-5d --secret-key my.key -i note.enc",
    .min_operands = 1,
    .max_operands = 1,
    .flag_tables = {kl_kem_secret_key_flags, flags, kl_kem_force_flags},
    .takes_secrets = true,
    .run = run_decrypt,
};
