#include "base/temporary_folder.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <fnmatch.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/utsname.h>
#include <time.h>
#include <unistd.h>

#include "base/descriptor.h"
#include "base/file.h"

#define OWNER_FILE "keylathe-owner"

enum {
    KEPT_SECONDS = 7 * 24 * 60 * 60
};

static int open_owner_file(const char *folder, int flags)
{
    char *path = kl_path_join(folder, OWNER_FILE);
    const int owner = open(path, O_RDWR | O_CLOEXEC | O_NOFOLLOW | flags, 0600);
    free(path);
    return owner;
}

/* The owner file goes last, so that a later run can finish what a kill interrupts here. It is
 * closed before that, since NFS keeps an open file in its folder. */
static void remove_folder(const char *folder, int owner)
{
    DIR *listing = opendir(folder);
    for (const struct dirent *entry; listing && (entry = readdir(listing));) {
        const char *name = entry->d_name;
        if (strcmp(name, ".") != 0 && strcmp(name, "..") != 0 && strcmp(name, OWNER_FILE) != 0) {
            char *path = kl_path_join(folder, name);
            kl_remove_tree(path);
            free(path);
        }
    }
    if (listing) {
        closedir(listing);
    }
    close(owner);
    kl_remove_tree(folder);
}

static bool is_old(const struct stat *status)
{
    return time(NULL) - status->st_mtime > KEPT_SECONDS;
}

/* A shared file system may not show another machine's locks, so its folders get the long wait. */
static bool is_abandoned(int owner)
{
    struct utsname machine;
    char named[sizeof machine.nodename] = {0};
    struct stat status;
    if (uname(&machine) != 0 || read(owner, named, sizeof named - 1) < 0 ||
        fstat(owner, &status) != 0) {
        return false;
    }
    const bool was_in_use_here = *named && strcmp(named, machine.nodename) == 0;
    return (was_in_use_here || is_old(&status)) && flock(owner, LOCK_EX | LOCK_NB) == 0;
}

static void remove_if_abandoned(const char *folder)
{
    struct stat status;
    if (lstat(folder, &status) != 0 || !S_ISDIR(status.st_mode) || status.st_uid != getuid()) {
        return;
    }
    const int owner = open_owner_file(folder, 0);
    if (owner >= 0 && is_abandoned(owner)) {
        remove_folder(folder, owner);
    } else if (owner >= 0) {
        close(owner);
    } else if (is_old(&status) && (status.st_mode & ACCESSPERMS) == S_IRWXU) {
        rmdir(folder); /* empty, if the kill came before it had an owner */
    }
}

static void sweep(const char *parent)
{
    DIR *listing = opendir(parent);
    for (const struct dirent *entry; listing && (entry = readdir(listing));) {
        if (fnmatch("keylathe-??????", entry->d_name, 0) == 0) {
            char *path = kl_path_join(parent, entry->d_name);
            remove_if_abandoned(path);
            free(path);
        }
    }
    if (listing) {
        closedir(listing);
    }
}

/* The machine is named only once the lock is held, so no sweep takes a live folder. */
static bool claim(kl_temporary_folder *folder)
{
    folder->owner = open_owner_file(folder->path, O_CREAT | O_EXCL);
    struct utsname machine;
    return folder->owner >= 0 &&
           (flock(folder->owner, LOCK_EX) != 0 || uname(&machine) != 0 ||
            kl_write_fully(folder->owner, machine.nodename, strlen(machine.nodename)));
}

bool kl_temporary_folder_open(kl_temporary_folder *folder, const char *parent, kl_error *error)
{
    static atomic_flag swept = ATOMIC_FLAG_INIT;
    const char *place = parent ? parent : kl_temporary_parent();
    /* First, since it may be the dead runs' files that fill the disk. */
    if (parent || !atomic_flag_test_and_set(&swept)) {
        sweep(place);
    }
    *folder = (kl_temporary_folder){.path = kl_make_scratch_folder(place, error), .owner = -1};
    if (folder->path && !claim(folder)) {
        kl_error_set(error, KL_SYSTEM_FAILED, "cannot write in %s: %s", place, strerror(errno));
        kl_temporary_folder_remove(folder);
    }
    return folder->path != NULL;
}

static void forget(kl_temporary_folder *folder)
{
    free(folder->path);
    *folder = (kl_temporary_folder){.owner = -1};
}

void kl_temporary_folder_remove(kl_temporary_folder *folder)
{
    if (folder->path) {
        remove_folder(folder->path, folder->owner);
    }
    forget(folder);
}

void kl_temporary_folder_keep(kl_temporary_folder *folder)
{
    if (folder->path) {
        if (ftruncate(folder->owner, 0) != 0) {
            kl_warn("the next run will remove %s: %s", folder->path, strerror(errno));
        }
        close(folder->owner);
    }
    forget(folder);
}
