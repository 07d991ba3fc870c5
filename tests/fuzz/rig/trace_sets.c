#include "rig/trace_sets.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <zlib.h>

#include "traces/source.h"

enum {
    /* A few packed bytes can stand for more traces than a run has time for. */
    MOST_TRACES = 200
};

static void set_field(kl_trace_request *request, const char *name, const char *value,
                      fuzz_part side)
{
    for (kl_trace_field field = 0; field < KL_TRACE_FIELD_COUNT; field++) {
        if (strcmp(name, kl_trace_field_name(field)) != 0) {
            continue;
        }
        if (strcmp(value, "side") == 0) {
            request->fields[field] = fuzz_part_file("side.txt", side);
        } else {
            request->fields[field] = value[0] == '@' ? value : "none";
        }
    }
}

static void set_flags(kl_trace_request *request, char *flags, fuzz_part side)
{
    for (char *value = strsep(&flags, " "); value; value = strsep(&flags, " ")) {
        const char *name = strsep(&value, "=");
        kl_index_range range;
        if (!value) {
            request->row_a_trace |= strcmp(name, "rows") == 0;
        } else if (strcmp(name, "column") == 0) {
            request->column = value;
        } else if (strcmp(name, "dataset") == 0) {
            request->dataset = value;
        } else if (strcmp(name, "samples") == 0 && kl_parse_index_range(value, &range)) {
            request->samples = range;
        } else {
            set_field(request, name, value, side);
        }
    }
}

static uLong add_trace(uLong checksum, const kl_trace_chunk *chunk, size_t trace)
{
    const size_t count = chunk->layout.sample_count;
    double *values = kl_alloc(count, sizeof *values);
    kl_chunk_to_doubles(values, chunk, trace, 0, count);
    for (size_t i = 0; i < count; i++) {
        FUZZ_REQUIRE(isfinite(values[i]));
    }
    checksum = crc32_z(checksum, (const uint8_t *)values, count * sizeof *values);
    free(values);
    for (kl_trace_field field = 0; field < KL_TRACE_FIELD_COUNT; field++) {
        const size_t size = chunk->layout.field_sizes[field];
        FUZZ_REQUIRE((size > 0) == (chunk->fields[field] != NULL));
        if (size > 0) {
            checksum = crc32_z(checksum, chunk->fields[field] + trace * size, size);
            FUZZ_REQUIRE(field != KL_TRACE_GROUP || chunk->fields[field][trace] <= 1);
        }
    }
    return checksum;
}

static bool read_all(kl_trace_source *source, size_t step, uLong *checksum)
{
    uint64_t count = 0;
    kl_trace_chunk chunk;
    do {
        kl_error error = {0};
        if (!fuzz_accepted(kl_trace_source_next(source, step, &chunk, &error), &error)) {
            return false;
        }
        FUZZ_REQUIRE(chunk.count <= step);
        for (size_t trace = 0; trace < chunk.count; trace++) {
            *checksum = add_trace(*checksum, &chunk, trace);
        }
        count += chunk.count;
    } while (chunk.count > 0);
    FUZZ_REQUIRE(count == kl_trace_source_set(source)->trace_count);
    return true;
}

/* Neither a rewind nor the size of the chunks may change what is read. */
static void read_twice(kl_trace_source *source)
{
    const kl_trace_set *set = kl_trace_source_set(source);
    FUZZ_REQUIRE(set->trace_count > 0 && set->layout.sample_count > 0);
    uLong at_once = 0;
    uLong in_steps = 0;
    if (read_all(source, SIZE_MAX, &at_once)) {
        kl_trace_source_rewind(source);
        FUZZ_REQUIRE(read_all(source, 2, &in_steps));
        FUZZ_REQUIRE(at_once == in_steps);
    }
    json_t *description = kl_trace_source_describe(source);
    FUZZ_REQUIRE(description);
    json_decref(description);
}

void fuzz_trace_set(const char *path, fuzz_part flags, fuzz_part side)
{
    kl_trace_request request = {.paths = &path, .path_count = 1, .trace_limit = MOST_TRACES};
    char *words = fuzz_string(flags.bytes, flags.size);
    set_flags(&request, words, side);
    kl_error error = {0};
    kl_trace_source *source = kl_trace_source_open(&request, &error);
    if (fuzz_accepted(source != NULL, &error)) {
        read_twice(source);
    }
    kl_trace_source_close(source);
    free(words);
}
