#include "flow/source_checks.h"

#include <stdlib.h>
#include <string.h>

#include "flow/hierarchy_limits.h"

/* A process writes an array with "memwr". Reads and initial contents are cells that name it. */
static bool is_read_but_blank(const kl_source_module *module, const char *name)
{
    char *write = kl_format("memwr \\%s ", name);
    char *mention = kl_format("parameter \\MEMID \"\\\\%s\"", name);
    bool in_read = false;
    bool is_read = false;
    bool is_filled = false;
    for (size_t i = 0; i < module->lines.count; i++) {
        const char *line = module->lines.items[i];
        if (kl_starts_with(line, "cell ")) {
            in_read = kl_starts_with(line, "cell $memrd");
        }
        const bool is_mention = strcmp(line, mention) == 0;
        is_read |= is_mention && in_read;
        is_filled |= (is_mention && !in_read) || kl_starts_with(line, write);
    }
    free(mention);
    free(write);
    return is_read && !is_filled;
}

static bool check_arrays(const kl_source_module *module, kl_error *error)
{
    for (size_t i = 0; i < module->lines.count; i++) {
        const char *line = module->lines.items[i];
        const char *name =
            kl_starts_with(line, "memory ") ? strrchr(line, ' ') + strlen(" \\") : NULL;
        if (name && is_read_but_blank(module, name)) {
            return KL_FAIL(error, KL_BAD_INPUT,
                           "%s: module %s: the array %s is read, but nothing writes or fills it; "
                           "give its contents with `initial` or $readmemh, where synthesis sees "
                           "them",
                           module->place, module->name, name);
        }
    }
    return true;
}

bool kl_check_sources(const kl_hierarchy *hierarchy, kl_error *error)
{
    bool *is_used = kl_alloc(hierarchy->modules.count, sizeof *is_used);
    bool ok = kl_hierarchy_check_limits(hierarchy, is_used, error);
    for (size_t i = 0; ok && i < hierarchy->modules.count; i++) {
        ok = !is_used[i] || check_arrays(&hierarchy->modules.items[i], error);
    }
    free(is_used);
    return ok;
}

static bool reads_z(const json_t *cell, const char *port)
{
    const json_t *bits = json_object_get(json_object_get(cell, "connections"), port);
    for (size_t i = 0; i < json_array_size(bits); i++) {
        const char *constant = json_string_value(json_array_get(bits, i));
        if (constant && *constant == 'z') {
            return true;
        }
    }
    return false;
}

static bool chooses_z(json_t *cells)
{
    for (void *at = json_object_iter(cells); at; at = json_object_iter_next(cells, at)) {
        const json_t *cell = json_object_iter_value(at);
        const char *type = kl_json_string(cell, "type");
        const bool chooses = strcmp(type, "$mux") == 0 || strcmp(type, "$pmux") == 0;
        if (chooses && (reads_z(cell, "A") || reads_z(cell, "B"))) {
            return true;
        }
    }
    return false;
}

const char *kl_find_tri_state_module(json_t *netlist)
{
    json_t *modules = json_object_get(netlist, "modules");
    for (void *at = json_object_iter(modules); at; at = json_object_iter_next(modules, at)) {
        const json_t *module = json_object_iter_value(at);
        if (chooses_z(json_object_get(module, "cells"))) {
            return kl_json_string(json_object_get(module, "attributes"), "src");
        }
    }
    return NULL;
}
