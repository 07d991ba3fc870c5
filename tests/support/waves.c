#include "support/waves.h"

#include <string.h>

#include "base/random.h"
#include "rtl/ports.h"
#include "support/unit.h"

uint64_t stimulus(uint64_t seed, const char *input, uint32_t cycle, uint32_t bit)
{
    if (strcmp(input, "sweep") == 0) {
        return (cycle >> bit) & 1 ? UINT64_MAX : 0;
    }
    uint64_t stream = strcmp(input, "steady") == 0 ? 0 : cycle;
    for (const char *letter = input; *letter; letter++) {
        stream = stream * 257 + (uint8_t)*letter;
    }
    kl_random random = kl_random_start(seed, stream * 1000003 + bit);
    return kl_random_next(&random);
}

uint64_t reset_stimulus(uint32_t cycle)
{
    return cycle < RESET_CYCLES ? 0 : UINT64_MAX;
}

waves new_waves(const kl_module *top, uint64_t runs)
{
    kl_error error;
    REQUIRE_OK(kl_rtl_check(kl_module_rtl(top), &error), error);
    waves made = {.runs = runs};
    for (const kl_port_shape *port = kl_module_outputs(top); port->name; port++) {
        made.width += port->width;
    }
    made.bits =
        kl_rtl_alloc(kl_module_rtl(top), (size_t)WAVE_CYCLES * made.width, sizeof *made.bits);
    return made;
}

bool waves_agree(waves wanted, waves found, uint32_t first, uint32_t latency)
{
    const uint64_t runs = wanted.runs & found.runs;
    REQUIRE(wanted.width == found.width && runs != 0 && first + latency < WAVE_CYCLES);
    const size_t lag = (size_t)latency * found.width;
    for (size_t i = (size_t)first * found.width; i + lag < (size_t)WAVE_CYCLES * found.width; i++) {
        if ((wanted.bits[i] ^ found.bits[i + lag]) & runs) {
            return false;
        }
    }
    return true;
}
