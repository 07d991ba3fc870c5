/* What `keylathe kem` writes. Declared in files.h. */
#include "cli/kem/files.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "algorithms/stream/destination.h"
#include "base/descriptor.h"
#include "base/file.h"

enum {
    MOST_OUTPUTS = 2,
    PRIVATE_MODE = S_IRUSR | S_IWUSR
};

/* False for a file that does not exist yet. */
static bool find_present(const kl_destination *destination, struct stat *status)
{
    return (destination->target ? stat(destination->target, status)
                                : fstat(destination->descriptor, status)) == 0;
}

static bool check_spares(const kl_destination *destination, const char *path, const char *flag,
                         kl_error *error)
{
    struct stat output;
    struct stat input;
    const bool is_standard = !path || strcmp(path, "-") == 0;
    if (find_present(destination, &output) && S_ISREG(output.st_mode) &&
        (is_standard ? fstat(STDIN_FILENO, &input) : stat(path, &input)) == 0 &&
        kl_same_file(&input, &output)) {
        return KL_FAIL(error, KL_BAD_INPUT, "%s is also the file of --%s, which would be lost",
                       destination->name, flag);
    }
    return true;
}

static bool same_new_file(const char *path, const char *other)
{
    char *folder = kl_path_folder(path);
    char *other_folder = kl_path_folder(other);
    struct stat status;
    struct stat other_status;
    const bool same = strcmp(basename(path), basename(other)) == 0 && stat(folder, &status) == 0 &&
                      stat(other_folder, &other_status) == 0 &&
                      kl_same_file(&status, &other_status);
    free(folder);
    free(other_folder);
    return same;
}

static bool same_place(const kl_destination *one, const kl_destination *other)
{
    struct stat status;
    struct stat other_status;
    if (find_present(one, &status) && find_present(other, &other_status)) {
        return kl_same_file(&status, &other_status);
    }
    return one->target && other->target && same_new_file(one->target, other->target);
}

static bool refuse_existing(const char *path, kl_error *error)
{
    return KL_FAIL(error, KL_BAD_INPUT,
                   "%s exists; choose another name, or replace it with --force", path);
}

static bool check_not_taken(kl_destination *destination, const kl_arguments *arguments,
                            kl_error *error)
{
    if (!destination->target || kl_flag_given(arguments, "force")) {
        return true;
    }
    /* For a file that appears between this check and the commit. */
    destination->draft.never_replace = true;
    return !kl_path_exists(destination->target) || refuse_existing(destination->name, error);
}

/* A file that is replaced would pass on its permissions. */
static void keep_private(const kl_destination *destination)
{
    struct stat status;
    if (destination->target) {
        fchmod(destination->descriptor, PRIVATE_MODE);
    }
    if (fstat(destination->descriptor, &status) == 0 && S_ISREG(status.st_mode) &&
        (status.st_mode & (S_IRGRP | S_IROTH))) {
        kl_warn("other users can read the secret in the file that is %s", destination->name);
    }
}

bool kl_kem_check_output_early(const kl_arguments *arguments, const char *flag, kl_error *error)
{
    const char *path = kl_flag_text(arguments, flag);
    if (!path) {
        return strcmp(flag, "output") == 0 ||
               KL_FAIL(error, KL_BAD_INPUT, "give --%s FILE, where - is standard output", flag);
    }
    struct stat status;
    const bool taken =
        strcmp(path, "-") != 0 && lstat(path, &status) == 0 && S_ISREG(status.st_mode);
    return !taken || kl_flag_given(arguments, "force") || refuse_existing(path, error);
}

static bool open_output(kl_destination *destination, const kl_arguments *arguments,
                        const kl_kem_output *output, kl_error *error)
{
    return kl_kem_check_output_early(arguments, output->flag, error) &&
           kl_destination_open(destination, kl_flag_text(arguments, output->flag),
                               output->secret ? PRIVATE_MODE : DEFFILEMODE, error);
}

static bool check_all(kl_destination *destinations, const kl_arguments *arguments,
                      const char *key_flag, const kl_kem_output *outputs, size_t count,
                      kl_error *error)
{
    if (count == MOST_OUTPUTS && same_place(&destinations[0], &destinations[1])) {
        return KL_FAIL(error, KL_BAD_INPUT, "--%s and --%s would both go to %s", outputs[0].flag,
                       outputs[1].flag, destinations[0].name);
    }
    bool ok = true;
    for (kl_destination *one = destinations; ok && one < destinations + count; one++) {
        ok = (!key_flag || check_spares(one, kl_flag_text(arguments, key_flag), key_flag, error)) &&
             check_spares(one, kl_flag_text(arguments, "input"), "input", error) &&
             check_not_taken(one, arguments, error);
    }
    return ok;
}

bool kl_kem_write(const kl_arguments *arguments, const char *key_flag, const kl_kem_output *outputs,
                  size_t count, kl_error *error)
{
    kl_destination destinations[MOST_OUTPUTS];
    size_t opened = 0;
    while (opened < count &&
           open_output(&destinations[opened], arguments, &outputs[opened], error)) {
        opened++;
    }
    bool ok =
        opened == count && check_all(destinations, arguments, key_flag, outputs, count, error);
    for (size_t i = 0; ok && i < count; i++) {
        if (outputs[i].secret) {
            keep_private(&destinations[i]);
        }
        ok = kl_destination_write(&destinations[i], outputs[i].bytes, outputs[i].count, error);
    }
    for (size_t i = 0; i < opened; i++) {
        ok = ok && kl_destination_commit(&destinations[i], error);
        kl_destination_close(&destinations[i]);
    }
    return ok;
}
