/* Samples in CSV: a row a trace, or an oscilloscope's export with one trace down a column.
 * Declared in trace_file.h. */
#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "traces/names.h"
#include "traces/read/trace_file.h"
#include "traces/text/byte_table.h"
#include "traces/text/sheet.h"

enum {
    MAX_SCOPE_COLUMNS = 9, /* time and eight channels */
    MIN_BLOCK_DIGITS = 16,
    MIN_AXIS_COLUMNS = 3,
    MAX_COLUMNS_SHOWN = 12
};

typedef struct {
    kl_table table;
    kl_sheet sheet;
    KL_LIST(size_t) chosen; /* the sheet's columns of samples */
    uint64_t skipped_rows;
} csv_table;

static bool is_value(const char *cell)
{
    double number = 0;
    uint8_t group = 0;
    return kl_parse_number(cell, &number) || kl_parse_group_word(cell, &group) ||
           (strlen(cell) >= MIN_BLOCK_DIGITS && kl_is_hex(cell));
}

static bool read_rows(kl_table *table, kl_table_block block, void *elements, kl_error *error)
{
    csv_table *self = (csv_table *)table;
    double *value = elements;
    bool ok = true;
    for (size_t row = 0; ok && row < block.rows; row++) {
        ok = kl_sheet_read_row(&self->sheet, self->skipped_rows + block.first_row + row, error);
        for (size_t i = 0; ok && i < block.columns; i++) {
            const size_t column = self->chosen.items[block.first_column + i];
            ok = kl_sheet_number(&self->sheet, column, value++, error);
        }
    }
    return ok;
}

static bool read_channel(kl_table *table, kl_table_block block, void *elements, kl_error *error)
{
    csv_table *self = (csv_table *)table;
    bool ok = true;
    for (size_t i = 0; ok && i < block.columns; i++) {
        ok = kl_sheet_read_row(&self->sheet, block.first_column + i, error) &&
             kl_sheet_number(&self->sheet, self->chosen.items[0], (double *)elements + i, error);
    }
    return ok;
}

static void release(kl_table *table)
{
    csv_table *self = (csv_table *)table;
    kl_sheet_close(&self->sheet);
    free(self->chosen.items);
}

static void add_column_name(kl_text *text, const kl_sheet *sheet, size_t index)
{
    const kl_sheet_column *column = &sheet->columns[index];
    kl_text_printf(text, "%s%zu", text->length ? ", " : "", index + 1);
    if (column->heading[0]) {
        kl_text_printf(text, " (%.40s%s%.40s)", column->upper_heading,
                       column->upper_heading[0] ? " " : "", column->heading);
    }
}

static bool is_headed_time(const kl_sheet_column *column)
{
    return kl_names_time(column->heading) || kl_names_time(column->upper_heading);
}

/* `chosen` still holds every column with values. */
static bool is_scope_export(const csv_table *self, const kl_trace_file *file)
{
    const kl_sheet_column *first = &self->sheet.columns[self->chosen.items[0]];
    if (file->request->column || file->request->row_a_trace) {
        return !file->request->row_a_trace;
    }
    if (self->chosen.count > MAX_SCOPE_COLUMNS || self->sheet.rows <= self->chosen.count) {
        return false;
    }
    return file->is_one_of_many || is_headed_time(first) || (first->rises_evenly && !first->counts);
}

static bool choose_channel(csv_table *self, const char *name, kl_error *error)
{
    const kl_sheet *sheet = &self->sheet;
    const kl_sheet_column *first = &sheet->columns[self->chosen.items[0]];
    if (!name && self->chosen.count == 1 && first->rises_evenly && is_headed_time(first)) {
        return KL_FAIL(error, KL_BAD_INPUT, "%s has a time axis, but no channel", sheet->path);
    }
    const size_t first_channel =
        self->chosen.count > 1 && (first->rises_evenly || is_headed_time(first));
    const size_t channel =
        name ? kl_sheet_find_column(sheet, name) : self->chosen.items[first_channel];
    if (name ? channel < sheet->width : self->chosen.count == first_channel + 1) {
        self->chosen.items[0] = channel;
        return true;
    }
    kl_text choices = {0};
    for (size_t i = first_channel; i < KL_MIN(self->chosen.count, MAX_COLUMNS_SHOWN); i++) {
        add_column_name(&choices, sheet, self->chosen.items[i]);
    }
    kl_error_set(error, KL_BAD_INPUT, "%s: choose a channel with --column, from %s%s", sheet->path,
                 kl_text_string(&choices), name ? "" : "; or give --rows if each row is a trace");
    kl_text_free(&choices);
    return false;
}

static bool open_as_one_trace(csv_table *self, kl_trace_file *file, kl_error *error)
{
    for (kl_trace_field field = 0; field < KL_TRACE_FIELD_COUNT; field++) {
        if (kl_requested_array(file->request, field)) {
            return KL_FAIL(error, KL_BAD_INPUT, "%s is one trace; give --%s a file", file->path,
                           kl_trace_field_name(field));
        }
    }
    if (!choose_channel(self, file->request->column, error)) {
        return false;
    }
    self->table.rows = 1;
    self->table.columns = (size_t)self->sheet.rows;
    self->table.read = read_channel;
    file->is_one_trace = true;
    kl_text name = {0};
    add_column_name(&name, &self->sheet, self->chosen.items[0]);
    kl_json_append_text(file->notes,
                        "Took a file as one trace, down column %s from line %" PRIu64
                        "; --rows takes a row as a trace.",
                        kl_text_string(&name), self->sheet.first_line);
    kl_text_free(&name);
    return true;
}

/* Keeps the columns of samples in `chosen`, and marks the fields that the others hold. */
static void drop_other_columns(csv_table *self, const kl_trace_file *file, bool *has_field)
{
    const kl_sheet *sheet = &self->sheet;
    kl_text dropped = {0};
    size_t kept = 0;
    size_t requested[KL_TRACE_FIELD_COUNT];
    for (kl_trace_field field = 0; field < KL_TRACE_FIELD_COUNT; field++) {
        const char *name = kl_requested_array(file->request, field);
        requested[field] = name ? kl_sheet_find_column(sheet, name) : sheet->width;
    }
    for (size_t index = 0; index < sheet->width; index++) {
        const kl_sheet_column *column = &sheet->columns[index];
        bool is_other =
            !column->had_values ||
            (index == 0 && sheet->width > 1 &&
             (column->counts || kl_names_index(column->heading) || kl_names_time(column->heading)));
        for (kl_trace_field field = 0; field < KL_TRACE_FIELD_COUNT; field++) {
            const bool holds = index == requested[field] || kl_sheet_column_holds(column, field);
            has_field[field] |= holds;
            is_other |= holds;
        }
        if (!is_other) {
            self->chosen.items[kept++] = index;
        } else if (index - kept < MAX_COLUMNS_SHOWN) {
            add_column_name(&dropped, sheet, index);
        }
    }
    if (dropped.length > 0) {
        kl_json_append_text(file->notes, "Columns not taken as samples: %s%s.", dropped.bytes,
                            sheet->width - kept > MAX_COLUMNS_SHOWN ? " and more" : "");
    }
    self->chosen.count = kept;
    kl_text_free(&dropped);
}

/* Whether the row rises in even steps from 0 or 1, as sample numbers and times do. */
static bool row_is_axis(csv_table *self, uint64_t row)
{
    const size_t count = self->chosen.count;
    double *values = kl_alloc(count, sizeof *values);
    kl_error reported_later;
    bool is_axis =
        read_rows(&self->table, (kl_table_block){row, 1, 0, count}, values, &reported_later);
    const double step = (values[count - 1] - values[0]) / (double)(count - 1);
    is_axis &= step > 0 && (count > MAX_SCOPE_COLUMNS || (step == 1 && values[0] == 0));
    for (size_t i = 0; is_axis && i < count; i++) {
        is_axis = fabs(values[i] - values[0] - step * (double)i) < step / 100;
    }
    free(values);
    return is_axis;
}

static bool open_as_rows(csv_table *self, kl_trace_file *file, kl_error *error)
{
    bool has_field[KL_TRACE_FIELD_COUNT] = {false};
    drop_other_columns(self, file, has_field);
    if (self->chosen.count >= MIN_AXIS_COLUMNS && self->sheet.rows > 1 &&
        !self->sheet.columns[self->sheet.width - 1].heading[0]) {
        self->skipped_rows = row_is_axis(self, 0) && !row_is_axis(self, 1);
    }
    self->table.rows = self->sheet.rows - self->skipped_rows;
    self->table.columns = self->chosen.count;
    self->table.read = read_rows;
    kl_json_append_text(
        file->notes, "Took a row as a trace, %s line %" PRIu64 "%s.",
        self->skipped_rows ? "below the numbering on" : "from", self->sheet.first_line,
        self->chosen.count > MAX_SCOPE_COLUMNS ? "" : "; --column takes one column as a trace");
    for (kl_trace_field field = 0; field < KL_TRACE_FIELD_COUNT; field++) {
        const char *name = kl_requested_array(file->request, field);
        if (name || (has_field[field] && kl_field_is_sought(file->request, field))) {
            file->fields[field] = kl_byte_table_open(file->path, field, name, error);
            if (!file->fields[field]) {
                return false;
            }
        }
    }
    return true;
}

bool kl_open_csv(kl_trace_file *file, kl_error *error)
{
    csv_table *self = kl_alloc(1, sizeof *self);
    self->table = (kl_table){
        .name = kl_format("%s", file->path),
        .element = {KL_ELEMENT_FLOAT, sizeof(double), false},
        .release = release,
    };
    file->samples = &self->table;
    if (!kl_sheet_open(&self->sheet, file->path, is_value, error)) {
        return false;
    }
    self->chosen.items = kl_alloc(self->sheet.width, sizeof *self->chosen.items);
    for (size_t i = 0; i < self->sheet.width; i++) {
        if (self->sheet.columns[i].has_values) {
            self->chosen.items[self->chosen.count++] = i;
        }
    }
    return is_scope_export(self, file) ? open_as_one_trace(self, file, error)
                                       : open_as_rows(self, file, error);
}
