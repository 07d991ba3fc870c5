/* Shifts each trace of a stream by whole samples to match the first. */
#ifndef KL_TRACES_ALIGN_ALIGNER_H
#define KL_TRACES_ALIGN_ALIGNER_H

#include "traces/align/shift_counts.h"
#include "traces/read/reader.h"

enum {
    KL_PILOT_COUNT = 32 /* the first traces, which decide how all are aligned */
};

typedef struct kl_aligner kl_aligner;

/* Reads the first traces, and rewinds the reader. */
kl_aligner *kl_aligner_new(kl_trace_reader *reader, const kl_trace_set *set,
                           const kl_trace_request *request, kl_error *error);
void kl_aligner_free(kl_aligner *aligner);

/* Points the chunk at shifted samples, which are valid until the next call. */
void kl_aligner_apply(kl_aligner *aligner, kl_trace_chunk *chunk);
void kl_aligner_move_to(kl_aligner *aligner, uint64_t trace);
/* As kl_trace_source_shifts() and kl_trace_source_add_shifts(). */
kl_shift_counts kl_aligner_counts(const kl_aligner *aligner);
void kl_aligner_add_counts(kl_aligner *aligner, const kl_shift_counts *counts);

/* Adds "alignment" to a source's description, and sentences to its "notes". */
void kl_aligner_describe(const kl_aligner *aligner, json_t *description);

#endif
