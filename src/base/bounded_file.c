/* Reads whole files, as they are or as text. Declared in bounded_file.h and file.h. */
#include "base/bounded_file.h"

#include <errno.h>
#include <iconv.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#include "base/file.h"
#include "base/gzip.h"

enum {
    PIECE_SIZE = 1 << 16
};

static bool check_size(const char *path, uint64_t size, uint32_t limit_mib, kl_error *error)
{
    return size <= (uint64_t)limit_mib << 20 ||
           KL_FAIL(error, KL_BAD_INPUT, "%s holds over %u MiB, which is the limit for such a file",
                   path, limit_mib);
}

/* An ordinary file can be refused unread. */
static bool check_stored_size(const char *path, uint32_t limit_mib, kl_error *error)
{
    struct stat status;
    return stat(path, &status) != 0 || check_size(path, (uint64_t)status.st_size, limit_mib, error);
}

bool kl_read_bounded_file(const char *path, uint32_t limit_mib, kl_text *content, kl_error *error)
{
    FILE *stream = fopen(path, "rbe");
    if (!stream) {
        return KL_FAIL(error, KL_BAD_INPUT, "cannot read %s: %s", path, strerror(errno));
    }
    char piece[PIECE_SIZE];
    size_t length = sizeof piece;
    bool ok = check_stored_size(path, limit_mib, error);
    while (ok && length == sizeof piece) {
        length = fread(piece, 1, sizeof piece, stream);
        ok = !ferror(stream) ||
             KL_FAIL(error, KL_BAD_INPUT, "cannot read %s: %s", path, strerror(errno));
        kl_text_append(content, piece, length);
        ok = ok && check_size(path, content->length, limit_mib, error);
    }
    fclose(stream);
    return ok;
}

bool kl_read_file(const char *path, kl_text *content, kl_error *error)
{
    const uint32_t beyond_any_memory_mib = UINT32_MAX;
    return kl_read_bounded_file(path, beyond_any_memory_mib, content, error);
}

static bool is_utf16(const kl_text *content)
{
    const char *start = kl_text_string(content);
    return kl_starts_with(start, "\xff\xfe") || kl_starts_with(start, "\xfe\xff");
}

/* Stops early at a NUL byte, which tidy_lines() then reports. */
static bool read_unpacked(const char *path, uint32_t limit_mib, kl_text *content, kl_error *error)
{
    gzFile file = kl_gzip_open(path, error);
    if (!file) {
        return false;
    }
    char piece[PIECE_SIZE];
    bool ok = check_stored_size(path, limit_mib, error);
    for (bool goes_on = true; ok && goes_on;) {
        size_t length = 0;
        ok = kl_gzip_read(file, path, piece, sizeof piece, &length, error);
        kl_text_append(content, piece, length);
        ok = ok && check_size(path, content->length, limit_mib, error);
        goes_on = length == sizeof piece && (is_utf16(content) || !memchr(piece, '\0', length));
    }
    gzclose(file);
    return ok;
}

static bool convert_utf16(const char *path, kl_text *content, kl_error *error)
{
    iconv_t converter = iconv_open("UTF-8", "UTF-16");
    if ((intptr_t)converter == -1) {
        return KL_FAIL(error, KL_BAD_INPUT, "%s is UTF-16 text; save it as UTF-8", path);
    }
    size_t unread = content->length;
    size_t room = 2 * content->length;
    char *converted = kl_alloc(room, 1);
    char *source = content->bytes;
    char *end = converted;
    const bool ok = iconv(converter, &source, &unread, &end, &room) != (size_t)-1;
    iconv_close(converter);
    content->length = 0;
    kl_text_append(content, converted, (size_t)(end - converted));
    free(converted);
    return ok || KL_FAIL(error, KL_BAD_INPUT, "%s is damaged UTF-16 text; save it as UTF-8", path);
}

static bool tidy_lines(const char *path, kl_text *content, kl_error *error)
{
    char *bytes = content->bytes;
    size_t kept = 0;
    size_t line = 1;
    for (size_t i = kl_starts_with(bytes, "\xef\xbb\xbf") ? 3 : 0; i < content->length; i++) {
        char byte = bytes[i];
        if (byte == '\0') {
            return KL_FAIL(error, KL_BAD_INPUT, "%s:%zu: a NUL byte; this is not a text file", path,
                           line);
        }
        if (byte == '\r') {
            i += bytes[i + 1] == '\n';
            byte = '\n';
        }
        line += byte == '\n';
        bytes[kept++] = byte;
    }
    bytes[kept] = '\0';
    content->length = kept;
    return true;
}

bool kl_read_bounded_text(const char *path, uint32_t limit_mib, kl_text *content, kl_error *error)
{
    kl_text_add(content, "");
    return read_unpacked(path, limit_mib, content, error) &&
           (!is_utf16(content) || convert_utf16(path, content, error)) &&
           tidy_lines(path, content, error);
}

bool kl_read_text_file(const char *path, kl_text *content, kl_error *error)
{
    return kl_read_bounded_text(path, KL_MAX_TEXT_MIB, content, error);
}
