#include "traces/read/trace_file.h"

#include <stdlib.h>
#include <string.h>

#include "base/file.h"
#include "traces/names.h"
#include "traces/read/npy.h"
#include "traces/text/byte_table.h"

typedef struct {
    const char *name;
    const char *magic;
    const char *endings[3];
    bool (*open)(kl_trace_file *file, kl_error *error);
    bool has_datasets;
    bool has_named_fields;
} file_format;

static bool open_npy(kl_trace_file *file, kl_error *error)
{
    file->samples = kl_npy_open(kl_stream_open_file(file->path, error), file->path, error);
    bool ok = file->samples != NULL;
    for (kl_trace_field field = 0; ok && field < KL_TRACE_FIELD_COUNT; field++) {
        char *path = kl_side_file_path(file->path, field);
        if (kl_field_is_sought(file->request, field) && kl_path_exists(path)) {
            file->fields[field] = kl_npy_open(kl_stream_open_file(path, error), path, error);
            ok = file->fields[field] != NULL;
        }
        free(path);
    }
    return ok;
}

static const file_format formats[] = {
    {"npy", KL_NPY_MAGIC, {".npy"}, open_npy, false, false},
    {"npz", "PK\x03\x04", {".npz"}, kl_open_npz, true, true},
    {"hdf5", "\x89HDF\r\n", {".h5", ".hdf5", ".ets"}, kl_open_hdf5, true, true},
    {"trs", NULL, {".trs"}, kl_open_trs, false, true},
    {"chipwhisperer", NULL, {".cfg"}, kl_open_chipwhisperer, false, false},
};
static const file_format csv_format = {"csv", NULL, {NULL}, kl_open_csv, false, true};

static const file_format *format_by_ending(const char *path)
{
    for (const file_format *format = formats; format < formats + KL_COUNT(formats); format++) {
        for (size_t i = 0; i < KL_COUNT(format->endings) && format->endings[i]; i++) {
            if (kl_has_ending(path, format->endings[i])) {
                return format;
            }
        }
    }
    return &csv_format;
}

static const file_format *format_of(const char *path, kl_error *error)
{
    kl_byte_stream *stream = kl_stream_open_file(path, error);
    if (!stream) {
        return NULL;
    }
    char start[8] = {0};
    const size_t length = (size_t)KL_MIN(kl_stream_size(stream), sizeof start);
    const bool ok = (length > 0 || KL_FAIL(error, KL_BAD_INPUT, "%s is empty", path)) &&
                    kl_stream_read(stream, 0, start, length, error);
    kl_stream_close(stream);
    for (size_t i = 0; ok && i < KL_COUNT(formats); i++) {
        if (formats[i].magic && memcmp(start, formats[i].magic, strlen(formats[i].magic)) == 0) {
            return &formats[i];
        }
    }
    return ok ? format_by_ending(path) : NULL;
}

/* A flag that the format would ignore means that the user expects something else of the file. */
static bool check_flags_apply(const kl_trace_file *file, const file_format *format, kl_error *error)
{
    const kl_trace_request *request = file->request;
    if (request->dataset && !format->has_datasets) {
        return KL_FAIL(error, KL_BAD_INPUT, "--dataset is for HDF5 and .npz files, and %s is %s",
                       file->path, format->name);
    }
    if ((request->column || request->row_a_trace) && format != &csv_format) {
        return KL_FAIL(error, KL_BAD_INPUT, "--column and --rows are for CSV files, and %s is %s",
                       file->path, format->name);
    }
    for (kl_trace_field field = 0; field < KL_TRACE_FIELD_COUNT; field++) {
        if (kl_requested_array(request, field) && !format->has_named_fields) {
            return KL_FAIL(error, KL_BAD_INPUT, "%s has no named arrays; give --%s a file",
                           file->path, kl_trace_field_name(field));
        }
    }
    return true;
}

/* An array that nobody asked for must not keep the traces from being read. */
static void drop_unusable_fields(kl_trace_file *file)
{
    for (kl_trace_field field = 0; field < KL_TRACE_FIELD_COUNT; field++) {
        kl_table *table = file->fields[field];
        if (table && table->unusable && kl_field_is_sought(file->request, field)) {
            kl_json_append_text(file->notes, "Left out %s, which %s.", table->name,
                                table->unusable);
            kl_table_close(table);
            file->fields[field] = NULL;
        }
    }
}

bool kl_trace_file_open(kl_trace_file *file, kl_error *error)
{
    const file_format *format = format_of(file->path, error);
    if (!format || !check_flags_apply(file, format, error)) {
        return false;
    }
    file->format = format->name;
    if (!format->open(file, error)) {
        return false;
    }
    drop_unusable_fields(file);
    return kl_table_check(file->samples, error);
}

void kl_trace_file_close(kl_trace_file *file)
{
    kl_table_close(file->samples);
    for (size_t field = 0; field < KL_TRACE_FIELD_COUNT; field++) {
        kl_table_close(file->fields[field]);
    }
    *file = (kl_trace_file){0};
}

kl_table *kl_side_file_open(const char *path, kl_trace_field field, kl_error *error)
{
    const file_format *format = format_of(path, error);
    if (format == &csv_format) {
        return kl_byte_table_open(path, field, NULL, error);
    }
    if (format && format->open != open_npy) {
        kl_error_set(error, KL_BAD_INPUT,
                     "--%s takes a .npy or text file, and %s is %s; for an array of the trace file "
                     "itself, give @NAME",
                     kl_trace_field_name(field), path, format->name);
        return NULL;
    }
    return format ? kl_npy_open(kl_stream_open_file(path, error), path, error) : NULL;
}
