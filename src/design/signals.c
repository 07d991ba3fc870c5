/* Roles, and the "inputs" and "outputs" lists of design.json. */
#include "design/reader.h"

#include <string.h>

enum {
    MAX_SIGNALS = 4096,
    MAX_SHARES = 256,
    MAX_VALUE_BITS = 1 << 20,
    MAX_TOTAL_VALUE_BITS = 1 << 23
};

typedef struct {
    const char *name;
    bool is_input;
    bool is_output;
    bool repeatable;
    bool shareable;
} role_rules;

static const role_rules roles[] = {
    [KL_ROLE_KEY] = {"key", .is_input = true, .shareable = true},
    [KL_ROLE_DATA] = {"data", .is_input = true, .is_output = true, .repeatable = true,
                      .shareable = true},
    [KL_ROLE_RANDOM] = {"random", .is_input = true, .repeatable = true, .shareable = true},
    [KL_ROLE_START] = {"start", .is_input = true},
    [KL_ROLE_CONSTANT] = {"constant", .is_input = true, .repeatable = true},
    [KL_ROLE_DECRYPT] = {"decrypt", .is_input = true},
    [KL_ROLE_SEED] = {"seed", .is_input = true, .repeatable = true, .shareable = true},
    [KL_ROLE_KEY_LOAD] = {"key_load", .is_input = true},
    [KL_ROLE_DONE] = {"done", .is_output = true},
    [KL_ROLE_READY] = {"ready", .is_output = true},
    [KL_ROLE_ALARM] = {"alarm", .is_output = true},
};

const char *kl_role_name(kl_role role)
{
    return roles[role].name;
}

const kl_signal *kl_find_signal(const kl_signals *signals, kl_role role)
{
    for (uint32_t i = 0; i < signals->count; i++) {
        if (signals->items[i].role == role) {
            return &signals->items[i];
        }
    }
    return NULL;
}

uint32_t kl_model_bits(const kl_model *model, kl_role role, bool output)
{
    if (!model || (role != KL_ROLE_KEY && role != KL_ROLE_DATA)) {
        return 0;
    }
    if (output) {
        return 8 * kl_model_output_bytes(model);
    }
    return 8 * (role == KL_ROLE_KEY ? model->key_bytes : model->block_bytes);
}

static bool has_shares(const kl_signals *signals)
{
    for (uint32_t i = 0; i < signals->count; i++) {
        if (signals->items[i].share_count > 1) {
            return true;
        }
    }
    return false;
}

bool kl_design_is_masked(const kl_design *design)
{
    return has_shares(&design->inputs) || has_shares(&design->outputs) ||
           kl_find_signal(&design->inputs, KL_ROLE_RANDOM) ||
           kl_find_signal(&design->inputs, KL_ROLE_SEED) || design->generator_count > 0;
}

static bool read_role(const kl_design_reader *reader, const json_t *entry, bool output,
                      kl_role *role)
{
    json_t *member = NULL;
    if (!kl_reader_member(reader, entry, "role", JSON_STRING, true, &member)) {
        return false;
    }
    kl_text names = {0};
    bool found = false;
    for (size_t i = 0; i < KL_COUNT(roles); i++) {
        if (!(output ? roles[i].is_output : roles[i].is_input)) {
            continue;
        }
        kl_text_add_item(&names, roles[i].name);
        if (strcmp(roles[i].name, json_string_value(member)) == 0) {
            *role = (kl_role)i;
            found = true;
        }
    }
    if (!found) {
        kl_reader_refuse(reader, member, "unknown role '%s'; the roles of %s are %s",
                         json_string_value(member), output ? "outputs" : "inputs",
                         kl_text_string(&names));
    }
    kl_text_free(&names);
    return found;
}

static bool read_shares(const kl_design_reader *reader, const json_t *entry, kl_signal *signal)
{
    json_t *ports = NULL;
    const char *key = signal->value_bits > 0 ? "values" : "ports";
    if (!kl_reader_member(reader, entry, key, JSON_ARRAY, true, &ports)) {
        return false;
    }
    const size_t count = json_array_size(ports);
    if (count == 0) {
        return KL_REFUSE(reader, ports, "\"%s\" is empty", key);
    }
    if (count > 1 && !roles[signal->role].shareable) {
        return KL_REFUSE(reader, ports, "the role %s takes one port, since several are XOR shares",
                         roles[signal->role].name);
    }
    if (count > MAX_SHARES) {
        return KL_REFUSE(reader, ports, "\"%s\" has %zu shares, and the limit is %d", key, count,
                         MAX_SHARES);
    }
    kl_arena *arena = &reader->design->arena;
    kl_port_reference *shares = kl_arena_alloc(arena, count, sizeof *shares);
    for (size_t i = 0; i < count; i++) {
        const json_t *port = json_array_get(ports, i);
        if (!json_is_string(port) ||
            !kl_parse_reference(arena, json_string_value(port), &shares[i])) {
            return KL_REFUSE(reader, port, "a port is written as \"a\", \"a[1]\" or \"a[63:32]\"");
        }
        if (signal->value_bits > 0 && shares[i].is_slice) {
            return KL_REFUSE(reader, port, "a value has a plain name; slice it in the steps");
        }
    }
    signal->shares = shares;
    signal->share_count = (uint32_t)count;
    return true;
}

static bool read_constant(const kl_design_reader *reader, const json_t *entry, kl_signal *signal)
{
    const json_t *value = json_object_get(entry, "value");
    if (signal->role != KL_ROLE_CONSTANT) {
        return !value || KL_REFUSE(reader, value, "only the role constant takes a \"value\"");
    }
    return (kl_reader_constant(reader, entry, "value", &signal->constant) && value) ||
           KL_REFUSE(reader, value ? value : entry,
                     "a constant needs a \"value\" such as \"12\", \"0x0c\" or \"4'b1100\"");
}

/* The algorithm gives the width of a key or of data that comes over a bus. */
static bool read_value_bits(const kl_design_reader *reader, const json_t *entry, bool output,
                            kl_signal *signal)
{
    const kl_model *model = reader->design->model;
    if (!json_object_get(entry, "values")) {
        return true;
    }
    if (!roles[signal->role].shareable || json_object_get(entry, "ports")) {
        return KL_REFUSE(reader, entry,
                         "\"values\" stands in place of \"ports\", for the roles key, data, random "
                         "and seed");
    }
    signal->value_bits = kl_model_bits(model, signal->role, output);
    return kl_reader_count(reader, entry, "bits", 1, MAX_VALUE_BITS, &signal->value_bits) &&
           (signal->value_bits > 0 ||
            KL_REFUSE(reader, entry, "say how many \"bits\" each of these values has"));
}

static bool read_signal(const kl_design_reader *reader, json_t *entry, bool output,
                        kl_signal *signal)
{
    static const char *const keys[] = {"role", "ports", "values", "bits", "value", NULL};
    if (!json_is_object(entry)) {
        return KL_REFUSE(reader, entry, "an entry is written as {\"role\": ..., \"ports\": [...]}");
    }
    kl_reader_check_keys(reader, entry, keys);
    signal->line = kl_reader_line(reader, entry);
    return read_role(reader, entry, output, &signal->role) &&
           read_value_bits(reader, entry, output, signal) && read_shares(reader, entry, signal) &&
           read_constant(reader, entry, signal);
}

bool kl_reader_signals(const kl_design_reader *reader, bool outputs, kl_signals *signals)
{
    json_t *list = NULL;
    if (!kl_reader_list(reader, outputs ? "outputs" : "inputs", true, MAX_SIGNALS, &list)) {
        return false;
    }
    kl_signal *items = kl_arena_alloc(&reader->design->arena, json_array_size(list), sizeof *items);
    *signals = (kl_signals){.items = items};
    uint64_t value_bits = 0;
    for (size_t i = 0; i < json_array_size(list); i++) {
        json_t *entry = json_array_get(list, i);
        if (!read_signal(reader, entry, outputs, &items[i])) {
            return false;
        }
        const kl_signal *earlier = kl_find_signal(signals, items[i].role);
        if (earlier && !roles[items[i].role].repeatable) {
            return KL_REFUSE(reader, entry, "line %u already has the role %s", earlier->line,
                             roles[items[i].role].name);
        }
        value_bits += (uint64_t)items[i].value_bits * items[i].share_count;
        signals->count++;
    }
    return value_bits <= MAX_TOTAL_VALUE_BITS ||
           KL_REFUSE(reader, list, "these values together have more than the limit of %d bits",
                     MAX_TOTAL_VALUE_BITS);
}
