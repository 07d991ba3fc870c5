#include "traces/read/field.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

enum {
    MAX_FIELD_SIZE = 1024,
    MIN_NUMBERED_COLUMNS = 3
};

/* Signed bytes are what Java and some instruments make of 0x80 to 0xff. */
static bool convert(const kl_field_reader *reader, const uint8_t *elements, size_t count,
                    uint64_t first_trace, uint8_t *bytes, kl_error *error)
{
    const kl_element element = reader->table->element;
    const double highest = reader->field == KL_TRACE_GROUP ? 1 : UINT8_MAX;
    if (element.size == 1 && reader->field != KL_TRACE_GROUP) {
        memcpy(bytes, elements, count);
        return true;
    }
    for (size_t i = 0; i < count; i++) {
        const double value = kl_element_value(element, elements + i * element.size);
        if (!(value >= 0 && value <= highest) || value != (uint8_t)value) {
            return KL_FAIL(error, KL_BAD_INPUT, "%s: trace %" PRIu64 " (from 0) has %g, but %s",
                           reader->table->name, first_trace + i / reader->size, value,
                           highest == 1 ? "a group is 0 or 1"
                                        : "a byte is a whole number from 0 to 255");
        }
        bytes[i] = (uint8_t)value;
    }
    return true;
}

bool kl_field_read(const kl_field_reader *reader, uint64_t first, size_t count, uint8_t *bytes,
                   kl_error *error)
{
    kl_table_block block = {first, count, 0, reader->size};
    if (reader->arrangement == KL_FIELD_ROW_EACH_BELOW_NUMBERING) {
        block.first_row++;
    } else if (reader->arrangement == KL_FIELD_COLUMN_EACH) {
        block = (kl_table_block){0, 1, (size_t)first, count};
    } else if (reader->arrangement == KL_FIELD_ONE_FOR_ALL) {
        block = (kl_table_block){0, 1, 0, reader->size};
    }
    const size_t stored = block.rows * block.columns;
    uint8_t *elements = kl_alloc(stored, reader->table->element.size);
    const bool ok = reader->table->read(reader->table, block, elements, error) &&
                    convert(reader, elements, stored, first, bytes, error);
    free(elements);
    for (size_t done = stored; ok && done < count * reader->size; done += stored) {
        memcpy(bytes + done, bytes, stored);
    }
    return ok;
}

/* What pandas writes above columns that have no names. */
static bool starts_with_numbering(const kl_field_reader *reader)
{
    uint8_t row[MAX_FIELD_SIZE];
    kl_error ignored;
    bool counts = reader->table->notation && reader->size >= MIN_NUMBERED_COLUMNS &&
                  kl_field_read(reader, 0, 1, row, &ignored);
    for (size_t i = 0; counts && i < reader->size; i++) {
        counts = row[i] == i;
    }
    return counts;
}

bool kl_field_reader_init(kl_field_reader *reader, kl_table *table, kl_trace_field field,
                          uint64_t trace_count, const char *traces_name, kl_error *error)
{
    if (!kl_table_check(table, error)) {
        return false;
    }
    const char *name = kl_trace_field_name(field);
    *reader = (kl_field_reader){table, field, KL_FIELD_ROW_EACH, table->columns};
    uint64_t count = table->rows;
    if (field == KL_TRACE_GROUP && table->rows == 1) {
        *reader = (kl_field_reader){table, field, KL_FIELD_COLUMN_EACH, 1};
        count = table->columns;
    }
    const size_t most = field == KL_TRACE_GROUP ? 1 : MAX_FIELD_SIZE;
    if (reader->size > most) {
        return KL_FAIL(error, KL_BAD_INPUT,
                       "%s has %zu values in a row, too many for %s: the limit is %zu", table->name,
                       reader->size, name, most);
    }
    if (field == KL_TRACE_KEY && count == 1) {
        reader->arrangement = KL_FIELD_ONE_FOR_ALL;
    } else if (count == trace_count + 1 && starts_with_numbering(reader)) {
        reader->arrangement = KL_FIELD_ROW_EACH_BELOW_NUMBERING;
    } else if (count != trace_count) {
        return KL_FAIL(error, KL_BAD_INPUT,
                       "unequal counts: %s has %" PRIu64 " %s, but %s has %" PRIu64 " traces",
                       table->name, count, name, traces_name, trace_count);
    }
    return true;
}
