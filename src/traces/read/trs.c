/* Reads Riscure trace sets. Declared in trace_file.h. */
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "base/arena.h"
#include "traces/names.h"
#include "traces/read/binary_table.h"
#include "traces/read/trace_file.h"
#include "traces/trs_format.h"

enum {
    DEFAULT_BLOCK_SIZE = 16,
    MAX_NUMBER_SIZE = 4,
    TAG_COUNT = 256,
    MAX_HEADER_TAGS = 1024
};

/* A named part of each record's data bytes. */
typedef struct {
    const char *name;
    size_t offset;
    size_t length;
    size_t element_size;
} parameter;

typedef struct {
    const char *path;
    kl_byte_stream *stream;
    uint64_t position;           /* after the header has been read, the first record's */
    uint32_t numbers[TAG_COUNT]; /* the value of each tag that is short enough to be a number */
    KL_LIST(parameter) parameters;
    kl_arena arena;
} trs_header;

static bool read_number(trs_header *header, size_t size, uint32_t *number, kl_error *error)
{
    uint8_t bytes[MAX_NUMBER_SIZE];
    if (size > sizeof bytes) {
        return KL_FAIL(error, KL_BAD_INPUT, "%s is no .trs file, or is damaged at byte %" PRIu64,
                       header->path, header->position);
    }
    if (!kl_stream_read(header->stream, header->position, bytes, size, error)) {
        return false;
    }
    header->position += size;
    *number = 0;
    for (size_t i = 0; i < size; i++) {
        *number |= (uint32_t)bytes[i] << 8 * i;
    }
    return true;
}

static bool read_parameter(trs_header *header, kl_error *error)
{
    uint32_t name_length = 0;
    if (!read_number(header, 2, &name_length, error)) {
        return false;
    }
    char *name = kl_arena_alloc(&header->arena, name_length + 1, 1);
    bool ok = kl_stream_read(header->stream, header->position, name, name_length, error);
    header->position += name_length;
    uint32_t coding = 0;
    uint32_t length = 0;
    uint32_t offset = 0;
    ok = ok && read_number(header, 1, &coding, error) && read_number(header, 2, &length, error) &&
         read_number(header, 2, &offset, error);
    const size_t size = coding == 2 || coding == 4 || coding == 8 ? coding : 1;
    KL_PUSH(header->parameters, (parameter){name, offset, length, size});
    return ok;
}

/* A value that is no list of parameters is skipped, like that of any unknown tag. */
static void read_parameters(trs_header *header, uint64_t end)
{
    kl_error ignored;
    uint32_t count = 0;
    bool ok = read_number(header, 2, &count, &ignored);
    for (uint32_t i = 0; ok && i < count && header->position < end; i++) {
        ok = read_parameter(header, &ignored);
    }
    if (!ok || header->position != end) {
        header->parameters.count = 0;
    }
}

static bool read_value(trs_header *header, uint32_t tag, uint32_t length, kl_error *error)
{
    const uint64_t end = header->position + length;
    bool ok = true;
    if (tag == KL_TRS_PARAMETERS) {
        read_parameters(header, end);
    } else if (length <= MAX_NUMBER_SIZE) {
        ok = read_number(header, length, &header->numbers[tag], error);
    }
    header->position = end;
    return ok;
}

static bool read_tags(trs_header *header, kl_error *error)
{
    uint32_t tag = 0;
    for (uint32_t count = 0; tag != KL_TRS_END; count++) {
        if (count == MAX_HEADER_TAGS) {
            return KL_FAIL(error, KL_BAD_INPUT,
                           "%s is no .trs file: its header has not ended at the limit of %d tags",
                           header->path, MAX_HEADER_TAGS);
        }
        uint32_t length = 0;
        if (!read_number(header, 1, &tag, error) || !read_number(header, 1, &length, error) ||
            (length >= KL_TRS_LONG_LENGTH &&
             !read_number(header, length - KL_TRS_LONG_LENGTH, &length, error)) ||
            !read_value(header, tag, length, error)) {
            return false;
        }
    }
    return true;
}

static kl_element sample_element(const trs_header *header)
{
    const uint32_t coding = header->numbers[KL_TRS_SAMPLE_CODING];
    return (kl_element){coding & KL_TRS_FLOAT ? KL_ELEMENT_FLOAT : KL_ELEMENT_SIGNED,
                        coding % KL_TRS_FLOAT, KL_HOST_IS_BIG_ENDIAN};
}

static uint64_t record_size(const trs_header *header)
{
    return (uint64_t)header->numbers[KL_TRS_SAMPLE_COUNT] * sample_element(header).size +
           header->numbers[KL_TRS_TITLE_SIZE] + header->numbers[KL_TRS_DATA_SIZE];
}

static bool check_header(const trs_header *header, kl_error *error)
{
    const uint32_t coding = header->numbers[KL_TRS_SAMPLE_CODING];
    if ((coding != 1 && coding != 2 && coding != 4 && coding != (KL_TRS_FLOAT | 4)) ||
        header->numbers[KL_TRS_SAMPLE_COUNT] == 0) {
        return KL_FAIL(error, KL_BAD_INPUT,
                       "%s: the header gives no samples, or an unknown coding for them (0x%02x)",
                       header->path, coding);
    }
    const uint64_t size = kl_stream_size(header->stream);
    const uint64_t available = size - KL_MIN(size, header->position);
    const uint64_t held = available / record_size(header);
    const uint32_t claimed = header->numbers[KL_TRS_TRACE_COUNT];
    if (held == claimed && available % record_size(header) == 0) {
        return true;
    }
    return KL_FAIL(error, KL_BAD_INPUT,
                   "%s is %s: its header claims %u traces of %" PRIu64 " bytes, but it holds "
                   "%" PRIu64 " and %" PRIu64 " bytes more",
                   header->path, held < claimed ? "truncated" : "damaged", claimed,
                   record_size(header), held, available % record_size(header));
}

/* `offset` counts from the start of a record's data bytes. Takes over the name. */
static kl_table *open_part(const trs_header *header, kl_table shape, size_t offset, kl_error *error)
{
    kl_byte_stream *stream = kl_stream_open_file(header->path, error);
    if (!stream) {
        free(shape.name);
        return NULL;
    }
    shape.rows = header->numbers[KL_TRS_TRACE_COUNT];
    const kl_binary_placement placement = {
        .offset = header->position + header->numbers[KL_TRS_TITLE_SIZE] + offset,
        .stride = record_size(header),
    };
    return kl_binary_table_new(shape, stream, placement);
}

static kl_table *open_parameter(const trs_header *header, parameter part, kl_error *error)
{
    const size_t data_size = header->numbers[KL_TRS_DATA_SIZE];
    if (part.offset > data_size || part.length > data_size ||
        part.length * part.element_size > data_size - part.offset) {
        kl_error_set(error, KL_BAD_INPUT, "%s: %s lies outside the %zu data bytes of a trace",
                     header->path, part.name, data_size);
        return NULL;
    }
    const kl_table shape = {
        .name = kl_format("%s@%s", header->path, part.name),
        .columns = part.length,
        .element = {KL_ELEMENT_UNSIGNED, part.element_size, KL_HOST_IS_BIG_ENDIAN},
    };
    return open_part(header, shape, part.offset, error);
}

static parameter byte_range(trs_header *header, size_t offset, size_t length)
{
    const char *name = kl_arena_format(&header->arena, "%zu:%zu", offset, offset + length);
    return (parameter){name, offset, length, 1};
}

static bool find_requested(trs_header *header, const char *name, parameter *found, kl_error *error)
{
    kl_index_range range;
    if (kl_parse_index_range(name, &range)) {
        const size_t end = range.end == SIZE_MAX ? header->numbers[KL_TRS_DATA_SIZE] : range.end;
        *found = byte_range(header, range.first, end - range.first);
        return true;
    }
    for (size_t i = 0; i < header->parameters.count; i++) {
        if (strcmp(header->parameters.items[i].name, name) == 0) {
            *found = header->parameters.items[i];
            return true;
        }
    }
    return KL_FAIL(error, KL_BAD_INPUT,
                   "%s has no parameter '%s'; give a range of its %u data bytes, such as @0:16",
                   header->path, name, header->numbers[KL_TRS_DATA_SIZE]);
}

/* Where the header says the field is. Its length is 0 when the header is silent. */
static parameter find_declared(trs_header *header, kl_trace_field field)
{
    for (size_t i = 0; i < header->parameters.count; i++) {
        if (kl_names_field(header->parameters.items[i].name, field)) {
            return header->parameters.items[i];
        }
    }
    if (field == KL_TRACE_GROUP) {
        return (parameter){0};
    }
    return byte_range(header, header->numbers[KL_TRS_FIRST_OFFSET + field],
                      header->numbers[KL_TRS_FIRST_LENGTH + field]);
}

static bool data_is_unexplained(trs_header *header, const kl_trace_request *request)
{
    for (kl_trace_field field = 0; field < KL_TRACE_FIELD_COUNT; field++) {
        if (kl_requested_array(request, field) || find_declared(header, field).length > 0) {
            return false;
        }
    }
    return true;
}

/* By custom, unnamed data bytes start with the input block and go on with the output block. */
static parameter find_customary(trs_header *header, const kl_trace_file *file, kl_trace_field field)
{
    const size_t block = file->request->block_size ? file->request->block_size : DEFAULT_BLOCK_SIZE;
    if (field > KL_TRACE_CIPHERTEXT || (field + 1) * block > header->numbers[KL_TRS_DATA_SIZE]) {
        return (parameter){0};
    }
    const char *name = kl_trace_field_name(field);
    const parameter found = byte_range(header, field * block, block);
    kl_json_append_text(file->notes,
                        "The header does not name its data, so bytes %s were taken for the %s; "
                        "--%s @A:B takes others.",
                        found.name, name, name);
    return found;
}

static bool open_field(trs_header *header, kl_trace_file *file, kl_trace_field field,
                       kl_error *error)
{
    const char *name = kl_requested_array(file->request, field);
    parameter found = {0};
    if (name && !find_requested(header, name, &found, error)) {
        return false;
    }
    if (kl_field_is_sought(file->request, field)) {
        found = data_is_unexplained(header, file->request) ? find_customary(header, file, field)
                                                           : find_declared(header, field);
    }
    if (!name && found.length == 0) {
        return true;
    }
    file->fields[field] = open_parameter(header, found, error);
    return file->fields[field] != NULL;
}

bool kl_open_trs(kl_trace_file *file, kl_error *error)
{
    trs_header header = {.path = file->path, .stream = kl_stream_open_file(file->path, error)};
    bool ok = header.stream && read_tags(&header, error) && check_header(&header, error);
    if (ok) {
        const kl_table shape = {
            .name = kl_format("%s", file->path),
            .columns = header.numbers[KL_TRS_SAMPLE_COUNT],
            .element = sample_element(&header),
        };
        file->samples = open_part(&header, shape, header.numbers[KL_TRS_DATA_SIZE], error);
        ok = file->samples != NULL;
    }
    for (kl_trace_field field = 0; ok && field < KL_TRACE_FIELD_COUNT; field++) {
        ok = open_field(&header, file, field, error);
    }
    kl_stream_close(header.stream);
    free(header.parameters.items);
    kl_arena_free(&header.arena);
    return ok;
}
