/* A quick way to notice that traces have changed by accident. */
#ifndef KL_TRACES_READ_CHECKSUM_H
#define KL_TRACES_READ_CHECKSUM_H

#include "traces/read/reader.h"

/* Adds the samples and fields of the traces from `first` up to `end` to a CRC-32. */
bool kl_add_to_checksum(kl_trace_reader *reader, uint64_t first, uint64_t end, uint32_t *checksum,
                        kl_error *error);

#endif
