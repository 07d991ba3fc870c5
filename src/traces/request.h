/* Which traces to read and how, and what was found. */
#ifndef KL_TRACES_REQUEST_H
#define KL_TRACES_REQUEST_H

#include "traces/chunk.h"
#include "traces/range.h"

typedef struct {
    const char *const *paths; /* files, or folders of them; several make one set */
    size_t path_count;
    /* A file, or "@NAME" for an array of the trace file, or "@A:B" for bytes of a .trs record, or
     * "none". NULL takes the field from where the format usually keeps it, if it is there. */
    const char *fields[KL_TRACE_FIELD_COUNT];
    /* Fields the caller has no use for. Unless named above, they are neither sought nor read. */
    bool unwanted[KL_TRACE_FIELD_COUNT];
    size_t block_size;   /* bytes of a plaintext, where a format leaves that open; 0 means 16 */
    const char *dataset; /* the array of samples in an HDF5 or .npz file, or NULL */
    const char *column;  /* the name or number of a column of an oscilloscope's CSV, or NULL */
    bool row_a_trace;    /* read a CSV file so, even if it looks like an oscilloscope's */
    kl_index_range samples;
    uint64_t trace_limit; /* 0 takes all */
    bool align;
    kl_index_range align_window; /* {0} lets the source choose */
    size_t max_shift;            /* 0 lets the source choose */
} kl_trace_request;

typedef struct {
    kl_trace_layout layout;
    uint64_t trace_count; /* exact, and at least 1 */
    size_t first_sample;  /* the number in the file of a chunk's sample 0 */
    const char *format;
    uint32_t stamp; /* differs once any of its files is written to, replaced or copied */
} kl_trace_set;

#endif
