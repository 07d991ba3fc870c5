#include "shard/reader.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <sha2.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "shard/byte_order.h"

struct kl_shard_reader {
    char *path;
    FILE *stream;
    uint64_t left; /* bytes before the trailer */
    kl_digest checksum;
    json_t *object; /* which the header borrows from */
    kl_shard_header header;
};

/* Without O_NONBLOCK, opening a pipe would wait for a writer. */
static bool open_stream(kl_shard_reader *self, kl_error *error)
{
    const int descriptor = open(self->path, O_RDONLY | O_CLOEXEC | O_NONBLOCK);
    self->stream = descriptor >= 0 ? fdopen(descriptor, "rb") : NULL;
    struct stat status;
    if (!self->stream || fstat(descriptor, &status) != 0) {
        return KL_FAIL(error, KL_BAD_INPUT, "cannot read %s: %s", self->path, strerror(errno));
    }
    self->left = (uint64_t)status.st_size;
    return S_ISREG(status.st_mode) ||
           KL_FAIL(error, KL_BAD_INPUT, "%s is not an ordinary file, so not a shard", self->path);
}

static bool read_bytes(kl_shard_reader *self, void *bytes, size_t length, kl_error *error)
{
    return fread(bytes, 1, length, self->stream) == length ||
           KL_FAIL(error, KL_BAD_INPUT, "cannot read %s: %s", self->path,
                   ferror(self->stream) ? strerror(errno) : "it has shrunk");
}

static bool fail_as_truncated(const kl_shard_reader *self, kl_error *error)
{
    return KL_FAIL(error, KL_BAD_INPUT,
                   "%s is truncated: it does not end with its checksum; copy or run it again",
                   self->path);
}

static bool check_version(kl_shard_reader *self, kl_error *error)
{
    const size_t magic_length = strlen(KL_SHARD_MAGIC);
    char start[sizeof KL_SHARD_MAGIC + 8] = {0};
    const size_t length = fread(start, 1, sizeof start - 1, self->stream);
    if (memcmp(start, KL_SHARD_MAGIC, KL_MIN(length, magic_length)) != 0) {
        return KL_FAIL(error, KL_BAD_INPUT, "%s is not a shard file", self->path);
    }
    if (self->left < sizeof start + KL_SHARD_TRAILER_BYTES) {
        return fail_as_truncated(self, error);
    }
    char *end = NULL;
    const long version = strtol(start + magic_length, &end, 10);
    if (*end != '\n') {
        return KL_FAIL(error, KL_BAD_INPUT, "%s is damaged: %s", self->path,
                       *end == '\r' ? "it was copied as text" : "its first line has no version");
    }
    return version == KL_SHARD_FORMAT ||
           KL_FAIL(error, KL_BAD_INPUT,
                   "%s has shard format %ld, and this release reads format %d; use a newer one",
                   self->path, version, KL_SHARD_FORMAT);
}

static bool read_trailer(kl_shard_reader *self, kl_error *error)
{
    char trailer[KL_SHARD_TRAILER_BYTES];
    self->left -= sizeof trailer;
    fseeko(self->stream, (off_t)self->left, SEEK_SET);
    if (!read_bytes(self, trailer, sizeof trailer, error)) {
        return false;
    }
    const size_t label_length = strlen(KL_SHARD_TRAILER);
    memcpy(self->checksum.hex, trailer + label_length, sizeof self->checksum.hex - 1);
    return (memcmp(trailer, KL_SHARD_TRAILER, label_length) == 0 &&
            trailer[sizeof trailer - 1] == '\n') ||
           fail_as_truncated(self, error);
}

static bool check_content(kl_shard_reader *self, kl_error *error)
{
    SHA2_CTX context;
    SHA256Init(&context);
    fseeko(self->stream, 0, SEEK_SET);
    uint8_t chunk[1 << 16];
    for (uint64_t done = 0; done < self->left; done += sizeof chunk) {
        const size_t length = (size_t)KL_MIN(self->left - done, sizeof chunk);
        if (!read_bytes(self, chunk, length, error)) {
            return false;
        }
        SHA256Update(&context, chunk, length);
    }
    kl_digest found;
    SHA256End(&context, found.hex);
    return strcmp(found.hex, self->checksum.hex) == 0 ||
           KL_FAIL(error, KL_BAD_INPUT,
                   "%s is damaged: its checksum does not match; copy or run it again", self->path);
}

/* Without its line end. False when it has none within the limit. */
static bool read_line(kl_shard_reader *self, kl_text *line)
{
    while (self->left > 0 && line->length < KL_MAX_SHARD_HEADER_BYTES) {
        const int next = getc(self->stream);
        self->left--;
        if (next == '\n' || next == EOF) {
            return next == '\n';
        }
        kl_text_append(line, &(char){(char)next}, 1);
    }
    return false;
}

static bool read_header(kl_shard_reader *self, kl_error *error)
{
    kl_text first = {0};
    kl_text second = {0};
    fseeko(self->stream, 0, SEEK_SET);
    if (read_line(self, &first) && read_line(self, &second)) {
        self->object =
            json_loadb(kl_text_string(&second), second.length, JSON_REJECT_DUPLICATES, NULL);
    }
    kl_text_free(&first);
    kl_text_free(&second);
    const bool ok = self->object ? kl_shard_header_from_json(self->object, &self->header, error)
                                 : KL_FAIL(error, KL_BAD_INPUT, "its header is no line of JSON");
    if (!ok) {
        kl_error_prefix(error, "%s is damaged", self->path);
    }
    return ok;
}

static bool check_unchanged(const kl_shard_reader *self, const kl_digest *checksum, kl_error *error)
{
    return strcmp(checksum->hex, self->checksum.hex) == 0 ||
           KL_FAIL(error, KL_BAD_INPUT, "%s was replaced during the merge", self->path);
}

kl_shard_reader *kl_shard_reader_reopen(const char *path, const kl_digest *checksum,
                                        kl_error *error)
{
    kl_shard_reader *self = kl_alloc(1, sizeof *self);
    self->path = kl_format("%s", path);
    if (!open_stream(self, error) || !check_version(self, error) || !read_trailer(self, error) ||
        !(checksum ? check_unchanged(self, checksum, error) : check_content(self, error)) ||
        !read_header(self, error)) {
        kl_shard_reader_close(self);
        return NULL;
    }
    return self;
}

kl_shard_reader *kl_shard_reader_open(const char *path, kl_error *error)
{
    return kl_shard_reader_reopen(path, NULL, error);
}

void kl_shard_reader_close(kl_shard_reader *reader)
{
    if (!reader) {
        return;
    }
    if (reader->stream) {
        fclose(reader->stream);
    }
    json_decref(reader->object);
    free(reader->path);
    free(reader);
}

const char *kl_shard_reader_path(const kl_shard_reader *reader)
{
    return reader->path;
}

const kl_shard_header *kl_shard_reader_header(const kl_shard_reader *reader)
{
    return &reader->header;
}

const kl_digest *kl_shard_reader_checksum(const kl_shard_reader *reader)
{
    return &reader->checksum;
}

uint64_t kl_shard_bytes_left(const kl_shard_reader *reader)
{
    return reader->left;
}

bool kl_shard_refuse(const kl_shard_reader *reader, const char *cause, kl_error *error)
{
    return KL_FAIL(error, KL_BAD_INPUT, "%s does not fit its run: %s", reader->path, cause);
}

static bool check_room(const kl_shard_reader *self, uint64_t count, size_t size, kl_error *error)
{
    return count <= self->left / size || kl_shard_refuse(self, "it holds too little", error);
}

bool kl_shard_get(kl_shard_reader *reader, void *numbers, size_t count, size_t size,
                  kl_error *error)
{
    if (!check_room(reader, count, size, error) ||
        !read_bytes(reader, numbers, count * size, error)) {
        return false;
    }
    reader->left -= count * size;
    kl_swap_shard_order(numbers, count, size);
    return true;
}

bool kl_shard_get_u64(kl_shard_reader *reader, uint64_t *number, kl_error *error)
{
    return kl_shard_get(reader, number, 1, sizeof *number, error);
}

json_t *kl_shard_get_json(kl_shard_reader *reader, kl_error *error)
{
    uint64_t length = 0;
    if (!kl_shard_get_u64(reader, &length, error) || !check_room(reader, length, 1, error)) {
        return NULL;
    }
    char *text = kl_alloc(length + 1, 1);
    const bool was_read = kl_shard_get(reader, text, length, 1, error);
    json_t *value =
        was_read ? json_loadb(text, length, JSON_DECODE_ANY | JSON_REJECT_DUPLICATES, NULL) : NULL;
    if (was_read && !value) {
        kl_shard_refuse(reader, "it holds invalid JSON", error);
    }
    free(text);
    return value;
}

bool kl_shard_expect(kl_shard_reader *reader, uint64_t number, const char *what, kl_error *error)
{
    uint64_t found = 0;
    return kl_shard_get_u64(reader, &found, error) &&
           (found == number ||
            KL_FAIL(error, KL_BAD_INPUT, "%s does not fit its run: %s is %" PRIu64 ", not %" PRIu64,
                    reader->path, what, found, number));
}
