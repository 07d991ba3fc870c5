#include "traces/source.h"

#include <stdlib.h>

#include "traces/align/aligner.h"
#include "traces/names.h"
#include "traces/read/checksum.h"
#include "traces/read/reader.h"

enum {
    MAX_FILES_LISTED = 100
};

struct kl_trace_source {
    kl_trace_reader *reader;
    kl_aligner *aligner; /* NULL without alignment */
    kl_trace_set set;
    json_t *notes;
};

kl_trace_source *kl_trace_source_open(const kl_trace_request *request, kl_error *error)
{
    kl_trace_source *source = kl_alloc(1, sizeof *source);
    source->notes = json_array();
    source->reader = kl_reader_open(request, &source->set, source->notes, error);
    if (source->reader && request->align) {
        source->aligner = kl_aligner_new(source->reader, &source->set, request, error);
    }
    if (!source->reader || (request->align && !source->aligner)) {
        kl_trace_source_close(source);
        return NULL;
    }
    return source;
}

void kl_trace_source_close(kl_trace_source *source)
{
    if (source) {
        kl_aligner_free(source->aligner);
        kl_reader_close(source->reader);
        json_decref(source->notes);
        free(source);
    }
}

const kl_trace_set *kl_trace_source_set(const kl_trace_source *source)
{
    return &source->set;
}

bool kl_trace_source_require(const kl_trace_source *source, kl_trace_field field, kl_error *error)
{
    const char *name = kl_trace_field_name(field);
    return source->set.layout.field_sizes[field] > 0 ||
           KL_FAIL(error, KL_BAD_INPUT, "found no %s for %s; give them with --%s FILE", name,
                   kl_reader_file(source->reader, 0), name);
}

bool kl_trace_source_next(kl_trace_source *source, size_t limit, kl_trace_chunk *chunk,
                          kl_error *error)
{
    if (!kl_reader_next(source->reader, limit, chunk, error)) {
        return false;
    }
    if (source->aligner) {
        kl_aligner_apply(source->aligner, chunk);
    }
    return true;
}

void kl_trace_source_rewind(kl_trace_source *source)
{
    kl_reader_rewind(source->reader);
    if (source->aligner) {
        kl_aligner_move_to(source->aligner, 0);
    }
}

bool kl_trace_source_select(kl_trace_source *source, uint64_t first, uint64_t end, kl_error *error)
{
    if (source->aligner) {
        kl_aligner_move_to(source->aligner, first);
    }
    return kl_reader_select(source->reader, first, end, error);
}

bool kl_trace_source_next_unaligned(kl_trace_source *source, size_t limit, kl_trace_chunk *chunk,
                                    kl_error *error)
{
    return kl_reader_next(source->reader, limit, chunk, error);
}

bool kl_trace_source_checksum(kl_trace_source *source, uint64_t first, uint64_t end,
                              uint32_t *checksum, kl_error *error)
{
    const uint64_t pilots = source->aligner ? KL_MIN(source->set.trace_count, KL_PILOT_COUNT) : 0;
    *checksum = 0;
    const bool ok = kl_add_to_checksum(source->reader, 0, pilots, checksum, error) &&
                    kl_add_to_checksum(source->reader, first, end, checksum, error);
    kl_trace_source_rewind(source);
    return ok;
}

kl_shift_counts kl_trace_source_shifts(const kl_trace_source *source)
{
    return source->aligner ? kl_aligner_counts(source->aligner) : (kl_shift_counts){0};
}

void kl_trace_source_add_shifts(kl_trace_source *source, const kl_shift_counts *counts)
{
    if (source->aligner) {
        kl_aligner_add_counts(source->aligner, counts);
    }
}

bool kl_trace_source_check_spared(const kl_trace_source *source, const char *path, kl_error *error)
{
    bool ok = kl_reader_check_spared(source->reader, path, error);
    for (kl_trace_field field = 0; ok && field < KL_TRACE_FIELD_COUNT; field++) {
        char *side_file = kl_side_file_path(path, field);
        ok = kl_reader_check_spared(source->reader, side_file, error);
        free(side_file);
    }
    return ok;
}

json_t *kl_trace_source_describe(const kl_trace_source *source)
{
    const kl_trace_set *set = &source->set;
    const size_t file_count = kl_reader_file_count(source->reader);
    json_t *files = json_array();
    for (size_t i = 0; i < KL_MIN(file_count, MAX_FILES_LISTED); i++) {
        json_array_append_new(files, kl_json_text(kl_reader_file(source->reader, i)));
    }
    json_t *sizes = json_object();
    for (kl_trace_field field = 0; field < KL_TRACE_FIELD_COUNT; field++) {
        json_object_set_new(sizes, kl_trace_field_name(field),
                            json_integer((json_int_t)set->layout.field_sizes[field]));
    }
    json_t *description = json_pack(
        "{s:o, s:I, s:s, s:I, s:I, s:I, s:s, s:o, s:o}", "files", files, "file_count",
        (json_int_t)file_count, "file_format", set->format, "traces", (json_int_t)set->trace_count,
        "samples", (json_int_t)set->layout.sample_count, "first_sample",
        (json_int_t)set->first_sample, "sample_type", kl_sample_type_name(set->layout.type),
        "field_bytes", sizes, "notes", json_deep_copy(source->notes));
    if (source->aligner) {
        kl_aligner_describe(source->aligner, description);
    }
    return description;
}
