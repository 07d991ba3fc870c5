#include "flow/hierarchy_limits.h"

#include <stdlib.h>

enum {
    MAX_DEPTH = 256,
    MAX_INSTANCES = 20 * 1000 * 1000
};

/* Of a module with all below it. Its depth is 0 until it has been measured. */
typedef struct {
    bool is_entered;
    uint32_t depth;
    uint64_t instances;
} extent;

static bool measure(const kl_hierarchy *hierarchy, uint32_t index, uint32_t levels_above,
                    extent *extents, kl_error *error)
{
    const kl_source_module *module = &hierarchy->modules.items[index];
    if (levels_above + KL_MAX(extents[index].depth, 1) > MAX_DEPTH) {
        return KL_FAIL(error, KL_BAD_INPUT,
                       "%s: at %s, modules are nested deeper than the limit of %d", module->place,
                       module->name, MAX_DEPTH);
    }
    if (extents[index].depth > 0) {
        return true;
    }
    extents[index].is_entered = true;
    extent own = {.depth = 1, .instances = module->instances.count};
    for (size_t i = 0; i < module->instances.count; i++) {
        const kl_source_instance *instance = &module->instances.items[i];
        const uint32_t child = kl_name_map_get(&hierarchy->module_index, instance->type);
        if (child == KL_NONE) {
            continue;
        }
        if (extents[child].is_entered) {
            return KL_FAIL(error, KL_BAD_INPUT,
                           "%s: this instance makes the module %s contain itself without end",
                           instance->place, hierarchy->modules.items[child].name);
        }
        if (!measure(hierarchy, child, levels_above + 1, extents, error)) {
            return false;
        }
        own.depth = KL_MAX(own.depth, extents[child].depth + 1);
        own.instances += extents[child].instances;
    }
    extents[index] = own;
    return own.instances <= MAX_INSTANCES ||
           KL_FAIL(error, KL_BAD_INPUT, "%s: %s holds more instances in all than the limit of %d",
                   module->place, module->name, MAX_INSTANCES);
}

bool kl_hierarchy_check_limits(const kl_hierarchy *hierarchy, bool *is_used, kl_error *error)
{
    extent *extents = kl_alloc(hierarchy->modules.count, sizeof *extents);
    const bool ok = measure(hierarchy, hierarchy->top, 0, extents, error);
    for (size_t i = 0; i < hierarchy->modules.count; i++) {
        is_used[i] = extents[i].depth > 0;
    }
    free(extents);
    return ok;
}
