#include "cluster/folder.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "base/file.h"

/* A record lock, since NFS carries it to other machines and no child inherits it. */
static bool take_lock(int descriptor, const char *folder, kl_error *error)
{
    struct flock whole_file = {.l_type = F_WRLCK, .l_whence = SEEK_SET};
    if (fcntl(descriptor, F_SETLK, &whole_file) == 0) {
        return true;
    }
    if (errno == EAGAIN || errno == EACCES) {
        return KL_FAIL(error, KL_BAD_INPUT,
                       "another keylathe is running its jobs in %s; wait for it, stop it, or "
                       "choose another folder with -o",
                       folder);
    }
    kl_warn("cannot lock %s (%s), so start no other call there", folder, strerror(errno));
    return true;
}

bool kl_job_folder_open(kl_job_folder *folder, const char *path, kl_error *error)
{
    *folder = (kl_job_folder){.lock = -1};
    if (!kl_make_folders(path, error)) {
        return false;
    }
    folder->path = realpath(path, NULL);
    char *lock_path = kl_path_join(path, "lock");
    folder->lock = folder->path ? open(lock_path, O_RDWR | O_CREAT | O_CLOEXEC, 0666) : -1;
    const bool ok = folder->lock >= 0 ? take_lock(folder->lock, path, error)
                                      : KL_FAIL(error, KL_SYSTEM_FAILED, "cannot write in %s: %s",
                                                path, strerror(errno));
    free(lock_path);
    return ok;
}

void kl_job_folder_close(kl_job_folder *folder)
{
    if (folder->lock >= 0) {
        close(folder->lock);
    }
    free(folder->path);
    *folder = (kl_job_folder){.lock = -1};
}
