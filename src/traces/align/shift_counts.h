/* What alignment did to some traces, each counted once. */
#ifndef KL_TRACES_ALIGN_SHIFT_COUNTS_H
#define KL_TRACES_ALIGN_SHIFT_COUNTS_H

#include <stdint.h>

typedef struct {
    uint64_t seen;
    uint64_t poor;
    uint64_t at_limit;
    int64_t lowest;
    int64_t highest;
} kl_shift_counts;

#endif
