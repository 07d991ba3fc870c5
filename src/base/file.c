#include "base/file.h"

#include <errno.h>
#include <ftw.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/descriptor.h"

bool kl_path_exists(const char *path)
{
    return access(path, F_OK) == 0;
}

bool kl_is_folder(const char *path)
{
    struct stat status;
    return stat(path, &status) == 0 && S_ISDIR(status.st_mode);
}

bool kl_check_spares_source(const char *output, const char *source, kl_error *error)
{
    struct stat written;
    struct stat kept;
    if (stat(output, &written) == 0 && stat(source, &kept) == 0 && kl_same_file(&written, &kept)) {
        return KL_FAIL(error, KL_BAD_INPUT,
                       "the results would overwrite the source %s; choose another output folder",
                       source);
    }
    return true;
}

char *kl_path_join(const char *folder, const char *name)
{
    if (name[0] == '/' || folder[0] == '\0') {
        return kl_format("%s", name);
    }
    return kl_format("%s%s%s", folder, folder[strlen(folder) - 1] == '/' ? "" : "/", name);
}

char *kl_path_folder(const char *path)
{
    const char *slash = strrchr(path, '/');
    if (!slash) {
        return kl_format(".");
    }
    return kl_format("%.*s", slash == path ? 1 : (int)(slash - path), path);
}

char *kl_path_from(const char *folder, const char *path)
{
    char *start = kl_path_join(folder, "");
    size_t shared = 0;
    for (size_t i = 0; start[i] != '\0' && start[i] == path[i]; i++) {
        shared = start[i] == '/' ? i + 1 : shared;
    }
    kl_text way = {0};
    for (const char *c = start + shared; *c; c++) {
        kl_text_add(&way, *c == '/' ? "../" : "");
    }
    char *relative = kl_format("%s%s", kl_text_string(&way), path + shared);
    kl_text_free(&way);
    free(start);
    return relative;
}

bool kl_make_folders(const char *path, kl_error *error)
{
    if (kl_is_folder(path)) {
        return true;
    }
    if (kl_path_exists(path)) {
        return KL_FAIL(error, KL_BAD_INPUT, "%s is a file, but a folder is needed there", path);
    }
    char *parent = kl_path_folder(path);
    const bool has_parent = strcmp(parent, path) == 0 || kl_make_folders(parent, error);
    free(parent);
    if (has_parent && mkdir(path, 0777) != 0 && !(errno == EEXIST && kl_is_folder(path))) {
        return KL_FAIL(error, KL_SYSTEM_FAILED, "cannot make the folder %s: %s", path,
                       strerror(errno));
    }
    return has_parent;
}

const char *kl_temporary_parent(void)
{
    const char *parent = getenv("TMPDIR");
    return parent && *parent ? parent : "/tmp";
}

char *kl_make_scratch_folder(const char *parent, kl_error *error)
{
    parent = parent ? parent : kl_temporary_parent();
    if (!kl_make_folders(parent, error)) {
        return NULL;
    }
    char *pattern = kl_path_join(parent, "keylathe-XXXXXX");
    char *path = mkdtemp(pattern) ? realpath(pattern, NULL) : NULL;
    if (!path) {
        kl_error_set(error, KL_SYSTEM_FAILED, "cannot make a scratch folder in %s: %s", parent,
                     strerror(errno));
    }
    free(pattern);
    return path;
}

static int remove_entry(const char *path, const struct stat *status, int kind, struct FTW *walk)
{
    (void)status;
    (void)kind;
    (void)walk;
    remove(path);
    return 0;
}

void kl_remove_tree(const char *path)
{
    nftw(path, remove_entry, 16, FTW_DEPTH | FTW_PHYS);
}
