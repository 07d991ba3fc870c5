#include "cores/bus/option.h"

const char *const kl_register_bus_names[] = {"none", "axi4-lite", "apb", "serial", NULL};
const char *const kl_any_bus_names[] = {"none", "axi4-lite", "apb", "serial", "axi4-stream", NULL};

kl_bus_style kl_bus_style_of(const kl_configuration *configuration)
{
    return kl_configuration_value(configuration, "bus")
               ? (kl_bus_style)kl_configuration_choice(configuration, "bus")
               : KL_BUS_NONE;
}

bool kl_check_stream_bus(const kl_configuration *configuration, kl_error *error)
{
    return kl_bus_style_of(configuration) != KL_BUS_AXI4_STREAM ||
           kl_configuration_is(configuration, "arch", "pipelined") ||
           KL_FAIL(error, KL_BAD_INPUT,
                   "bus=axi4-stream needs arch=pipelined; any other core is no faster than its "
                   "registers, so choose bus=axi4-lite");
}
