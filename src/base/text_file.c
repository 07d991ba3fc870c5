/* Undoes what editors and archivers do to text files. Declared in file.h. */
#include "base/file.h"

#include <errno.h>
#include <iconv.h>
#include <stdlib.h>
#include <string.h>
#include <zlib.h>

/* Far above the largest cell libraries, and low enough to stop an endless input. */
static const size_t size_limit = (size_t)2 << 30;

/* zlib passes files without a gzip header through unchanged. */
static bool read_unpacked(const char *path, kl_text *content, kl_error *error)
{
    gzFile file = gzopen(path, "rbe");
    if (!file) {
        return KL_FAIL(error, KL_BAD_INPUT, "cannot read %s: %s", path, strerror(errno));
    }
    char chunk[1 << 16];
    int length = 0;
    kl_text_add(content, "");
    while (content->length <= size_limit && (length = gzread(file, chunk, sizeof chunk)) > 0) {
        kl_text_append(content, chunk, (size_t)length);
    }
    int code = Z_OK;
    gzerror(file, &code);
    const char *cause = code == Z_ERRNO ? strerror(errno) : "its gzip data is damaged or cut short";
    gzclose(file);
    if (content->length > size_limit) {
        return KL_FAIL(error, KL_BAD_INPUT, "cannot read %s: it holds over 2 GiB of text", path);
    }
    return code == Z_OK || KL_FAIL(error, KL_BAD_INPUT, "cannot read %s: %s", path, cause);
}

static bool starts_with(const kl_text *content, const char *mark)
{
    return strncmp(kl_text_string(content), mark, strlen(mark)) == 0;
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
    for (size_t i = starts_with(content, "\xef\xbb\xbf") ? 3 : 0; i < content->length; i++) {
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

bool kl_read_text_file(const char *path, kl_text *content, kl_error *error)
{
    if (!read_unpacked(path, content, error)) {
        return false;
    }
    const bool is_utf16 = starts_with(content, "\xff\xfe") || starts_with(content, "\xfe\xff");
    if (is_utf16 && !convert_utf16(path, content, error)) {
        return false;
    }
    return tidy_lines(path, content, error);
}
