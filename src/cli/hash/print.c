/* `hash` without --check. Declared in job.h. */
#include "cli/hash/job.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "algorithms/hash/sum_line.h"
#include "algorithms/stream/destination.h"
#include "base/descriptor.h"

static bool check_spares_inputs(const kl_hash_job *job, const kl_destination *destination,
                                kl_error *error)
{
    struct stat output;
    if (!destination->target || stat(destination->target, &output) != 0) {
        return true;
    }
    for (size_t i = 0; i < job->paths.count; i++) {
        const char *path = job->paths.items[i];
        struct stat input;
        const int missing =
            strcmp(path, "-") == 0 ? fstat(STDIN_FILENO, &input) : stat(path, &input);
        if (!missing && kl_same_file(&input, &output)) {
            return KL_FAIL(error, KL_BAD_INPUT,
                           "-o would overwrite %s, which is one of the files to hash",
                           destination->name);
        }
    }
    return true;
}

static bool write_line(const kl_hash_job *job, const char *path, const uint8_t *digest, bool tagged,
                       kl_destination *destination, kl_error *error)
{
    kl_text line = {0};
    kl_text_add_sum_line(&line, tagged ? job->start.algorithm->name : NULL, digest,
                         job->digest_bytes, path);
    const bool ok = kl_destination_write(destination, line.bytes, line.length, error);
    kl_text_free(&line);
    return ok;
}

static bool write_lines(const kl_hash_job *job, bool tagged, kl_destination *destination,
                        kl_error *error)
{
    uint8_t *digest = kl_alloc(job->digest_bytes, 1);
    size_t unread = 0;
    bool ok = true;
    for (size_t i = 0; ok && i < job->paths.count; i++) {
        const char *path = job->paths.items[i];
        if (kl_hash_file(&job->start, path, digest, job->digest_bytes, error)) {
            ok = write_line(job, path, digest, tagged, destination, error);
        } else if (job->paths.count == 1) {
            ok = false;
        } else {
            kl_warn("%s", error->message);
            unread++;
        }
    }
    free(digest);
    if (ok && unread > 0) {
        return KL_FAIL(error, error->status, "%zu of %zu files could not be read%s", unread,
                       job->paths.count, destination->target ? ", so -o is not written" : "");
    }
    return ok;
}

bool kl_hash_print(const kl_hash_job *job, const kl_arguments *arguments, kl_error *error)
{
    kl_destination destination;
    if (!kl_destination_open(&destination, kl_flag_text(arguments, "output"), DEFFILEMODE, error)) {
        return false;
    }
    const bool ok = check_spares_inputs(job, &destination, error) &&
                    write_lines(job, kl_flag_given(arguments, "tag"), &destination, error) &&
                    kl_destination_commit(&destination, error);
    kl_destination_close(&destination);
    return ok;
}
