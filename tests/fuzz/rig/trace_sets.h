/* Reads a set of traces to its end, and checks what traces/source.h promises of it. */
#ifndef KL_TESTS_FUZZ_TRACE_SETS_H
#define KL_TESTS_FUZZ_TRACE_SETS_H

#include "rig/rig.h"

/* `flags` holds words such as "rows column=2 samples=1:3 keys=@k". A field's "side" stands for the
 * file that `side` holds. */
void fuzz_trace_set(const char *path, fuzz_part flags, fuzz_part side);

#endif
