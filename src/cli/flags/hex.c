#include "cli/flags/hex.h"

#include <string.h>

#include "base/hex.h"

bool kl_flag_hex(const kl_arguments *arguments, const char *flag, uint32_t bits, bool little_endian,
                 uint8_t *bytes, kl_error *error)
{
    const char *text = kl_flag_text(arguments, flag);
    const size_t size = (bits + 7) / 8;
    size_t count = size;
    if (text && !kl_hex_decode(text, strlen(text), bytes, size, &count, error)) {
        kl_error_prefix(error, "--%s", flag);
        return false;
    }
    bool fits = count == size;
    if (fits && bits % 8 != 0) {
        uint8_t *top = &bytes[little_endian ? size - 1 : 0];
        fits = !text || *top >> (bits % 8) == 0;
        *top &= (uint8_t)((1U << (bits % 8)) - 1);
    }
    return fits || KL_FAIL(error, KL_BAD_INPUT,
                           "--%s must be a value of %u bits in %zu hex digits, as the design's %s "
                           "inputs are",
                           flag, bits, 2 * size, flag);
}
