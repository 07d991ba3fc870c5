/* Declared in rare.h. */
#include "base/memory.h"
#include "mcu/interpreter/rare.h"

int64_t kl_saturate(int64_t value, uint32_t width, bool is_signed, uint32_t *clamped)
{
    const int64_t highest = (INT64_C(1) << (width - is_signed)) - 1;
    const int64_t lowest = is_signed ? -highest - 1 : 0;
    if (value < lowest || value > highest) {
        *clamped = 1;
    }
    return KL_MAX(lowest, KL_MIN(value, highest));
}
