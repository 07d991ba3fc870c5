#include "cli/commands.h"
#include "cli/flags/one_time.h"
#include "cli/keyed/job.h"

static const kl_flag flags[] = {
    {"output", 'o', "FILE", "write the tag here (default: standard output)"},
    {"check", 0, "HEX", "compare with this tag, and print nothing"},
    {0},
};

/* The length is never taken from the given tag: whoever forges it would choose the shortest. */
static bool check_tag(const kl_keyed_job *job, const kl_arguments *arguments, kl_error *error)
{
    const size_t tag_bytes = job->operation.part_bytes[KL_PART_TAG];
    uint8_t given[KL_LONGEST_BLOCK];
    uint8_t tag[KL_LONGEST_BLOCK];
    if (kl_flag_given(arguments, "output")) {
        return KL_FAIL(error, KL_BAD_INPUT, "--check writes nothing, so leave out -o");
    }
    if (!kl_flag_bytes(arguments, "check", job->operation.algorithm, given, tag_bytes, error)) {
        const bool has_choice =
            kl_algorithm_lengths(job->operation.algorithm, KL_PART_TAG).count > 1;
        return KL_FAIL(error, KL_BAD_INPUT, "%s%s", error->message,
                       has_choice ? "; --tag-bytes sets the length" : "");
    }
    const bool ok = kl_transfer_mac(&job->transfer, tag, error) &&
                    (kl_crypto_equal(tag, given, tag_bytes) ||
                     KL_FAIL(error, KL_CHECK_FAILED,
                             "the tag is wrong: %s has changed, or the key or algorithm differs",
                             job->source.name));
    kl_crypto_wipe(tag, sizeof tag);
    return ok;
}

static bool print_tag(const kl_keyed_job *job, const kl_arguments *arguments, kl_error *error)
{
    kl_destination destination;
    if (!kl_keyed_output_open(&destination, job, arguments, error)) {
        return false;
    }
    uint8_t tag[KL_LONGEST_BLOCK];
    bool ok = kl_transfer_mac(&job->transfer, tag, error);
    if (ok) {
        kl_text line = {0};
        kl_text_add_hex(&line, tag, job->operation.part_bytes[KL_PART_TAG]);
        kl_text_add(&line, "\n");
        ok = kl_destination_write(&destination, line.bytes, line.length, error) &&
             kl_destination_commit(&destination, error);
        kl_text_free(&line);
    }
    kl_destination_close(&destination);
    return ok;
}

static bool run(const kl_arguments *arguments, kl_error *error)
{
    kl_keyed_job job;
    if (!kl_keyed_job_open(&job, arguments, KL_MAC, false, error)) {
        return false;
    }
    const bool ok = kl_flag_given(arguments, "check") ? check_tag(&job, arguments, error)
                                                      : print_tag(&job, arguments, error);
    kl_keyed_job_close(&job);
    return ok;
}

const kl_command kl_mac_command = {
    .name = "mac",
    .usage = "ALG --key-file FILE|--key HEX [-i FILE] [--check HEX]",
    .summary = "make or check the tag of a file or a pipe",
    .details = "Prints the tag as hex. With --check, a wrong tag gives exit status 1.\n"
               "auth256 takes a key as long as the padded message, and a new pad for each.\n"
               "`keylathe list` shows the algorithms.\n",
    .example = "keylathe mac kalyna-128-256-cmac --key-file my.key -i firmware.bin",
    .min_operands = 1,
    .max_operands = SIZE_MAX,
    .flag_tables = {kl_key_flags, kl_one_time_flags, kl_keyed_input_flags, flags},
    .takes_secrets = true,
    .run = run,
};
