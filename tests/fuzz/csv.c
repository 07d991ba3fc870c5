/* Traces and side files as text. The parts are the traces, the flags and a side file. */
#include "rig/trace_sets.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    fuzz_part parts[3];
    fuzz_split(data, size, parts, KL_COUNT(parts));
    fuzz_trace_set(fuzz_part_file("set.csv", parts[0]), parts[1], parts[2]);
    return 0;
}
