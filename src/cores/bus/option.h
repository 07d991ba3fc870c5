/* The option that puts a core on a bus. */
#ifndef KL_CORES_BUS_OPTION_H
#define KL_CORES_BUS_OPTION_H

#include "cores/core.h"

/* In the order of the option's values. */
typedef enum {
    KL_BUS_NONE,
    KL_BUS_AXI4_LITE,
    KL_BUS_APB,
    KL_BUS_SERIAL,
    KL_BUS_AXI4_STREAM,
} kl_bus_style;

extern const char *const kl_register_bus_names[];
extern const char *const kl_any_bus_names[]; /* for a core with a pipeline, or a hash */

/* The last row of a core's options. */
#define KL_BUS_OPTION(names)                                                                       \
    {                                                                                              \
        "bus", "registers on a bus, with a C driver", (names), "none", .changes_function = true    \
    }

kl_bus_style kl_bus_style_of(const kl_configuration *configuration);
/* For the check of a block cipher with kl_any_bus_names: only a pipeline takes AXI4-Stream. */
bool kl_check_stream_bus(const kl_configuration *configuration, kl_error *error);

#endif
