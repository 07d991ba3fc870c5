/* Trace files of any format as one stream of chunks, so that a set may exceed memory. */
#ifndef KL_TRACES_SOURCE_H
#define KL_TRACES_SOURCE_H

#include "base/json.h"
#include "traces/align/shift_counts.h"
#include "traces/request.h"

typedef struct kl_trace_source kl_trace_source;

/* Checks headers against file sizes, and the counts of all side files, before it returns. The
 * source keeps copies of the request's strings. */
kl_trace_source *kl_trace_source_open(const kl_trace_request *request, kl_error *error);
void kl_trace_source_close(kl_trace_source *source);

const kl_trace_set *kl_trace_source_set(const kl_trace_source *source);
/* Fails, naming the flag to give, when the set lacks the field. */
bool kl_trace_source_require(const kl_trace_source *source, kl_trace_field field, kl_error *error);

/* The next traces, at most `limit` and about a megabyte; none at the end. The chunk is valid until
 * the next call. A NaN, an infinity or a group other than 0 and 1 is bad input. */
bool kl_trace_source_next(kl_trace_source *source, size_t limit, kl_trace_chunk *chunk,
                          kl_error *error);
/* Goes back to the first trace. */
void kl_trace_source_rewind(kl_trace_source *source);
/* Until the next rewind, gives only the traces from `first` up to `end`, which are in the set. */
bool kl_trace_source_select(kl_trace_source *source, uint64_t first, uint64_t end, kl_error *error);
/* The next traces as the files have them. Select or rewind before any are read aligned. */
bool kl_trace_source_next_unaligned(kl_trace_source *source, size_t limit, kl_trace_chunk *chunk,
                                    kl_error *error);

/* A CRC-32 of all that shapes the traces from `first` up to `end`. Rewinds the source. */
bool kl_trace_source_checksum(kl_trace_source *source, uint64_t first, uint64_t end,
                              uint32_t *checksum, kl_error *error);

/* All zero without alignment. The second adds those of the next traces, aligned elsewhere. */
kl_shift_counts kl_trace_source_shifts(const kl_trace_source *source);
void kl_trace_source_add_shifts(kl_trace_source *source, const kl_shift_counts *counts);

/* Fails when writing a set to `path` would replace one of the files being read. */
bool kl_trace_source_check_spared(const kl_trace_source *source, const char *path, kl_error *error);

/* A new object: "files", "file_format", "traces", "samples", "first_sample", "sample_type", the
 * size of each field, and "notes", the sentences that say what was read from where. With alignment,
 * call it after the pass, when it also has the shifts. */
json_t *kl_trace_source_describe(const kl_trace_source *source);

#endif
