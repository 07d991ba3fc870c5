/* The files and side files of a request, read in order as one set. */
#ifndef KL_TRACES_READ_READER_H
#define KL_TRACES_READ_READER_H

#include "base/json.h"
#include "traces/request.h"

typedef struct kl_trace_reader kl_trace_reader;

/* Fills `set`, and appends to `notes` what was read from where. Ignores alignment. */
kl_trace_reader *kl_reader_open(const kl_trace_request *request, kl_trace_set *set, json_t *notes,
                                kl_error *error);
void kl_reader_close(kl_trace_reader *reader);
size_t kl_reader_file_count(const kl_trace_reader *reader);
const char *kl_reader_file(const kl_trace_reader *reader, size_t index);
/* Fails when `path` is a file of the set, or a side file that was asked for. */
bool kl_reader_check_spared(const kl_trace_reader *reader, const char *path, kl_error *error);

/* As kl_trace_source_next() and its kin. */
bool kl_reader_next(kl_trace_reader *reader, size_t limit, kl_trace_chunk *chunk, kl_error *error);
void kl_reader_rewind(kl_trace_reader *reader);
bool kl_reader_select(kl_trace_reader *reader, uint64_t first, uint64_t end, kl_error *error);

#endif
