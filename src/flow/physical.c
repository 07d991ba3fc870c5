#include "flow/physical.h"

#include <stdlib.h>
#include <string.h>

#include "design/guess.h"

typedef struct {
    kl_hierarchy *hierarchy;
    const kl_library *library;
    KL_LIST(const char *) lines; /* of the module, as far as they are kept */
    KL_LIST(const char *) constants;
    kl_name_map is_listed;
    kl_text removed;
} stripper;

/* An instance of a module or a cell, between its "cell" and "end" lines. */
typedef struct {
    const char *name;
    const kl_source_module *module; /* NULL unless it has a body */
    const kl_cell *cell;
    const char *const *lines;
    size_t line_count;
} instance_text;

static const char *last_word(const char *line)
{
    return strrchr(line, ' ') + 1;
}

static bool is_power_inout(const char *line)
{
    return kl_starts_with(line, "wire inout ") &&
           kl_guess_supply(last_word(line) + 1) != KL_NO_SUPPLY;
}

/* The pin of a line "connect \PIN SIGNAL", or NULL for any other line. */
static const char *pin_of(stripper *strip, const char *line)
{
    if (!kl_starts_with(line, "connect ")) {
        return NULL;
    }
    const char *pin = line + strlen("connect \\");
    return kl_arena_substring(&strip->hierarchy->arena, pin, strcspn(pin, " "));
}

static bool has_signal_port(const kl_source_module *module, const char *name)
{
    for (size_t i = 0; i < module->lines.count; i++) {
        const char *line = module->lines.items[i];
        if (kl_starts_with(line, "wire ") && strcmp(last_word(line) + 1, name) == 0) {
            return strstr(line, " input ") || strstr(line, " output ");
        }
    }
    return false;
}

static bool is_power_pin(const instance_text *instance, const char *pin)
{
    if (kl_guess_supply(pin) == KL_NO_SUPPLY) {
        return false;
    }
    return instance->module ? !has_signal_port(instance->module, pin)
                            : !instance->cell || kl_cell_pin(instance->cell, pin) == KL_NONE;
}

static bool has_part(const char *name, const char *const *parts)
{
    for (; *parts; parts++) {
        if (strcasestr(name, *parts)) {
            return true;
        }
    }
    return false;
}

/* The level on this pin of what is named like a tie cell. */
static kl_supply tied_level(const char *name, const char *pin)
{
    const bool has_both = strcasestr(name, "conb") != NULL;
    if (has_both ? strcmp(pin, "HI") == 0
                 : has_part(name, (const char *const[]){"tieh", "tie_h", "tie1", "logic1", NULL})) {
        return KL_SUPPLY_HIGH;
    }
    if (has_both ? strcmp(pin, "LO") == 0
                 : has_part(name, (const char *const[]){"tiel", "tie_l", "tie0", "logic0", NULL})) {
        return KL_SUPPLY_LOW;
    }
    return KL_NO_SUPPLY;
}

/* A cell that the library lacks is judged by its name, and must have no pin that could matter. */
static bool is_physical(stripper *strip, const instance_text *instance)
{
    static const char *const pinless[] = {"fill", "tap", "cap", "welltie", NULL};
    static const char *const one_pin[] = {"diode", "antenna", NULL};
    if (instance->module || instance->cell) {
        return !instance->module && instance->cell->drives_nothing;
    }
    uint32_t pins = 0;
    uint32_t ties = 0;
    for (size_t i = 0; i < instance->line_count; i++) {
        const char *pin = pin_of(strip, instance->lines[i]);
        if (pin && !is_power_pin(instance, pin)) {
            pins++;
            ties += tied_level(instance->name, pin) != KL_NO_SUPPLY;
        }
    }
    const uint32_t most_ties = strcasestr(instance->name, "conb") ? 2 : 1;
    return (pins == 0 && has_part(instance->name, pinless)) ||
           (pins <= 1 && has_part(instance->name, one_pin)) ||
           (pins > 0 && ties == pins && ties <= most_ties);
}

static void add_constant(stripper *strip, const char *signal, kl_supply level)
{
    KL_PUSH(strip->constants, kl_arena_format(&strip->hierarchy->arena, "connect %s 1'%d", signal,
                                              level == KL_SUPPLY_HIGH));
}

static void remove_instance(stripper *strip, const instance_text *instance)
{
    while (strip->lines.count > 0 &&
           kl_starts_with(strip->lines.items[strip->lines.count - 1], "attribute ")) {
        strip->lines.count--;
    }
    for (size_t i = 0; !instance->cell && i < instance->line_count; i++) {
        const char *pin = pin_of(strip, instance->lines[i]);
        if (!pin || is_power_pin(instance, pin)) {
            continue;
        }
        const kl_supply level = tied_level(instance->name, pin);
        const char *signal = instance->lines[i] + strlen("connect \\") + strlen(pin) + 1;
        if (level != KL_NO_SUPPLY && strcmp(signal, "{ }") != 0) {
            add_constant(strip, signal, level);
        }
    }
    if (kl_name_map_get(&strip->is_listed, instance->name) == KL_NONE) {
        kl_name_map_set(&strip->is_listed, instance->name, 0);
        kl_text_add_item(&strip->removed, instance->name);
    }
}

static instance_text read_instance(const stripper *strip, const char *type,
                                   const char *const *lines)
{
    const uint32_t index = kl_name_map_get(&strip->hierarchy->module_index, type);
    const kl_source_module *module =
        index == KL_NONE ? NULL : &strip->hierarchy->modules.items[index];
    instance_text instance = {.name = module ? module->name : type + 1, .lines = lines};
    instance.module = module && !module->blackbox ? module : NULL;
    instance.cell = instance.module ? NULL : kl_library_cell(strip->library, instance.name);
    while (strcmp(lines[instance.line_count++], "end") != 0) {
    }
    return instance;
}

/* Returns whether the instance stays. */
static bool strip_instance(stripper *strip, const instance_text *instance)
{
    if (is_physical(strip, instance)) {
        remove_instance(strip, instance);
        return false;
    }
    for (size_t i = 0; i < instance->line_count; i++) {
        const char *pin = pin_of(strip, instance->lines[i]);
        if (!pin || !is_power_pin(instance, pin)) {
            KL_PUSH(strip->lines, instance->lines[i]);
        }
    }
    return true;
}

static bool begins_instance(const char *line, const char *type)
{
    return kl_starts_with(line, "cell ") && kl_starts_with(line + strlen("cell "), type);
}

static void strip_module(stripper *strip, kl_source_module *module)
{
    kl_arena *arena = &strip->hierarchy->arena;
    size_t seen = 0;
    size_t kept = 0;
    strip->lines.count = strip->constants.count = 0;
    for (size_t i = 0; i < module->lines.count; i++) {
        const char *line = module->lines.items[i];
        if (seen < module->instances.count &&
            begins_instance(line, module->instances.items[seen].type)) {
            const kl_source_instance source = module->instances.items[seen++];
            const instance_text instance =
                read_instance(strip, source.type, &module->lines.items[i]);
            module->instances.items[kept] = source;
            kept += strip_instance(strip, &instance);
            i += instance.line_count - 1;
        } else if (is_power_inout(line)) {
            KL_PUSH(strip->lines, kl_arena_format(arena, "wire %s", last_word(line)));
            add_constant(strip, last_word(line), kl_guess_supply(last_word(line) + 1));
        } else {
            KL_PUSH(strip->lines, line);
        }
    }
    module->instances.count = kept;
    module->lines.count = 0;
    for (size_t i = 0; i < strip->lines.count; i++) {
        KL_PUSH(module->lines, strip->lines.items[i]);
    }
    for (size_t i = 0; i < strip->constants.count; i++) {
        KL_PUSH(module->lines, strip->constants.items[i]);
    }
}

const char *kl_strip_physical(kl_hierarchy *hierarchy, const kl_library *library)
{
    stripper strip = {.hierarchy = hierarchy, .library = library};
    for (size_t i = 0; i < hierarchy->modules.count; i++) {
        strip_module(&strip, &hierarchy->modules.items[i]);
    }
    const char *removed =
        strip.removed.length > 0 ? kl_arena_string(&hierarchy->arena, strip.removed.bytes) : NULL;
    free(strip.lines.items);
    free(strip.constants.items);
    kl_name_map_free(&strip.is_listed);
    kl_text_free(&strip.removed);
    return removed;
}
