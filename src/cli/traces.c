#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#include "base/file.h"
#include "base/progress.h"
#include "cli/commands.h"
#include "cli/flags/trace.h"
#include "traces/writer.h"

static const kl_flag traces_flags[] = {
    {"output", 'o', "FILE", "write the set as .npy, .trs, .h5, .hdf5 or .ets"},
    {"count", 'n', "N", "take the first N traces only"},
    {"json", 0, NULL, "print the description as JSON"},
    {0},
};

typedef struct {
    double lowest;
    double highest;
} value_range;

static void widen_range(value_range *range, const kl_trace_chunk *chunk, double *trace)
{
    for (size_t t = 0; t < chunk->count; t++) {
        kl_chunk_to_doubles(trace, chunk, t, 0, chunk->layout.sample_count);
        for (size_t i = 0; i < chunk->layout.sample_count; i++) {
            range->lowest = KL_MIN(range->lowest, trace[i]);
            range->highest = KL_MAX(range->highest, trace[i]);
        }
    }
}

static bool read_all(kl_trace_source *source, kl_trace_writer *writer, value_range *range,
                     kl_error *error)
{
    const kl_trace_set *set = kl_trace_source_set(source);
    kl_progress_line progress = kl_progress_line_begin("traces", set->trace_count);
    double *trace = kl_alloc(set->layout.sample_count, sizeof *trace);
    kl_trace_chunk chunk = {0};
    bool ok = true;
    for (uint64_t done = 0; ok && done < set->trace_count; done += chunk.count) {
        kl_progress_line_show(&progress, done);
        ok = kl_trace_source_next(source, SIZE_MAX, &chunk, error) &&
             (!writer || kl_trace_writer_add(writer, &chunk, error));
        if (ok) {
            widen_range(range, &chunk, trace);
        }
    }
    free(trace);
    kl_progress_line_end(&progress);
    return ok && (!writer || kl_trace_writer_commit(writer, error));
}

static void print_set(const kl_trace_set *set, value_range range, const char *output)
{
    printf("%" PRIu64 " %s of %zu %s samples (%s), from %g to %g.\n", set->trace_count,
           set->trace_count == 1 ? "trace" : "traces", set->layout.sample_count,
           kl_sample_type_name(set->layout.type), set->format, range.lowest, range.highest);
    for (kl_trace_field field = 0; field < KL_TRACE_GROUP; field++) {
        if (set->layout.field_sizes[field] > 0) {
            printf("The %s have %zu bytes.\n", kl_trace_field_name(field),
                   set->layout.field_sizes[field]);
        }
    }
    if (output) {
        printf("Wrote %s.\n", output);
    }
}

static void report(const kl_trace_source *source, value_range range, const kl_arguments *arguments)
{
    json_t *description = kl_trace_source_describe(source);
    if (kl_flag_given(arguments, "json")) {
        json_t *document = kl_json_result("traces");
        json_object_update(document, description);
        json_object_set_new(document, "lowest", json_real(range.lowest));
        json_object_set_new(document, "highest", json_real(range.highest));
        kl_json_print(document);
        json_decref(document);
    } else {
        kl_print_trace_notes(description);
        print_set(kl_trace_source_set(source), range, kl_flag_text(arguments, "output"));
    }
    json_decref(description);
}

static bool run_traces(const kl_arguments *arguments, kl_error *error)
{
    kl_trace_request request = {0};
    const char *output = kl_flag_text(arguments, "output");
    if (!kl_flag_integer(arguments, "count", 1, INT64_MAX, &request.trace_limit, error) ||
        (output && !kl_trace_writer_check_path(output, error))) {
        return false;
    }
    kl_trace_source *source = kl_open_trace_flags(arguments, request, error);
    kl_trace_writer *writer = NULL;
    if (source && output && kl_trace_source_check_spared(source, output, error)) {
        writer = kl_trace_writer_open(output, &kl_trace_source_set(source)->layout, error);
    }
    value_range range = {INFINITY, -INFINITY};
    const bool ok = source && (writer || !output) && read_all(source, writer, &range, error);
    if (ok) {
        report(source, range, arguments);
    }
    kl_trace_writer_close(writer);
    kl_trace_source_close(source);
    return ok;
}

const kl_command kl_traces_command = {
    .name = "traces",
    .usage = "FILE... [-o FILE]",
    .summary = "describe, check, align and convert trace files",
    .details = "Reads a whole set as tvla and cpa would, and says what it found. It reads .npy,\n"
               ".npz, .trs, HDF5 (ETS and ASCAD), ChipWhisperer projects, and CSV with a row or\n"
               "a file a trace.\n",
    .example = "keylathe traces captures/ --column CH2 --plaintexts in.txt --align -o set.h5",
    .max_operands = SIZE_MAX,
    .flag_tables = {traces_flags, kl_trace_flags},
    .run = run_traces,
};
