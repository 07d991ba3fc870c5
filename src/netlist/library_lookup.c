/* Questions to a library that has been read. Declared in library.h. */
#include <string.h>

#include "netlist/library.h"

const kl_cell *kl_library_cell(const kl_library *library, const char *name)
{
    const uint32_t index = kl_name_map_get(&library->cell_index, name);
    return index == KL_NONE ? NULL : &library->cells[index];
}

uint32_t kl_cell_pin(const kl_cell *cell, const char *name)
{
    for (uint32_t pin = 0; pin < kl_cell_pin_count(cell); pin++) {
        if (strcmp(cell->pins[pin].name, name) == 0) {
            return pin;
        }
    }
    return KL_NONE;
}

float kl_wire_length(const kl_wire_load *model, uint32_t fanout)
{
    if (!model->name) {
        return 0;
    }
    const uint32_t last = model->fanouts.count - 1;
    const float beyond = (float)fanout - model->fanouts.points[last];
    if (beyond >= 0) {
        return model->lengths[last] + beyond * model->slope;
    }
    const kl_axis_place place = kl_axis_find(model->fanouts, (float)fanout);
    const float low = model->lengths[place.low];
    return low + place.fraction * (model->lengths[place.high] - low);
}
