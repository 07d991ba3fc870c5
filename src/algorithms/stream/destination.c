#include "algorithms/stream/destination.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <linux/limits.h>
#include <linux/magic.h>
#include <stdlib.h>
#include <string.h>
#include <sys/vfs.h>
#include <sys/xattr.h>
#include <unistd.h>

#include "algorithms/stream/signal_cleanup.h"
#include "base/descriptor.h"
#include "base/file.h"

enum {
    MAX_LINKS = 40,
    FLUSH_BYTES = 1 << 24,
};

static const char access_list_name[] = "system.posix_acl_access";

static bool refuse(const kl_destination *destination, kl_error *error)
{
    const bool is_bad_path = errno == ENOENT || errno == ENOTDIR || errno == EISDIR ||
                             errno == ELOOP || errno == ENAMETOOLONG;
    return KL_FAIL(error, is_bad_path ? KL_BAD_INPUT : KL_SYSTEM_FAILED, "cannot write %s: %s",
                   destination->name, strerror(errno));
}

static bool is_in_proc(const char *path)
{
    char *folder = kl_path_folder(path);
    struct statfs system;
    const bool found = statfs(folder, &system) == 0 && system.f_type == PROC_SUPER_MAGIC;
    free(folder);
    return found;
}

/* Unlike realpath(), this follows a link to a file that does not exist yet. It stops in /proc,
 * where a link such as /dev/stdout stands for an open descriptor and not for a name. */
static char *follow_links(const char *path)
{
    char *current = kl_format("%s", path);
    for (uint32_t i = 0; i < MAX_LINKS && !is_in_proc(current); i++) {
        char content[PATH_MAX] = {0};
        if (readlink(current, content, sizeof content - 1) < 0) {
            break;
        }
        char *folder = kl_path_folder(current);
        free(current);
        current = kl_path_join(folder, content);
        free(folder);
    }
    return current;
}

/* A descriptor of our own is shared, which keeps its position and its append mode. */
static int open_in_place(const char *target, const struct stat *status)
{
    const char *slash = strrchr(target, '/');
    if (slash && is_in_proc(target)) {
        const int number = (int)strtol(slash + 1, NULL, 10);
        struct stat own;
        if (fstat(number, &own) == 0 && kl_same_file(&own, status)) {
            return fcntl(number, F_DUPFD_CLOEXEC, 0);
        }
    }
    return open(target, O_WRONLY | O_CLOEXEC | O_NOCTTY);
}

/* Leaves the draft with the old file's access list, or with none: never with its folder's. */
static bool copy_access_list(const char *old_path, int descriptor)
{
    char *list = kl_alloc(XATTR_SIZE_MAX, 1);
    const ssize_t size = getxattr(old_path, access_list_name, list, XATTR_SIZE_MAX);
    fremovexattr(descriptor, access_list_name);
    const bool ok =
        size <= 0 || fsetxattr(descriptor, access_list_name, list, (size_t)size, 0) == 0;
    free(list);
    return ok;
}

static void inherit_permissions(const kl_destination *destination, const struct stat *old)
{
    const int descriptor = destination->descriptor;
    const bool same_group = fchown(descriptor, old->st_uid, old->st_gid) == 0 ||
                            fchown(descriptor, (uid_t)-1, old->st_gid) == 0;
    mode_t mode = old->st_mode & ACCESSPERMS;
    /* The group's rights must not pass to other people. */
    if (!same_group || !copy_access_list(destination->target, descriptor)) {
        mode &= ~(mode_t)S_IRWXG;
    }
    fchmod(descriptor, mode);
}

/* `old` is NULL for a new file. */
static bool open_draft(kl_destination *destination, const struct stat *old, mode_t mode,
                       kl_error *error)
{
    /* Renaming would get round a file's write protection. */
    if (old && faccessat(AT_FDCWD, destination->target, W_OK, AT_EACCESS) != 0) {
        return refuse(destination, error);
    }
    char *folder = kl_path_folder(destination->target);
    kl_remove_abandoned_drafts(folder);
    const bool ok = kl_draft_file_open(&destination->draft, folder, old ? S_IRUSR | S_IWUSR : mode);
    if (!ok) {
        refuse(destination, error);
        kl_error_set(error, error->status, "%s (making a new file in the folder %s)",
                     error->message, folder);
    }
    free(folder);
    destination->descriptor = destination->draft.descriptor;
    if (ok && destination->draft.hidden_path) {
        destination->is_removed_on_signals = kl_remove_on_signals(destination->draft.hidden_path);
    }
    if (ok && old) {
        inherit_permissions(destination, old);
    }
    return ok;
}

bool kl_destination_open(kl_destination *destination, const char *path, mode_t mode,
                         kl_error *error)
{
    if (!path || strcmp(path, "-") == 0) {
        *destination = (kl_destination){
            .name = "standard output",
            .descriptor = fcntl(STDOUT_FILENO, F_DUPFD_CLOEXEC, 0),
        };
        return destination->descriptor >= 0 || refuse(destination, error);
    }
    *destination = (kl_destination){.name = path};
    struct stat old;
    const bool exists = stat(path, &old) == 0;
    if (!exists && errno != ENOENT) {
        return refuse(destination, error);
    }
    char *target = follow_links(path);
    if (exists && (!S_ISREG(old.st_mode) || is_in_proc(target))) {
        destination->descriptor = open_in_place(target, &old);
        const bool ok = destination->descriptor >= 0 || refuse(destination, error);
        free(target);
        return ok;
    }
    destination->target = target;
    if (!open_draft(destination, exists ? &old : NULL, mode, error)) {
        free(target);
        return false;
    }
    return true;
}

bool kl_destination_write(kl_destination *destination, const void *bytes, size_t count,
                          kl_error *error)
{
    if (!kl_write_fully(destination->descriptor, bytes, count)) {
        return refuse(destination, error);
    }
    /* Start the disk early, so that the commit has little left to wait for. */
    destination->unflushed_bytes += count;
    if (destination->target && destination->unflushed_bytes >= FLUSH_BYTES) {
        sync_file_range(destination->descriptor, 0, 0, SYNC_FILE_RANGE_WRITE);
        destination->unflushed_bytes = 0;
    }
    return true;
}

bool kl_destination_is_unseen(const kl_destination *destination)
{
    return destination->target && !destination->draft.hidden_path;
}

/* Some file systems, such as NFS, report a failed write only now. */
static bool close_in_place(kl_destination *destination, kl_error *error)
{
    const int descriptor = destination->descriptor;
    destination->descriptor = -1;
    return close(descriptor) == 0 || refuse(destination, error);
}

bool kl_destination_commit(kl_destination *destination, kl_error *error)
{
    if (!destination->target) {
        return close_in_place(destination, error);
    }
    struct stat old;
    const bool has_other_names = stat(destination->target, &old) == 0 && old.st_nlink > 1;
    if (!kl_draft_file_publish_durably(&destination->draft, destination->target)) {
        return refuse(destination, error);
    }
    if (has_other_names) {
        kl_warn("%s had other hard links, which still hold its old content", destination->name);
    }
    return true;
}

void kl_destination_close(kl_destination *destination)
{
    if (destination->target) {
        kl_draft_file_close(&destination->draft);
    } else if (destination->descriptor >= 0) {
        close(destination->descriptor);
    }
    if (destination->is_removed_on_signals) {
        kl_cancel_removal_on_signals();
    }
    free(destination->target);
    *destination = (kl_destination){.descriptor = -1};
}
