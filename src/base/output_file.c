/* Files that appear whole or not at all, written through stdio. Declared in file.h. */
#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "base/file.h"

static bool refuse(const char *path, kl_error *error)
{
    return KL_FAIL(error, KL_SYSTEM_FAILED, "cannot write %s: %s", path, strerror(errno));
}

static void release(kl_output_file *file)
{
    kl_draft_file_close(&file->draft);
    free(file->path);
    *file = (kl_output_file){0};
}

/* The stream has a descriptor of its own, since NFS reports a failed write when one is closed. */
static bool open_stream(kl_output_file *file, const char *path, kl_error *error)
{
    const int descriptor = fcntl(file->draft.descriptor, F_DUPFD_CLOEXEC, 0);
    file->stream = descriptor >= 0 ? fdopen(descriptor, "wb") : NULL;
    if (!file->stream) {
        refuse(path, error);
        close(descriptor);
        release(file);
        return false;
    }
    file->path = kl_format("%s", path);
    return true;
}

bool kl_output_open(kl_output_file *file, const char *path, kl_error *error)
{
    *file = (kl_output_file){0};
    char *folder = kl_path_folder(path);
    const bool ok = kl_make_folders(folder, error) &&
                    (kl_draft_file_open(&file->draft, folder, 0666) || refuse(path, error)) &&
                    open_stream(file, path, error);
    free(folder);
    return ok;
}

bool kl_output_commit(kl_output_file *file, kl_error *error)
{
    const bool written = !ferror(file->stream);
    const bool closed = fclose(file->stream) == 0;
    const bool ok = (written && closed && kl_draft_file_publish(&file->draft, file->path)) ||
                    refuse(file->path, error);
    release(file);
    return ok;
}

void kl_output_abandon(kl_output_file *file)
{
    fclose(file->stream);
    release(file);
}

bool kl_write_file(const char *path, const void *bytes, size_t length, kl_error *error)
{
    kl_output_file file;
    if (!kl_output_open(&file, path, error)) {
        return false;
    }
    fwrite(bytes, 1, length, file.stream);
    return kl_output_commit(&file, error);
}

bool kl_write_text(const char *path, const kl_text *text, kl_error *error)
{
    return kl_write_file(path, kl_text_string(text), text->length, error);
}
