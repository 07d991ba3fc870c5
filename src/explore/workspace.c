#include "explore/workspace.h"

#include <dirent.h>
#include <fcntl.h>
#include <fnmatch.h>
#include <stdlib.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/file.h"

/* A folder gets this ending only once it is locked, so an unlocked one has lost its owner. */
#define LOCKED_ENDING ".sweep"

/* The descriptor that holds the lock, or -1 if the folder is in use or is not ours. */
static int lock_folder(const char *path)
{
    const int folder = open(path, O_RDONLY | O_DIRECTORY | O_NOFOLLOW | O_CLOEXEC);
    if (folder < 0) {
        return -1;
    }
    struct stat status;
    if (fstat(folder, &status) == 0 && status.st_uid == geteuid() &&
        flock(folder, LOCK_EX | LOCK_NB) == 0) {
        return folder;
    }
    close(folder);
    return -1;
}

static void remove_abandoned(const char *parent)
{
    DIR *folder = opendir(parent);
    if (!folder) {
        return;
    }
    for (const struct dirent *entry = readdir(folder); entry; entry = readdir(folder)) {
        if (fnmatch("keylathe-??????" LOCKED_ENDING, entry->d_name, 0) != 0) {
            continue;
        }
        char *path = kl_path_join(parent, entry->d_name);
        const int lock = lock_folder(path);
        if (lock >= 0) {
            kl_remove_tree(path);
            close(lock);
        }
        free(path);
    }
    closedir(folder);
}

bool kl_workspace_open(kl_workspace *workspace, kl_error *error)
{
    char *path = kl_make_scratch_folder(NULL, error);
    if (!path) {
        return false;
    }
    char *parent = kl_path_folder(path);
    remove_abandoned(parent);
    free(parent);

    char *locked_path = kl_format("%s" LOCKED_ENDING, path);
    const int lock = lock_folder(path);
    const bool renamed = lock >= 0 && rename(path, locked_path) == 0;
    *workspace = (kl_workspace){renamed ? locked_path : path, lock};
    free(renamed ? path : locked_path);
    return true;
}

void kl_workspace_close(kl_workspace *workspace)
{
    kl_remove_tree(workspace->path);
    if (workspace->lock >= 0) {
        close(workspace->lock);
    }
    free(workspace->path);
    *workspace = (kl_workspace){.lock = -1};
}
