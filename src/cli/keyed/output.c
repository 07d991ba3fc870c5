/* Keeps the output of encrypt, decrypt and mac off their own inputs. Declared in job.h. */
#include "cli/keyed/job.h"

#include "base/descriptor.h"

static bool check_spares_flag(const kl_arguments *arguments, const char *name,
                              const struct stat *output, kl_error *error)
{
    const char *path = kl_flag_text(arguments, name);
    struct stat kept;
    if (path && stat(path, &kept) == 0 && kl_same_file(&kept, output)) {
        return KL_FAIL(error, KL_BAD_INPUT, "the output would overwrite --%s %s", name, path);
    }
    return true;
}

static bool check_spares_inputs(const kl_destination *destination, const kl_keyed_job *job,
                                const kl_arguments *arguments, kl_error *error)
{
    struct stat output;
    struct stat input;
    const int missing = destination->target ? stat(destination->target, &output)
                                            : fstat(destination->descriptor, &output);
    if (missing || !S_ISREG(output.st_mode)) {
        return true;
    }
    if (fstat(job->source.descriptor, &input) == 0 && kl_same_file(&input, &output)) {
        if (job->operation.algorithm->mode->purpose == KL_MAC) {
            return KL_FAIL(error, KL_BAD_INPUT, "the tag would overwrite its own input");
        }
        if (!destination->target) {
            return KL_FAIL(error, KL_BAD_INPUT,
                           "%s is the input file; to replace a file safely, name it with -i and -o",
                           destination->name);
        }
    }
    return check_spares_flag(arguments, "key-file", &output, error) &&
           check_spares_flag(arguments, "pad-file", &output, error) &&
           check_spares_flag(arguments, "sboxes", &output, error);
}

bool kl_keyed_output_open(kl_destination *destination, const kl_keyed_job *job,
                          const kl_arguments *arguments, kl_error *error)
{
    /* What was worth encrypting starts out private. */
    const mode_t mode = job->operation.decrypt ? S_IRUSR | S_IWUSR : DEFFILEMODE;
    if (!kl_destination_open(destination, kl_flag_text(arguments, "output"), mode, error)) {
        return false;
    }
    if (!check_spares_inputs(destination, job, arguments, error)) {
        kl_destination_close(destination);
        return false;
    }
    return true;
}
