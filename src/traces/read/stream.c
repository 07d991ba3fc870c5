#include "traces/read/stream.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>
#include <zip.h>

#include "base/descriptor.h"
#include "base/file.h"

enum {
    PIECE_SIZE = 1 << 16,
    /* No deflate stream, which is what NumPy writes, unpacks to more times its size. */
    MAX_RATIO = 1032
};

struct kl_byte_stream {
    char *name;
    uint64_t size;
    int descriptor; /* -1 for a member that has not been unpacked */
    zip_t *archive;
    zip_uint64_t member_index;
    zip_file_t *member;
    uint64_t position; /* in the member */
};

kl_byte_stream *kl_stream_open_file(const char *path, kl_error *error)
{
    /* Without O_NONBLOCK, a named pipe would hang here rather than be refused. */
    const int descriptor = open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK);
    struct stat status;
    if (descriptor < 0) {
        kl_error_set(error, KL_BAD_INPUT, "cannot read %s: %s", path, strerror(errno));
        return NULL;
    }
    if (fstat(descriptor, &status) != 0 || !S_ISREG(status.st_mode)) {
        kl_error_set(error, KL_BAD_INPUT,
                     "%s is not a regular file; it is read more than once, so save it first", path);
        close(descriptor);
        return NULL;
    }
    kl_byte_stream *stream = kl_alloc(1, sizeof *stream);
    stream->name = kl_format("%s", path);
    stream->size = (uint64_t)status.st_size;
    stream->descriptor = descriptor;
    return stream;
}

static zip_t *open_archive(const char *path, kl_error *error)
{
    int code = 0;
    zip_t *archive = zip_open(path, ZIP_RDONLY, &code);
    if (!archive) {
        zip_error_t cause;
        zip_error_init_with_code(&cause, code);
        kl_error_set(error, KL_BAD_INPUT, "%s is truncated or damaged: %s", path,
                     zip_error_strerror(&cause));
        zip_error_fini(&cause);
    }
    return archive;
}

static bool is_plausible(const zip_stat_t *member, const char *path)
{
    struct stat status;
    if (stat(path, &status) != 0 || member->comp_size > (uint64_t)status.st_size) {
        return false;
    }
    return member->comp_method != ZIP_CM_STORE || member->size <= member->comp_size;
}

static bool find_member(zip_t *archive, const char *path, const char *name, zip_stat_t *member,
                        kl_error *error)
{
    if (zip_stat(archive, name, 0, member) != 0 || !is_plausible(member, path)) {
        return KL_FAIL(error, KL_BAD_INPUT,
                       "%s is truncated or damaged: it does not hold all of %s", path, name);
    }
    return member->size / MAX_RATIO <= member->comp_size ||
           KL_FAIL(error, KL_BAD_INPUT,
                   "%s in %s claims to unpack to over %d times its size, which is the limit", name,
                   path, MAX_RATIO);
}

kl_byte_stream *kl_stream_open_member(const char *path, const char *member, kl_error *error)
{
    zip_t *archive = open_archive(path, error);
    if (!archive) {
        return NULL;
    }
    zip_stat_t status;
    if (!find_member(archive, path, member, &status, error)) {
        zip_discard(archive);
        return NULL;
    }
    kl_byte_stream *stream = kl_alloc(1, sizeof *stream);
    *stream = (kl_byte_stream){
        .name = kl_format("%s in %s", member, path),
        .size = status.size,
        .descriptor = -1,
        .archive = archive,
        .member_index = status.index,
    };
    return stream;
}

void kl_stream_close(kl_byte_stream *stream)
{
    if (!stream) {
        return;
    }
    if (stream->member) {
        zip_fclose(stream->member);
    }
    if (stream->archive) {
        zip_discard(stream->archive);
    }
    if (stream->descriptor >= 0) {
        close(stream->descriptor);
    }
    free(stream->name);
    free(stream);
}

uint64_t kl_stream_size(const kl_byte_stream *stream)
{
    return stream->size;
}

static bool read_file(const kl_byte_stream *stream, uint64_t offset, uint8_t *bytes, size_t count,
                      kl_error *error)
{
    for (size_t done = 0; done < count;) {
        const ssize_t got =
            pread(stream->descriptor, bytes + done, count - done, (off_t)(offset + done));
        if (got <= 0) {
            return KL_FAIL(error, KL_BAD_INPUT, "cannot read %s at byte %" PRIu64 ": %s",
                           stream->name, offset + done, got ? strerror(errno) : "it has shrunk");
        }
        done += (size_t)got;
    }
    return true;
}

static bool read_member_onwards(kl_byte_stream *stream, void *bytes, size_t count, kl_error *error)
{
    bool ok = zip_fread(stream->member, bytes, count) == (zip_int64_t)count;
    stream->position += count;
    if (ok && stream->position == stream->size) {
        /* libzip compares the checksum when a read meets the end. */
        uint8_t beyond = 0;
        ok = zip_fread(stream->member, &beyond, 1) == 0;
    }
    return ok || KL_FAIL(error, KL_BAD_INPUT, "%s is damaged before byte %" PRIu64 ": %s",
                         stream->name, stream->position, zip_file_strerror(stream->member));
}

static bool read_member(kl_byte_stream *stream, uint64_t offset, void *bytes, size_t count,
                        kl_error *error)
{
    if (stream->member && offset < stream->position) {
        zip_fclose(stream->member);
        stream->member = NULL;
    }
    if (!stream->member) {
        stream->member = zip_fopen_index(stream->archive, stream->member_index, 0);
        stream->position = 0;
    }
    if (!stream->member) {
        return KL_FAIL(error, KL_BAD_INPUT, "cannot read %s: %s", stream->name,
                       zip_strerror(stream->archive));
    }
    while (stream->position < offset) {
        uint8_t skipped[PIECE_SIZE];
        const size_t length = (size_t)KL_MIN(offset - stream->position, sizeof skipped);
        if (!read_member_onwards(stream, skipped, length, error)) {
            return false;
        }
    }
    return read_member_onwards(stream, bytes, count, error);
}

bool kl_stream_read(kl_byte_stream *stream, uint64_t offset, void *bytes, size_t count,
                    kl_error *error)
{
    if (offset > stream->size || count > stream->size - offset) {
        return KL_FAIL(error, KL_BAD_INPUT,
                       "%s is truncated: it ends at byte %" PRIu64 ", and %" PRIu64 " are needed",
                       stream->name, stream->size, offset + count);
    }
    return stream->descriptor >= 0 ? read_file(stream, offset, bytes, count, error)
                                   : read_member(stream, offset, bytes, count, error);
}

/* The file has no name, so nothing stays behind however the process ends. */
static int open_temporary(kl_error *error)
{
    const char *folder = kl_temporary_parent();
    kl_draft_file draft;
    if (!kl_make_folders(folder, error)) {
        return -1;
    }
    int descriptor = -1;
    if (kl_draft_file_open(&draft, folder, 0600)) {
        descriptor = fcntl(draft.descriptor, F_DUPFD_CLOEXEC, 0);
        kl_draft_file_close(&draft);
    }
    if (descriptor < 0) {
        kl_error_set(error, KL_SYSTEM_FAILED, "cannot write in %s: %s", folder, strerror(errno));
    }
    return descriptor;
}

bool kl_stream_allow_seeks(kl_byte_stream *stream, kl_error *error)
{
    if (stream->descriptor >= 0) {
        return true;
    }
    const int descriptor = open_temporary(error);
    bool ok = descriptor >= 0;
    for (uint64_t offset = 0; ok && offset < stream->size; offset += PIECE_SIZE) {
        uint8_t piece[PIECE_SIZE];
        const size_t length = (size_t)KL_MIN(stream->size - offset, sizeof piece);
        ok = read_member(stream, offset, piece, length, error) &&
             (kl_write_fully(descriptor, piece, length) ||
              KL_FAIL(error, KL_SYSTEM_FAILED, "no room to unpack %s; point TMPDIR elsewhere",
                      stream->name));
    }
    stream->descriptor = descriptor;
    return ok;
}

bool kl_zip_list_members(const char *path, kl_name_list *members, kl_error *error)
{
    zip_t *archive = open_archive(path, error);
    if (!archive) {
        return false;
    }
    for (zip_int64_t i = 0; i < zip_get_num_entries(archive, 0); i++) {
        const char *name = zip_get_name(archive, (zip_uint64_t)i, 0);
        if (name) {
            KL_PUSH(*members, kl_format("%s", name));
        }
    }
    zip_discard(archive);
    return true;
}

void kl_name_list_free(kl_name_list *names)
{
    for (size_t i = 0; i < names->count; i++) {
        free(names->items[i]);
    }
    free(names->items);
    *names = (kl_name_list){0};
}
