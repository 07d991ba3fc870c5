/* keylathe kem: key pairs, encapsulation and decapsulation. */
#include <stdlib.h>
#include <string.h>

#include "cli/command_group.h"
#include "cli/commands.h"
#include "cli/kem/job.h"

enum {
    LONGEST_COUNTED = 1 << 20 /* of a ciphertext that is refused */
};

static bool make_keys(kl_exchange *exchange, const kl_arguments *arguments, kl_error *error)
{
    /* A public key must never exist without its secret one. */
    const kl_kem_output outputs[] = {
        {"secret-key", exchange->secret_key, exchange->sizes.secret_key, true},
        {"public-key", exchange->public_key, exchange->sizes.public_key, false},
    };
    return kl_exchange_keygen(exchange, error) &&
           kl_kem_write(arguments, NULL, outputs, KL_COUNT(outputs), error);
}

static bool encapsulate(kl_exchange *exchange, const kl_arguments *arguments, kl_error *error)
{
    const kl_kem_output outputs[] = {
        {"shared-secret", exchange->shared_secret, exchange->sizes.shared_secret, true},
        {"output", exchange->ciphertext, exchange->sizes.ciphertext, false},
    };
    return kl_kem_read_key(arguments, "public-key", exchange->algorithm, exchange->public_key,
                           exchange->sizes.public_key, error) &&
           kl_exchange_encaps(exchange, error) &&
           kl_kem_write(arguments, "public-key", outputs, KL_COUNT(outputs), error);
}

/* Older libraries call eFrodoKEM FrodoKEM, and only this length tells them apart. */
static bool refuse_ciphertext(const kl_exchange *exchange, const kl_kem_input *input,
                              kl_error *error)
{
    kl_text others = {0};
    for (const kl_algorithm *row = kl_algorithms; row->name; row++) {
        if (row->mode->purpose == KL_KEM &&
            kl_algorithm_kem_sizes(row).ciphertext == input->count) {
            kl_text_add_item(&others, row->name);
        }
    }
    kl_error_set(error, KL_BAD_INPUT, "%s holds %s%zu bytes, but a ciphertext of %s has %zu%s%s",
                 input->name, input->count > LONGEST_COUNTED ? "at least " : "", input->count,
                 exchange->algorithm->name, exchange->sizes.ciphertext,
                 others.length > 0 ? "; that length would suit " : "", kl_text_string(&others));
    kl_text_free(&others);
    return false;
}

static bool read_ciphertext(kl_exchange *exchange, const kl_arguments *arguments, kl_error *error)
{
    kl_kem_input input;
    const bool ok =
        kl_kem_read_input(&input, arguments, "secret-key", LONGEST_COUNTED, error) &&
        (input.count == exchange->sizes.ciphertext || refuse_ciphertext(exchange, &input, error));
    if (ok) {
        memcpy(exchange->ciphertext, input.bytes, input.count);
    }
    free(input.bytes);
    return ok;
}

static bool decapsulate(kl_exchange *exchange, const kl_arguments *arguments, kl_error *error)
{
    const bool in_shares = kl_flag_given(arguments, "shares");
    const kl_kem_output output = {"shared-secret", exchange->shared_secret,
                                  exchange->sizes.shared_secret, true};
    if (in_shares && !kl_algorithm_is_frodokem(exchange->algorithm)) {
        return KL_FAIL(error, KL_BAD_INPUT, "--shares is for FrodoKEM, not %s",
                       exchange->algorithm->name);
    }
    return kl_kem_check_output_early(arguments, output.flag, error) &&
           kl_kem_read_key(arguments, "secret-key", exchange->algorithm, exchange->secret_key,
                           exchange->sizes.secret_key, error) &&
           read_ciphertext(exchange, arguments, error) &&
           (in_shares ? kl_exchange_decaps_shares : kl_exchange_decaps)(exchange, error) &&
           kl_kem_write(arguments, "secret-key", &output, 1, error);
}

static bool run_keygen(const kl_arguments *arguments, kl_error *error)
{
    return kl_kem_run(make_keys, arguments, error);
}

static bool run_encaps(const kl_arguments *arguments, kl_error *error)
{
    return kl_kem_run(encapsulate, arguments, error);
}

static bool run_decaps(const kl_arguments *arguments, kl_error *error)
{
    return kl_kem_run(decapsulate, arguments, error);
}

static const kl_flag keygen_flags[] = {
    {"public-key", 0, "FILE", "write the public key here"},
    {"secret-key", 0, "FILE", "write the secret key here, with mode 0600"},
    {0},
};

static const kl_flag encaps_flags[] = {
    {"output", 'o', "FILE", "write the ciphertext here (default: standard output)"},
    {0},
};

static const kl_flag decaps_flags[] = {
    {"input", 'i', "FILE", "read the ciphertext here (default: standard input)"},
    {"shares", 0, NULL, "FrodoKEM: multiply by the secret matrix in two shares"},
    {0},
};

static const kl_flag shared_secret_flags[] = {
    {"shared-secret", 0, "FILE", "write the secret here, with mode 0600"},
    {0},
};

static const kl_command keygen_command = {
    .name = "kem keygen",
    .usage = "ALG --public-key FILE --secret-key FILE",
    .summary = "make a key pair",
    .details = "Makes a key pair from the operating system's random bytes, and writes it as raw\n"
               "bytes. `keylathe list` shows the algorithms.\n",
    .example = "keylathe kem keygen frodokem-640-aes --public-key my.pub --secret-key my.key",
    .min_operands = 1,
    .max_operands = 1,
    .flag_tables = {keygen_flags, kl_kem_force_flags},
    .takes_secrets = true,
    .run = run_keygen,
};

static const kl_command encaps_command = {
    .name = "kem encaps",
    .usage = "ALG --public-key FILE --shared-secret FILE [-o FILE]",
    .summary = "make a shared secret, and a ciphertext that carries it",
    .details = "Makes a fresh secret, and a ciphertext from which the owner of the public key\n"
               "gets the same one. The secret's file suits `keylathe encrypt --key-file`.\n",
    .example =
        "keylathe kem encaps frodokem-640-aes --public-key my.pub --shared-secret sent -o ct",
    .min_operands = 1,
    .max_operands = 1,
    .flag_tables = {kl_kem_public_key_flags, shared_secret_flags, encaps_flags, kl_kem_force_flags},
    .takes_secrets = true,
    .run = run_encaps,
};

static const kl_command decaps_command = {
    .name = "kem decaps",
    .usage = "ALG --secret-key FILE --shared-secret FILE [-i FILE]",
    .summary = "recover the shared secret from a ciphertext",
    .details = "Recovers the sender's secret. If the lengths are right, a damaged ciphertext or a\n"
               "wrong key or algorithm is NOT an error: it just gives another secret.\n",
    .example = "keylathe kem decaps frodokem-640-aes --secret-key my.key --shared-secret got -i ct",
    .min_operands = 1,
    .max_operands = 1,
    .flag_tables = {kl_kem_secret_key_flags, shared_secret_flags, decaps_flags, kl_kem_force_flags},
    .takes_secrets = true,
    .run = run_decaps,
};

static const kl_command *const actions[] = {
    &keygen_command,         &encaps_command,         &decaps_command,
    &kl_kem_encrypt_command, &kl_kem_decrypt_command, NULL,
};

const kl_command kl_kem_command = {
    .name = "kem",
    .usage = "ACTION ALG [FLAG...]",
    .summary = "agree on a secret with FrodoKEM or R5Sneik",
    .group = &(const kl_command_group){"action", "say what kem should do", actions},
};
