/* The outcomes of a range of faults as a shard holds them, for gates and for firmware alike. */
#ifndef KL_ASSESS_FAULT_OUTCOME_CODES_H
#define KL_ASSESS_FAULT_OUTCOME_CODES_H

#include "assess/fault/trial.h"
#include "shard/reader.h"
#include "shard/writer.h"

enum {
    /* A code is a kl_fault_outcome, or this: firmware that hung by crashing. */
    KL_CRASHED = KL_OUTCOME_COUNT
};

/* Receives the codes of faults `first` to `first + count - 1`. Calls come in any order, but never
 * two at a time. */
typedef void kl_outcome_sink(void *context, uint64_t first, const uint8_t *codes, size_t count);

typedef struct {
    kl_work_range faults;
    uint8_t *pairs; /* two codes a byte, the earlier in the low half; to free() */
} kl_outcome_codes;

kl_outcome_codes kl_outcome_codes_new(kl_work_range faults);
/* A kl_outcome_sink, with the codes as its context. */
void kl_outcome_codes_add(void *context, uint64_t first, const uint8_t *codes, size_t count);
void kl_outcome_codes_write(const kl_outcome_codes *codes, kl_shard_writer *shard);

/* Hands on the codes of a shard that must hold these faults, and no code above `highest`. */
bool kl_outcome_codes_read(kl_shard_reader *shard, kl_work_range faults, uint8_t highest,
                           kl_outcome_sink *sink, void *context, kl_error *error);

#endif
