#include "traces/read/reader.h"

#include <stdlib.h>
#include <string.h>

#include "base/arena.h"
#include "base/file.h"
#include "traces/read/field.h"
#include "traces/read/file_list.h"
#include "traces/read/sample_check.h"
#include "traces/read/stamp.h"
#include "traces/read/trace_file.h"

enum {
    CHUNK_SIZE = 1 << 20,
    MAX_CHUNK_TRACES = 1 << 13,
    MAX_SAMPLES = 100 * 1000 * 1000 /* a trace is held in memory */
};

struct kl_trace_reader {
    kl_arena arena;
    kl_trace_request request;
    kl_name_list paths;
    kl_trace_set set;
    size_t stored_samples; /* a trace, before the range is applied */
    bool is_file_a_trace;
    kl_table *side_tables[KL_TRACE_FIELD_COUNT];
    kl_field_reader fields[KL_TRACE_FIELD_COUNT];
    uint32_t stamp; /* of the files opened so far */

    /* One file is open at a time, since a set may have more than the system allows. */
    kl_trace_file file;
    size_t open_index;
    size_t next_index;
    uint64_t next_row; /* in that file */
    uint64_t next_trace;
    uint64_t end_trace;

    size_t capacity;
    uint8_t *elements;
    uint8_t *samples;
    uint8_t *field_bytes[KL_TRACE_FIELD_COUNT];
};

static bool open_file(kl_trace_reader *self, size_t index, json_t *notes, kl_error *error)
{
    kl_trace_file *file = &self->file;
    kl_trace_file_close(file);
    *file = (kl_trace_file){self->paths.items[index], &self->request, self->paths.count > 1,
                            .notes = notes};
    self->open_index = SIZE_MAX;
    if (!kl_trace_file_open(file, error)) {
        return false;
    }
    kl_add_to_stamp(&self->stamp, file->path);
    kl_add_to_stamp(&self->stamp, file->samples->name);
    for (kl_trace_field field = 0; field < KL_TRACE_FIELD_COUNT; field++) {
        if (file->fields[field]) {
            kl_add_to_stamp(&self->stamp, file->fields[field]->name);
        }
        if (!self->side_tables[field]) {
            self->fields[field] = (kl_field_reader){0};
        }
        if (file->fields[field] &&
            !kl_field_reader_init(&self->fields[field], file->fields[field], field,
                                  file->samples->rows, file->samples->name, error)) {
            return false;
        }
    }
    self->open_index = index;
    return true;
}

static bool check_like_first(const kl_trace_reader *self, kl_error *error)
{
    const kl_trace_file *file = &self->file;
    const char *first = self->paths.items[0];
    const kl_sample_type type = kl_element_sample_type(file->samples->element);
    if (file->samples->columns != self->stored_samples || type != self->set.layout.type ||
        file->is_one_trace != self->is_file_a_trace) {
        return KL_FAIL(error, KL_BAD_INPUT, "%s has traces of %zu %s samples, but %s of %zu %s",
                       file->path, file->samples->columns, kl_sample_type_name(type), first,
                       self->stored_samples, kl_sample_type_name(self->set.layout.type));
    }
    for (kl_trace_field field = 0; field < KL_TRACE_FIELD_COUNT; field++) {
        if (self->fields[field].size != self->set.layout.field_sizes[field]) {
            return KL_FAIL(error, KL_BAD_INPUT, "%s has %s of %zu bytes, but %s of %zu", file->path,
                           kl_trace_field_name(field), self->fields[field].size, first,
                           self->set.layout.field_sizes[field]);
        }
    }
    return true;
}

static bool move_to_file(kl_trace_reader *self, size_t index, kl_error *error)
{
    if (index == self->open_index) {
        return true;
    }
    json_t *repeated_notes = json_array();
    const bool ok = open_file(self, index, repeated_notes, error) && check_like_first(self, error);
    json_decref(repeated_notes);
    return ok;
}

static void note_field(const kl_field_reader *reader, json_t *notes)
{
    const char *notation = reader->table->notation;
    kl_json_append_text(notes, "Took the %s from %s%s%s.", kl_trace_field_name(reader->field),
                        reader->table->name, notation ? ", as " : "", notation ? notation : "");
}

static bool open_first_file(kl_trace_reader *self, json_t *notes, kl_error *error)
{
    if (!open_file(self, 0, notes, error)) {
        return false;
    }
    const kl_table *samples = self->file.samples;
    self->stored_samples = samples->columns;
    self->is_file_a_trace = self->file.is_one_trace;
    self->set.format = self->file.format;
    self->set.trace_count = samples->rows;
    self->set.layout.type = kl_element_sample_type(samples->element);
    if (self->paths.count > 1) {
        kl_json_append_text(notes, "Took %zu files in the order %s, %s%s%s.", self->paths.count,
                            self->paths.items[0], self->paths.items[1],
                            self->paths.count > 2 ? " ... " : "",
                            self->paths.count > 2 ? self->paths.items[self->paths.count - 1] : "");
    } else if (strcmp(samples->name, self->file.path) != 0) {
        kl_json_append_text(notes, "Took the samples from %s.", samples->name);
    }
    for (size_t field = 0; field < KL_TRACE_FIELD_COUNT; field++) {
        self->set.layout.field_sizes[field] = self->fields[field].size;
        if (self->fields[field].table) {
            note_field(&self->fields[field], notes);
        }
    }
    return true;
}

/* An oscilloscope's files have no header to check, so they wait until they are read. */
static bool count_traces(kl_trace_reader *self, kl_error *error)
{
    if (self->is_file_a_trace) {
        self->set.trace_count = self->paths.count;
        for (size_t i = 1; i < self->paths.count; i++) {
            kl_add_to_stamp(&self->stamp, self->paths.items[i]);
        }
        return true;
    }
    for (size_t i = 1; i < self->paths.count; i++) {
        if (!move_to_file(self, i, error)) {
            return false;
        }
        self->set.trace_count += self->file.samples->rows;
    }
    return true;
}

static bool open_side_files(kl_trace_reader *self, json_t *notes, kl_error *error)
{
    const char *name = self->paths.count > 1 ? "the set" : self->paths.items[0];
    for (kl_trace_field field = 0; field < KL_TRACE_FIELD_COUNT; field++) {
        const char *path = self->request.fields[field];
        if (!path || path[0] == '@' || strcmp(path, "none") == 0) {
            continue;
        }
        kl_add_to_stamp(&self->stamp, path);
        self->side_tables[field] = kl_side_file_open(path, field, error);
        if (!self->side_tables[field] ||
            !kl_field_reader_init(&self->fields[field], self->side_tables[field], field,
                                  self->set.trace_count, name, error)) {
            if (self->is_file_a_trace && self->paths.count == 1) {
                kl_error_set(error, error->status, "%s; --rows takes a row as a trace",
                             error->message);
            }
            return false;
        }
        self->set.layout.field_sizes[field] = self->fields[field].size;
        note_field(&self->fields[field], notes);
    }
    return true;
}

static bool apply_limits(kl_trace_reader *self, kl_error *error)
{
    kl_index_range range = self->request.samples;
    if (range.end == 0 || range.end == SIZE_MAX) {
        range.end = self->stored_samples;
    }
    if (range.first >= range.end || range.end > self->stored_samples) {
        return KL_FAIL(error, KL_BAD_INPUT, "--samples must lie within 0:%zu, the samples of %s",
                       self->stored_samples, self->paths.items[0]);
    }
    if (range.end - range.first > MAX_SAMPLES) {
        return KL_FAIL(
            error, KL_BAD_INPUT,
            "%s has %zu samples a trace, and the limit is %d; take a part with --samples",
            self->paths.items[0], self->stored_samples, MAX_SAMPLES);
    }
    self->set.first_sample = range.first;
    self->set.layout.sample_count = range.end - range.first;
    if (self->request.trace_limit > 0) {
        self->set.trace_count = KL_MIN(self->set.trace_count, self->request.trace_limit);
    }
    return true;
}

static void allocate_chunk(kl_trace_reader *self)
{
    const kl_trace_layout *layout = &self->set.layout;
    const size_t row_size = layout->sample_count * kl_sample_size(layout->type);
    self->capacity = KL_MIN(CHUNK_SIZE / row_size + 1, MAX_CHUNK_TRACES);
    self->samples = kl_alloc_aligned(self->capacity, row_size);
    self->elements = kl_alloc(self->capacity * layout->sample_count, sizeof(long double));
    for (size_t field = 0; field < KL_TRACE_FIELD_COUNT; field++) {
        if (layout->field_sizes[field] > 0) {
            self->field_bytes[field] = kl_alloc(self->capacity, layout->field_sizes[field]);
        }
    }
}

static void keep_string(kl_arena *arena, const char **text)
{
    *text = *text ? kl_arena_string(arena, *text) : NULL;
}

kl_trace_reader *kl_reader_open(const kl_trace_request *request, kl_trace_set *set, json_t *notes,
                                kl_error *error)
{
    kl_trace_reader *self = kl_alloc(1, sizeof *self);
    self->request = *request;
    keep_string(&self->arena, &self->request.dataset);
    keep_string(&self->arena, &self->request.column);
    for (size_t field = 0; field < KL_TRACE_FIELD_COUNT; field++) {
        keep_string(&self->arena, &self->request.fields[field]);
    }
    if (!kl_list_trace_files(request, &self->paths, error) ||
        !open_first_file(self, notes, error) || !count_traces(self, error) ||
        !open_side_files(self, notes, error) || !apply_limits(self, error)) {
        kl_reader_close(self);
        return NULL;
    }
    allocate_chunk(self);
    kl_reader_rewind(self);
    self->set.stamp = self->stamp;
    *set = self->set;
    return self;
}

void kl_reader_close(kl_trace_reader *reader)
{
    if (!reader) {
        return;
    }
    kl_trace_file_close(&reader->file);
    for (size_t field = 0; field < KL_TRACE_FIELD_COUNT; field++) {
        kl_table_close(reader->side_tables[field]);
        free(reader->field_bytes[field]);
    }
    free(reader->elements);
    free(reader->samples);
    kl_name_list_free(&reader->paths);
    kl_arena_free(&reader->arena);
    free(reader);
}

size_t kl_reader_file_count(const kl_trace_reader *reader)
{
    return reader->paths.count;
}

const char *kl_reader_file(const kl_trace_reader *reader, size_t index)
{
    return reader->paths.items[index];
}

bool kl_reader_check_spared(const kl_trace_reader *reader, const char *path, kl_error *error)
{
    bool ok = true;
    for (size_t i = 0; ok && i < reader->paths.count; i++) {
        ok = kl_check_spares_source(path, reader->paths.items[i], error);
    }
    for (size_t field = 0; ok && field < KL_TRACE_FIELD_COUNT; field++) {
        ok = !reader->side_tables[field] ||
             kl_check_spares_source(path, reader->request.fields[field], error);
    }
    return ok || KL_FAIL(error, KL_BAD_INPUT, "%s is being read; write to another name", path);
}

static bool read_samples(kl_trace_reader *self, size_t count, kl_error *error)
{
    kl_table *table = self->file.samples;
    const kl_table_block block = {self->next_row, count, self->set.first_sample,
                                  self->set.layout.sample_count};
    const bool is_ready = kl_element_is_sample(table->element);
    if (!table->read(table, block, is_ready ? self->samples : self->elements, error)) {
        return false;
    }
    if (!is_ready) {
        kl_elements_to_samples(self->samples, table->element, self->elements,
                               count * block.columns);
    }
    return table->element.kind != KL_ELEMENT_FLOAT ||
           kl_check_samples(self->samples, self->set.layout.type, block, table->name, error);
}

/* Within the next file, which has so many rows. */
static void advance(kl_trace_reader *self, uint64_t count, uint64_t rows)
{
    self->next_trace += count;
    self->next_row += count;
    if (self->next_row == rows) {
        self->next_row = 0;
        self->next_index++;
    }
}

bool kl_reader_next(kl_trace_reader *reader, size_t limit, kl_trace_chunk *chunk, kl_error *error)
{
    *chunk = (kl_trace_chunk){.layout = reader->set.layout, .samples = reader->samples};
    const uint64_t left = KL_MIN(reader->end_trace - reader->next_trace, limit);
    if (left == 0) {
        return true;
    }
    if (!move_to_file(reader, reader->next_index, error)) {
        return false;
    }
    const uint64_t in_file = reader->file.samples->rows - reader->next_row;
    const size_t count = (size_t)KL_MIN(KL_MIN(left, in_file), reader->capacity);
    bool ok = read_samples(reader, count, error);
    for (size_t field = 0; ok && field < KL_TRACE_FIELD_COUNT; field++) {
        const uint64_t first = reader->side_tables[field] ? reader->next_trace : reader->next_row;
        uint8_t *bytes = reader->field_bytes[field];
        ok = !bytes || kl_field_read(&reader->fields[field], first, count, bytes, error);
        chunk->fields[field] = bytes;
    }
    chunk->count = count;
    advance(reader, count, reader->file.samples->rows);
    return ok;
}

void kl_reader_rewind(kl_trace_reader *reader)
{
    reader->next_index = 0;
    reader->next_row = 0;
    reader->next_trace = 0;
    reader->end_trace = reader->set.trace_count;
}

bool kl_reader_select(kl_trace_reader *reader, uint64_t first, uint64_t end, kl_error *error)
{
    if (first < reader->next_trace) {
        kl_reader_rewind(reader);
    }
    reader->end_trace = end;
    while (reader->next_trace < first) {
        if (!reader->is_file_a_trace && !move_to_file(reader, reader->next_index, error)) {
            return false;
        }
        const uint64_t rows = reader->is_file_a_trace ? 1 : reader->file.samples->rows;
        advance(reader, KL_MIN(first - reader->next_trace, rows - reader->next_row), rows);
    }
    return true;
}
