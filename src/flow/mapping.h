/* Maps each unit of a design to library cells: once, in parallel and through the cache. */
#ifndef KL_FLOW_MAPPING_H
#define KL_FLOW_MAPPING_H

#include "flow/circuit.h"
#include "flow/recipes.h"
#include "flow/unit.h"

typedef struct {
    kl_circuit **circuits; /* by unit */
    size_t count;
} kl_mapping;

/* `mapping` needs kl_mapping_free() in any case. */
bool kl_map_units(const kl_units *units, const kl_library *library, const kl_recipes *recipes,
                  uint32_t threads, kl_mapping *mapping, kl_error *error);
void kl_mapping_free(kl_mapping *mapping);

#endif
