/* The "buses" list of design.json. Declared in reader.h. */
#include "design/reader.h"

#include <string.h>

enum {
    MAX_BUSES = 64,
    MAX_READ_LATENCY = 16
};

static bool read_protocol(const kl_design_reader *reader, const json_t *entry, kl_bus *bus)
{
    json_t *name = NULL;
    if (!kl_reader_member(reader, entry, "protocol", JSON_STRING, true, &name)) {
        return false;
    }
    kl_text names = {0};
    for (const kl_protocol *protocol = kl_protocols; protocol->name; protocol++) {
        kl_text_add_item(&names, protocol->name);
        if (strcasecmp(protocol->name, json_string_value(name)) == 0) {
            bus->protocol = protocol;
        }
    }
    if (!bus->protocol) {
        kl_reader_refuse(reader, name, "unknown protocol '%s'; the protocols are %s",
                         json_string_value(name), kl_text_string(&names));
    }
    kl_text_free(&names);
    return bus->protocol != NULL;
}

static bool read_port(const kl_design_reader *reader, const json_t *ports, kl_bus_pin pin,
                      kl_bus *bus)
{
    const kl_pin_rule *rule = &bus->protocol->pins[pin];
    json_t *member = NULL;
    if (!kl_reader_member(reader, ports, rule->name, JSON_STRING, rule->is_required, &member)) {
        return false;
    }
    const char *text = json_string_value(member);
    if (!text) {
        return true;
    }
    kl_bus_port *port = &bus->ports[pin];
    port->is_active_low = *text == '!';
    return kl_parse_reference(&reader->design->arena, text + port->is_active_low, &port->port) ||
           KL_REFUSE(reader, member,
                     "a port is written as \"a\" or \"a[7:2]\", and as \"!a\" if it is active low");
}

/* A misspelt output would go unwatched, so here an unknown key is an error. */
static bool check_pin_names(const kl_design_reader *reader, json_t *ports, const kl_bus *bus)
{
    bool ok = true;
    for (void *at = json_object_iter(ports); ok && at; at = json_object_iter_next(ports, at)) {
        const char *key = json_object_iter_key(at);
        kl_text names = {0};
        bool is_known = strcmp(key, "comment") == 0;
        for (kl_bus_pin pin = 0; pin < KL_PIN_COUNT; pin++) {
            const char *name = bus->protocol->pins[pin].name;
            if (name) {
                is_known |= strcmp(name, key) == 0;
                kl_text_add_item(&names, name);
            }
        }
        ok = is_known || KL_REFUSE(reader, json_object_iter_value(at),
                                   "the protocol %s has no pin \"%s\"; its pins are %s",
                                   bus->protocol->name, key, kl_text_string(&names));
        kl_text_free(&names);
    }
    return ok;
}

static bool read_bus(const kl_design_reader *reader, json_t *entry, kl_bus *bus)
{
    static const char *const keys[] = {"name", "protocol", "ports", "read_latency", NULL};
    if (!json_is_object(entry)) {
        return KL_REFUSE(reader, entry,
                         "a bus is written as {\"protocol\": ..., \"ports\": {...}}");
    }
    kl_reader_check_keys(reader, entry, keys);
    bus->line = kl_reader_line(reader, entry);
    json_t *ports = NULL;
    bool ok =
        kl_reader_name(reader, entry, "name", false, &bus->name) &&
        read_protocol(reader, entry, bus) &&
        kl_reader_count(reader, entry, "read_latency", 0, MAX_READ_LATENCY, &bus->read_latency) &&
        kl_reader_member(reader, entry, "ports", JSON_OBJECT, true, &ports) &&
        check_pin_names(reader, ports, bus);
    for (kl_bus_pin pin = 0; ok && pin < KL_PIN_COUNT; pin++) {
        ok = !bus->protocol->pins[pin].name || read_port(reader, ports, pin, bus);
    }
    return ok;
}

uint32_t kl_find_bus(const kl_design *design, const char *name)
{
    for (uint32_t i = 0; i < design->bus_count; i++) {
        if (design->buses[i].name && strcmp(design->buses[i].name, name) == 0) {
            return i;
        }
    }
    return KL_NONE;
}

bool kl_reader_buses(const kl_design_reader *reader)
{
    kl_design *design = reader->design;
    json_t *list = NULL;
    if (!kl_reader_list(reader, "buses", false, MAX_BUSES, &list)) {
        return false;
    }
    kl_bus *buses = kl_arena_alloc(&design->arena, json_array_size(list), sizeof *buses);
    design->buses = buses;
    for (size_t i = 0; i < json_array_size(list); i++) {
        json_t *entry = json_array_get(list, i);
        if (!read_bus(reader, entry, &buses[i])) {
            return false;
        }
        if (buses[i].name && kl_find_bus(design, buses[i].name) != KL_NONE) {
            return KL_REFUSE(reader, entry, "two buses are named %s", buses[i].name);
        }
        design->bus_count++;
    }
    return true;
}
