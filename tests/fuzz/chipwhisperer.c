/* ChipWhisperer projects. The parts are the project, two captures, their arrays and the flags. */
#include <ctype.h>

#include "rig/trace_sets.h"

static const char *const names[] = {
    "set.cwp", "a.cfg", "b.cfg", "a_traces.npy", "a_textin.npy", "a_keylist.npy", "b_traces.npy",
};

enum {
    TEXT_PARTS = 3,
    FLAGS = KL_COUNT(names)
};

/* These files name others, and only "./" may keep its slash, so that all lie in our folder. */
static bool may_leave_folder(fuzz_part text)
{
    for (size_t i = 0; i < text.size; i++) {
        const bool follows_dot = i > 1 && text.bytes[i - 1] == '.' && isspace(text.bytes[i - 2]);
        if ((text.bytes[i] == '/' || text.bytes[i] == '\\') && !follows_dot) {
            return true;
        }
    }
    return false;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    fuzz_part parts[FLAGS + 1];
    fuzz_split(data, size, parts, KL_COUNT(parts));
    for (size_t i = 0; i < KL_COUNT(names); i++) {
        if (i < TEXT_PARTS && may_leave_folder(parts[i])) {
            return 0;
        }
        fuzz_part_file(names[i], parts[i]);
    }
    fuzz_trace_set(fuzz_path(names[0]), parts[FLAGS], (fuzz_part){0});
    return 0;
}
