#include "cli/flags/trace.h"

#include <stdio.h>
#include <stdlib.h>

#include "cli/flags/given.h"

const kl_flag kl_trace_flags[] = {
    {"traces", 0, "FILE", "measured traces: a file, several, or a folder of them"},
    {"plaintexts", 0, "FILE", "a .npy or text file, or @NAME inside the trace file"},
    {"ciphertexts", 0, "FILE", "likewise; @A:B takes bytes of a .trs file's data"},
    {"keys", 0, "FILE", "likewise: a key for each trace, or one for all"},
    {"groups", 0, "FILE", "likewise: 0 or 1 for each trace"},
    {"dataset", 0, "NAME", "the array of samples in an HDF5 or .npz file"},
    {"column", 0, "NAME", "the channel of an oscilloscope's CSV, by name or number"},
    {"rows", 0, NULL, "read CSV as a row a trace, whatever it looks like"},
    {"samples", 0, "A:B", "use samples A to B-1 only, counted from 0"},
    {"align", 0, NULL, "shift each trace to match the first"},
    {"align-window", 0, "A:B", "align on these samples (default: chosen from the traces)"},
    {"max-shift", 0, "N", "align by at most this many samples"},
    {0},
};

static bool read_range(const kl_arguments *arguments, const char *name, kl_index_range *range,
                       kl_error *error)
{
    const char *text = kl_flag_text(arguments, name);
    return !text || kl_parse_index_range(text, range) ||
           KL_FAIL(error, KL_BAD_INPUT,
                   "--%s takes a first sample and a larger end, such as 100:400, not '%s'", name,
                   text);
}

static bool read_request(const kl_arguments *arguments, kl_trace_request *request, kl_error *error)
{
    for (kl_trace_field field = 0; field < KL_TRACE_FIELD_COUNT; field++) {
        request->fields[field] = kl_flag_text(arguments, kl_trace_field_name(field));
    }
    request->dataset = kl_flag_text(arguments, "dataset");
    request->column = kl_flag_text(arguments, "column");
    request->row_a_trace = kl_flag_given(arguments, "rows");
    request->align = kl_flag_given(arguments, "align") ||
                     kl_flag_given(arguments, "align-window") ||
                     kl_flag_given(arguments, "max-shift");
    uint64_t max_shift = 0;
    const bool ok = read_range(arguments, "samples", &request->samples, error) &&
                    read_range(arguments, "align-window", &request->align_window, error) &&
                    kl_flag_integer(arguments, "max-shift", 1, INT32_MAX, &max_shift, error);
    request->max_shift = (size_t)max_shift;
    return ok;
}

kl_trace_source *kl_open_trace_flags(const kl_arguments *arguments, kl_trace_request request,
                                     kl_error *error)
{
    if (!read_request(arguments, &request, error)) {
        return NULL;
    }
    kl_flag_values paths = kl_values_of_flag(arguments, "traces");
    for (size_t i = 0; i < arguments->operands.count; i++) {
        KL_PUSH(paths, arguments->operands.items[i]);
    }
    request.paths = paths.items;
    request.path_count = paths.count;
    kl_trace_source *source = kl_trace_source_open(&request, error);
    free(paths.items);
    return source;
}

void kl_print_trace_notes(const json_t *description)
{
    const json_t *notes = json_object_get(description, "notes");
    for (size_t i = 0; i < json_array_size(notes); i++) {
        puts(json_string_value(json_array_get(notes, i)));
    }
}
