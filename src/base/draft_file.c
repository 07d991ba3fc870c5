#include "base/draft_file.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <fnmatch.h>
#include <inttypes.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/random.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

#include "base/memory.h"

enum {
    /* For file systems that do not show another machine's locks. */
    ABANDONED_SECONDS = 60 * 60
};

/* One byte far beyond the end, since SMB bars other descriptors from the bytes that are locked. */
static bool lock(int descriptor)
{
    return fcntl(descriptor, F_OFD_SETLK,
                 &(struct flock){.l_type = F_WRLCK, .l_start = INT64_MAX - 1, .l_len = 1}) == 0;
}

/* At random, since a process number does not tell two machines apart. */
static bool choose_hidden_path(kl_draft_file *file)
{
    uint64_t number = 0;
    if (getentropy(&number, sizeof number) != 0) {
        return false;
    }
    file->hidden_path = kl_format("%s/.keylathe-%016" PRIx64 ".partial", file->folder, number);
    return true;
}

static void forget_hidden_path(kl_draft_file *file)
{
    free(file->hidden_path);
    file->hidden_path = NULL;
}

bool kl_draft_file_open(kl_draft_file *file, const char *folder, mode_t mode)
{
    *file = (kl_draft_file){.descriptor = -1, .folder = kl_format("%s", folder)};
    /* Without /proc, a file that has no name can never be given one. */
    if (access("/proc/self/fd", X_OK) == 0) {
        file->descriptor = open(folder, O_TMPFILE | O_RDWR | O_CLOEXEC, mode);
    }
    if (file->descriptor < 0 && choose_hidden_path(file)) {
        file->descriptor = open(file->hidden_path, O_CREAT | O_EXCL | O_RDWR | O_CLOEXEC, mode);
    }
    if (file->descriptor < 0) {
        const int cause = errno;
        forget_hidden_path(file);
        free(file->folder);
        errno = cause;
        return false;
    }
    if (file->hidden_path) {
        lock(file->descriptor);
    }
    return true;
}

void kl_draft_file_drop_name(kl_draft_file *file)
{
    if (file->hidden_path) {
        unlink(file->hidden_path);
        forget_hidden_path(file);
    }
}

static bool link_as(const kl_draft_file *file, const char *path)
{
    char handle[32];
    snprintf(handle, sizeof handle, "/proc/self/fd/%d", file->descriptor);
    return linkat(AT_FDCWD, handle, AT_FDCWD, path, AT_SYMLINK_FOLLOW) == 0;
}

bool kl_draft_file_take_name(kl_draft_file *file)
{
    if (file->hidden_path) {
        return true;
    }
    lock(file->descriptor);
    if (choose_hidden_path(file) && link_as(file, file->hidden_path)) {
        return true;
    }
    forget_hidden_path(file);
    return false;
}

/* File systems such as FAT have no links, and others such as NFS no exclusive rename. */
static bool rename_without_replacing(const char *from, const char *to)
{
    if (renameat2(AT_FDCWD, from, AT_FDCWD, to, RENAME_NOREPLACE) == 0) {
        return true;
    }
    if (errno == EEXIST || link(from, to) != 0) {
        return false;
    }
    unlink(from);
    return true;
}

static bool move_into_place(kl_draft_file *file, const char *path)
{
    if (!file->hidden_path) {
        if (link_as(file, path)) {
            return true;
        }
        /* Only rename() can replace a file, and it needs a name to start from. */
        if (errno != EEXIST || file->never_replace || !kl_draft_file_take_name(file)) {
            return false;
        }
    }
    if (file->never_replace ? !rename_without_replacing(file->hidden_path, path)
                            : rename(file->hidden_path, path) != 0) {
        return false;
    }
    forget_hidden_path(file);
    return true;
}

/* Signals wait, so that none catches the file under the name that it has for an instant. */
bool kl_draft_file_publish(kl_draft_file *file, const char *path)
{
    sigset_t all;
    sigset_t earlier;
    sigfillset(&all);
    pthread_sigmask(SIG_SETMASK, &all, &earlier);
    const bool ok = move_into_place(file, path);
    pthread_sigmask(SIG_SETMASK, &earlier, NULL);
    return ok;
}

/* As far as it can: the file is in place already, and not every folder can be opened. */
static void flush_folder(const char *folder)
{
    const int descriptor = open(folder, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    if (descriptor >= 0) {
        fsync(descriptor);
        close(descriptor);
    }
}

bool kl_draft_file_publish_durably(kl_draft_file *file, const char *path)
{
    /* EINVAL is a file system that cannot flush. Any other cause is a write that failed late. */
    if ((fsync(file->descriptor) != 0 && errno != EINVAL) || !kl_draft_file_publish(file, path)) {
        return false;
    }
    flush_folder(file->folder);
    return true;
}

void kl_draft_file_close(kl_draft_file *file)
{
    close(file->descriptor);
    kl_draft_file_drop_name(file);
    free(file->folder);
    *file = (kl_draft_file){.descriptor = -1};
}

static void remove_if_abandoned(int folder, const char *name)
{
    struct stat status;
    if (fstatat(folder, name, &status, AT_SYMLINK_NOFOLLOW) != 0 || !S_ISREG(status.st_mode) ||
        time(NULL) - status.st_mtime < ABANDONED_SECONDS) {
        return;
    }
    const int descriptor = openat(folder, name, O_RDWR | O_CLOEXEC | O_NOFOLLOW);
    if (descriptor >= 0) {
        if (lock(descriptor)) {
            unlinkat(folder, name, 0);
        }
        close(descriptor);
    }
}

void kl_remove_abandoned_drafts(const char *folder)
{
    DIR *listing = opendir(folder);
    if (!listing) {
        return;
    }
    for (const struct dirent *entry; (entry = readdir(listing));) {
        if (fnmatch(".keylathe-*.partial", entry->d_name, 0) == 0) {
            remove_if_abandoned(dirfd(listing), entry->d_name);
        }
    }
    closedir(listing);
}
