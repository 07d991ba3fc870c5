#include "traces/read/npy.h"

#include <ctype.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "traces/read/binary_table.h"

enum {
    MAGIC_SIZE = 6,
    MAX_HEADER_SIZE = 1 << 20,
    MAX_RANK = 32
};

/* The header is a Python dictionary. This finds what follows `key` and its colon. */
static const char *value_of(const char *header, const char *key)
{
    const char *found = strstr(header, key);
    if (!found) {
        return NULL;
    }
    found += strlen(key);
    found += strspn(found, "'\"");
    return found + strspn(found, ": ");
}

static bool is_integer_size(size_t size)
{
    return size == 1 || size == 2 || size == 4 || size == 8;
}

/* Reads a type such as '<i2'. Returns NULL, or why the array is of no use. */
static const char *parse_type(const char *text, kl_element *element)
{
    if (text[0] == '[') {
        return "holds records; save each of their members as an array of its own";
    }
    text += strspn(text, "'\"");
    element->swapped = text[0] == (KL_HOST_IS_BIG_ENDIAN ? '<' : '>');
    text += strspn(text, "<>|=");
    const char kind = text[0];
    element->size = kind ? strtoul(text + 1, NULL, 10) : 0;
    element->kind = kind == 'i' ? KL_ELEMENT_SIGNED : KL_ELEMENT_UNSIGNED;
    if (kind == 'O') {
        return "holds pickled Python objects, which are never loaded; save it as numbers, with "
               "rows of one length";
    }
    if (kind == 'c') {
        return "holds complex numbers; save their magnitudes or their real parts";
    }
    if (kind == 'f' && element->size > 1 &&
        (is_integer_size(element->size) || element->size == sizeof(long double))) {
        element->kind = KL_ELEMENT_FLOAT;
        return NULL;
    }
    const bool is_integer = kind == 'i' || kind == 'u' || kind == 'b';
    return is_integer && is_integer_size(element->size)
               ? NULL
               : "does not hold numbers; save it as integers or floating point";
}

static bool parse_shape(const char *text, kl_table *table)
{
    uint64_t dimensions[MAX_RANK];
    size_t rank = 0;
    if (*text++ != '(') {
        return false;
    }
    for (text += strspn(text, " "); isdigit((uint8_t)*text) && rank < MAX_RANK; rank++) {
        char *end = NULL;
        dimensions[rank] = strtoull(text, &end, 10);
        text = end + strspn(end, "L, "); /* Python 2 wrote 100L */
    }
    kl_table_set_shape(table, dimensions, rank);
    return *text == ')';
}

static bool parse_header(const char *header, kl_table *table, kl_binary_placement *placement)
{
    const char *type = value_of(header, "descr");
    const char *order = value_of(header, "fortran_order");
    const char *shape = value_of(header, "shape");
    if (!type || !order || !shape || (order[0] != 'T' && order[0] != 'F')) {
        return false;
    }
    table->unusable = parse_type(type, &table->element);
    if (table->unusable) {
        return true;
    }
    const bool ok = parse_shape(shape, table);
    placement->by_columns = order[0] == 'T' && table->rows > 1 && table->columns > 1;
    placement->stride =
        (placement->by_columns ? table->rows : table->columns) * table->element.size;
    return ok;
}

static bool read_header(kl_byte_stream *stream, kl_table *table, kl_binary_placement *placement,
                        kl_error *error)
{
    uint8_t start[MAGIC_SIZE + 6];
    if (!kl_stream_read(stream, 0, start, sizeof start, error)) {
        return false;
    }
    const uint8_t version = start[MAGIC_SIZE];
    if (memcmp(start, KL_NPY_MAGIC, MAGIC_SIZE) != 0 || version < 1 || version > 3) {
        return KL_FAIL(error, KL_BAD_INPUT, "%s is not a .npy file of version 1 to 3", table->name);
    }
    const kl_element length_type = {KL_ELEMENT_UNSIGNED, version == 1 ? 2 : 4,
                                    KL_HOST_IS_BIG_ENDIAN};
    const size_t length = (size_t)kl_element_value(length_type, start + MAGIC_SIZE + 2);
    const size_t header_start = MAGIC_SIZE + 2 + length_type.size;
    if (length > MAX_HEADER_SIZE) {
        return KL_FAIL(error, KL_BAD_INPUT,
                       "%s is damaged: its header claims to be %zu bytes long, and the limit is %d",
                       table->name, length, MAX_HEADER_SIZE);
    }
    placement->offset = header_start + length;
    char *header = kl_alloc(length + 1, 1);
    const bool ok =
        kl_stream_read(stream, header_start, header, length, error) &&
        (parse_header(header, table, placement) ||
         KL_FAIL(error, KL_BAD_INPUT,
                 "%s is damaged: its header gives no valid type, order and shape", table->name));
    free(header);
    return ok;
}

static bool check_size(const kl_table *table, uint64_t available, kl_error *error)
{
    uint64_t needed = 0;
    if (__builtin_mul_overflow(table->rows, table->columns, &needed) ||
        __builtin_mul_overflow(needed, table->element.size, &needed) || needed > available) {
        return KL_FAIL(error, KL_BAD_INPUT,
                       "%s is truncated: its header claims %" PRIu64 " x %zu values of %zu bytes, "
                       "but only %" PRIu64 " bytes follow it",
                       table->name, table->rows, table->columns, table->element.size, available);
    }
    return needed == available ||
           KL_FAIL(error, KL_BAD_INPUT,
                   "%s has %" PRIu64 " bytes after the %" PRIu64 " x %zu values that its header "
                   "claims; save one array a file",
                   table->name, available - needed, table->rows, table->columns);
}

kl_table *kl_npy_open(kl_byte_stream *stream, const char *name, kl_error *error)
{
    if (!stream) {
        return NULL;
    }
    kl_table shape = {.name = kl_format("%s", name)};
    kl_binary_placement placement = {0};
    if (read_header(stream, &shape, &placement, error) &&
        (shape.unusable || check_size(&shape, kl_stream_size(stream) - placement.offset, error))) {
        return kl_binary_table_new(shape, stream, placement);
    }
    free(shape.name);
    kl_stream_close(stream);
    return NULL;
}
