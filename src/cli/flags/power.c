#include "cli/flags/power.h"

#include <string.h>

const kl_flag kl_power_flags[] = {
    {"delays", 0, "grid|unit", "grid: the library's cell delays (default); unit: faster"},
    {"no-glitches", 0, NULL, "count settled values only, which is the fastest"},
    {"spef", 0, "FILE", "take the wires' capacitances from a routed layout"},
    {0},
};

bool kl_read_power_flags(const kl_arguments *arguments, kl_power_model *model, kl_error *error)
{
    const char *delays = kl_flag_text(arguments, "delays");
    *model = (kl_power_model){.spef_path = kl_flag_text(arguments, "spef")};
    if (kl_flag_given(arguments, "no-glitches")) {
        model->delays = KL_DELAYS_NONE;
        return !delays || KL_FAIL(error, KL_BAD_INPUT,
                                  "--no-glitches uses no delays; give either it or --delays");
    }
    if (delays && strcmp(delays, "unit") == 0) {
        model->delays = KL_DELAYS_UNIT;
    } else if (delays && strcmp(delays, "grid") != 0) {
        return KL_FAIL(error, KL_BAD_INPUT, "--delays must be grid or unit, not \"%s\"", delays);
    }
    return true;
}
