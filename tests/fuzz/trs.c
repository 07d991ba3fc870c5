/* Riscure trace sets. The parts are the file and the flags. */
#include "rig/trace_sets.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    fuzz_part parts[2];
    fuzz_split(data, size, parts, KL_COUNT(parts));
    fuzz_trace_set(fuzz_part_file("set.trs", parts[0]), parts[1], (fuzz_part){0});
    return 0;
}
