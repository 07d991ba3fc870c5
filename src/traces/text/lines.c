#include "traces/text/lines.h"

#include <errno.h>
#include <iconv.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "base/gzip.h"
#include "base/text.h"

enum {
    PIECE_SIZE = 1 << 15,
    MAX_LINE_MIB = 256
};

struct kl_line_reader {
    char *path;
    gzFile file;
    iconv_t utf16;
    bool is_utf16;
    bool at_start;
    bool after_return;
    uint64_t number;
    kl_text line;
    char stored[PIECE_SIZE];
    size_t stored_length; /* bytes of a character that the last piece cut in two */
    char piece[2 * PIECE_SIZE + 1];
    size_t position;
    size_t length;
};

kl_line_reader *kl_lines_open(const char *path, kl_error *error)
{
    gzFile file = kl_gzip_open(path, error);
    if (!file) {
        return NULL;
    }
    kl_line_reader *reader = kl_alloc(1, sizeof *reader);
    reader->path = kl_format("%s", path);
    reader->file = file;
    reader->at_start = true;
    return reader;
}

void kl_lines_rewind(kl_line_reader *reader)
{
    gzrewind(reader->file);
    if (reader->is_utf16) {
        iconv_close(reader->utf16);
    }
    reader->is_utf16 = false;
    reader->at_start = true;
    reader->after_return = false;
    reader->number = 0;
    reader->stored_length = 0;
    reader->position = 0;
    reader->length = 0;
}

void kl_lines_close(kl_line_reader *reader)
{
    if (reader) {
        kl_lines_rewind(reader);
        gzclose(reader->file);
        kl_text_free(&reader->line);
        free(reader->path);
        free(reader);
    }
}

static bool starts_with(const kl_line_reader *reader, const char *mark)
{
    return reader->stored_length >= strlen(mark) && memcmp(reader->stored, mark, strlen(mark)) == 0;
}

static void read_byte_order_mark(kl_line_reader *reader)
{
    reader->at_start = false;
    if (starts_with(reader, "\xef\xbb\xbf")) {
        reader->position = 3;
    } else if (starts_with(reader, "\xff\xfe") || starts_with(reader, "\xfe\xff")) {
        reader->utf16 = iconv_open("UTF-8", "UTF-16");
        reader->is_utf16 = (intptr_t)reader->utf16 != -1;
    }
}

static bool decode(kl_line_reader *reader)
{
    char *source = reader->stored;
    char *end = reader->piece;
    bool ok = true;
    if (reader->is_utf16) {
        size_t room = sizeof reader->piece - 1;
        ok = iconv(reader->utf16, &source, &reader->stored_length, &end, &room) != (size_t)-1 ||
             (errno == EINVAL && !gzeof(reader->file));
        memmove(reader->stored, source, reader->stored_length);
    } else {
        end = mempcpy(end, source, reader->stored_length);
        reader->stored_length = 0;
    }
    *end = '\0';
    reader->length = (size_t)(end - reader->piece);
    return ok;
}

static bool read_piece(kl_line_reader *reader, kl_error *error)
{
    size_t got = 0;
    if (!kl_gzip_read(reader->file, reader->path, reader->stored + reader->stored_length,
                      PIECE_SIZE - reader->stored_length, &got, error)) {
        return false;
    }
    reader->stored_length += got;
    reader->position = 0;
    if (reader->at_start) {
        read_byte_order_mark(reader);
    }
    return decode(reader) || KL_FAIL(error, KL_BAD_INPUT,
                                     "%s is damaged UTF-16 text; save it as UTF-8", reader->path);
}

/* Adds to the line from the piece, and says whether the line has ended. */
static bool take_from_piece(kl_line_reader *reader, bool *has_ended, kl_error *error)
{
    reader->position += reader->after_return && reader->piece[reader->position] == '\n';
    const char *start = reader->piece + reader->position;
    const size_t length = strcspn(start, "\r\n");
    kl_text_append(&reader->line, start, length);
    reader->position += length;
    *has_ended = reader->position < reader->length;
    reader->position += *has_ended;
    reader->after_return = start[length] == '\r';
    if (*has_ended && start[length] == '\0') {
        return KL_FAIL(error, KL_BAD_INPUT,
                       "%s:%" PRIu64 ": this is not text, nor a .npy, .npz, .trs or HDF5 file",
                       reader->path, reader->number + 1);
    }
    return reader->line.length <= (size_t)MAX_LINE_MIB << 20 ||
           KL_FAIL(error, KL_BAD_INPUT, "%s:%" PRIu64 ": this line is over the limit of %d MiB",
                   reader->path, reader->number + 1, MAX_LINE_MIB);
}

bool kl_lines_next(kl_line_reader *reader, char **line, kl_error *error)
{
    reader->line.length = 0;
    bool has_ended = false;
    while (!has_ended) {
        if (reader->position == reader->length && !read_piece(reader, error)) {
            return false;
        }
        if (reader->position == reader->length) {
            break;
        }
        if (!take_from_piece(reader, &has_ended, error)) {
            return false;
        }
    }
    *line = has_ended || reader->line.length > 0 ? reader->line.bytes : NULL;
    reader->number += *line != NULL;
    return true;
}

uint64_t kl_lines_number(const kl_line_reader *reader)
{
    return reader->number;
}
