/* The files of a design folder that differ for a core on a bus. */
#ifndef KL_CORES_BUS_FILES_FILES_H
#define KL_CORES_BUS_FILES_FILES_H

#include "cores/bus/peripheral.h"
#include "cores/file_set.h"

typedef struct {
    const char *name; /* NULL ends a list */
    uint32_t width;
    bool is_output;
} kl_top_pin;

/* All but the clock and the reset. The list lives as long as the product. */
const kl_top_pin *kl_top_pins(const kl_peripheral *peripheral, const kl_module *shell);
/* The inputs but the clock, as patterns for an SDC file. */
const char *kl_bus_input_patterns(const kl_peripheral *peripheral, const kl_top_pin *pins);
void kl_write_bus_top(const kl_peripheral *peripheral, const kl_module *shell, kl_text *text);

/* Sets the members of design.json that say how to operate it. */
void kl_add_bus_members(const kl_peripheral *peripheral, const kl_top_pin *pins, json_t *design);
void kl_add_bus_testbench(const kl_peripheral *peripheral, const kl_top_pin *pins,
                          kl_file_set *files);
void kl_add_driver(const kl_peripheral *peripheral, kl_file_set *files);
/* Such as "AES_CORE". */
const char *kl_driver_macro_prefix(const kl_peripheral *peripheral);
/* Puts the bus's sections into the core's own datasheet. */
void kl_add_bus_sections(const kl_peripheral *peripheral, const kl_top_pin *pins,
                         kl_text *datasheet);

static inline uint32_t kl_pin_width(const kl_top_pin *pins, const char *name)
{
    while (pins->name && strcmp(pins->name, name) != 0) {
        pins++;
    }
    return pins->width;
}

#endif
