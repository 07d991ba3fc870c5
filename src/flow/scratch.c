#include "flow/scratch.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/file.h"

#define OWNER_FILE "keylathe-owner"

static void remove_if_abandoned(const char *folder)
{
    struct stat status;
    if (lstat(folder, &status) != 0 || !S_ISDIR(status.st_mode) || status.st_uid != getuid()) {
        return;
    }
    char *path = kl_path_join(folder, OWNER_FILE);
    const int owner = open(path, O_RDWR | O_CLOEXEC);
    free(path);
    if (owner >= 0) {
        if (flock(owner, LOCK_EX | LOCK_NB) == 0) {
            kl_remove_tree(folder);
        }
        close(owner);
    }
}

static void sweep_beside(const char *folder)
{
    char *parent = kl_path_folder(folder);
    DIR *listing = opendir(parent);
    for (const struct dirent *entry; listing && (entry = readdir(listing));) {
        if (strncmp(entry->d_name, "keylathe-", strlen("keylathe-")) == 0) {
            char *path = kl_path_join(parent, entry->d_name);
            remove_if_abandoned(path);
            free(path);
        }
    }
    if (listing) {
        closedir(listing);
    }
    free(parent);
}

bool kl_scratch_open(kl_scratch *scratch, kl_error *error)
{
    static atomic_flag swept = ATOMIC_FLAG_INIT;
    *scratch = (kl_scratch){.folder = kl_make_scratch_folder(NULL, error), .owner = -1};
    if (!scratch->folder) {
        return false;
    }
    if (!atomic_flag_test_and_set(&swept)) {
        sweep_beside(scratch->folder);
    }
    /* The file gets its name only once it is locked, so no sweep takes a live folder. */
    const char *unlocked = kl_scratch_path(scratch, "unlocked");
    scratch->owner = open(unlocked, O_RDWR | O_CREAT | O_CLOEXEC, 0600);
    if (scratch->owner >= 0 && flock(scratch->owner, LOCK_EX) == 0) {
        rename(unlocked, kl_scratch_path(scratch, OWNER_FILE));
    }
    return true;
}

void kl_scratch_close(kl_scratch *scratch)
{
    if (scratch->folder) {
        kl_remove_tree(scratch->keep ? kl_scratch_path(scratch, OWNER_FILE) : scratch->folder);
        if (scratch->owner >= 0) {
            close(scratch->owner);
        }
    }
    free(scratch->folder);
    kl_arena_free(&scratch->arena);
    *scratch = (kl_scratch){0};
}

const char *kl_scratch_path(kl_scratch *scratch, const char *name)
{
    return kl_arena_format(&scratch->arena, "%s/%s", scratch->folder, name);
}

bool kl_scratch_write(kl_scratch *scratch, const char *name, const char *content, kl_error *error)
{
    return kl_write_file(kl_scratch_path(scratch, name), content, strlen(content), error);
}

bool kl_scratch_read(kl_scratch *scratch, const char *name, kl_text *content, kl_error *error)
{
    if (kl_read_file(kl_scratch_path(scratch, name), content, error)) {
        return true;
    }
    scratch->keep = true;
    return KL_FAIL(error, KL_SYSTEM_FAILED, "a tool did not write %s; its log is in %s", name,
                   scratch->folder);
}

bool kl_scratch_link(kl_scratch *scratch, const char *name, const char *target, kl_error *error)
{
    if (symlink(target, kl_scratch_path(scratch, name)) != 0) {
        return KL_FAIL(error, KL_SYSTEM_FAILED, "cannot make a link in %s: %s", scratch->folder,
                       strerror(errno));
    }
    return true;
}
