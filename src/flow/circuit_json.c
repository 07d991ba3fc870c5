/* Reads a circuit from Yosys's JSON. Declared in circuit.h. */
#include "flow/circuit.h"

#include <stdlib.h>
#include <string.h>

#include "flow/memory_part.h"
#include "flow/table_gates.h"

enum {
    MOST_MEMORY_BITS = 1 << 24 /* a thread needs 32 bytes for each */
};

/* Yosys numbers its nets from 2, as we do, and writes constants as strings. */
static kl_net net_of(kl_circuit *circuit, const json_t *bit)
{
    if (!json_is_integer(bit)) {
        const char *value = json_string_value(bit);
        return value && *value == '1' ? KL_NET_ONE : KL_NET_ZERO;
    }
    const kl_net net = (kl_net)json_integer_value(bit);
    while (circuit->net_names.count <= net) {
        kl_circuit_add_net(circuit, NULL);
    }
    return net;
}

static kl_port wire_of(kl_circuit *circuit, const char *name, const json_t *wire)
{
    const json_t *bits = json_object_get(wire, "bits");
    kl_port port = {
        .name = kl_arena_string(&circuit->arena, name),
        .is_output = strcmp(kl_json_string(wire, "direction"), "output") == 0,
        .width = (uint32_t)json_array_size(bits),
        .offset = (int32_t)kl_json_number(wire, "offset"),
        .ascending = kl_json_number(wire, "upto") != 0,
    };
    port.nets = kl_arena_alloc(&circuit->arena, port.width, sizeof *port.nets);
    for (uint32_t bit = 0; bit < port.width; bit++) {
        port.nets[bit] = net_of(circuit, json_array_get(bits, bit));
    }
    return port;
}

static void name_nets(kl_circuit *circuit, const kl_port *wire)
{
    for (uint32_t bit = 0; bit < wire->width; bit++) {
        const char **name = &circuit->net_names.items[wire->nets[bit]];
        if (wire->nets[bit] > KL_NET_ONE && !*name) {
            const uint32_t position = wire->ascending ? wire->width - 1 - bit : bit;
            *name = wire->width == 1 ? wire->name
                                     : kl_arena_format(&circuit->arena, "%s[%d]", wire->name,
                                                       wire->offset + (int32_t)position);
        }
    }
}

static void name_ports(kl_circuit *circuit, bool outputs)
{
    for (size_t i = 0; i < circuit->ports.count; i++) {
        if (circuit->ports.items[i].is_output == outputs) {
            name_nets(circuit, &circuit->ports.items[i]);
        }
    }
}

static void note_initial_value(kl_circuit *circuit, const char *name, const json_t *wire)
{
    if (!circuit->warning &&
        strpbrk(kl_json_string(json_object_get(wire, "attributes"), "init"), "01")) {
        circuit->warning =
            kl_arena_format(&circuit->arena,
                            "%s has an initial value, which flops on a chip do not take; "
                            "they start at random, so use a reset",
                            name);
    }
}

/* A net with several names takes that of an input, else of an inner wire, else of an output. */
static void read_names(kl_circuit *circuit, json_t *module)
{
    name_ports(circuit, false);
    const char *name = NULL;
    json_t *wire = NULL;
    json_object_foreach(json_object_get(module, "netnames"), name, wire)
    {
        const kl_port bits = wire_of(circuit, name, wire);
        if (*name != '$' && !json_object_get(json_object_get(module, "ports"), name)) {
            name_nets(circuit, &bits);
        }
        note_initial_value(circuit, name, wire);
    }
    name_ports(circuit, true);
}

static uint32_t parameter_of(const json_t *cell, const char *name)
{
    return (uint32_t)strtoull(kl_json_string(json_object_get(cell, "parameters"), name), NULL, 2);
}

static kl_net *nets_on(kl_circuit *circuit, const json_t *cell, const char *port)
{
    const json_t *bits = json_object_get(json_object_get(cell, "connections"), port);
    kl_net *nets = kl_arena_alloc(&circuit->arena, json_array_size(bits), sizeof *nets);
    for (size_t bit = 0; bit < json_array_size(bits); bit++) {
        nets[bit] = net_of(circuit, json_array_get(bits, bit));
    }
    return nets;
}

static bool has_attribute(const json_t *item, const char *name)
{
    return json_object_get(json_object_get(item, "attributes"), name) != NULL;
}

static void read_table(kl_circuit *circuit, const json_t *cell)
{
    const kl_table_contents table = {
        .width = parameter_of(cell, "WIDTH"),
        .first_address = parameter_of(cell, "OFFSET"),
        .word_count = parameter_of(cell, "SIZE"),
        .bits = kl_json_string(json_object_get(cell, "parameters"), "INIT"),
    };
    const uint32_t address_bits = parameter_of(cell, "ABITS");
    const kl_net *addresses = nets_on(circuit, cell, "RD_ADDR");
    const kl_net *data = nets_on(circuit, cell, "RD_DATA");
    for (size_t port = 0; port < parameter_of(cell, "RD_PORTS"); port++) {
        kl_add_table_gates(circuit, &table, addresses + port * address_bits, address_bits,
                           data + port * table.width);
    }
}

static void connect_all(kl_circuit *circuit, const json_t *cell, const char *port, bool is_output)
{
    const json_t *bits = json_object_get(json_object_get(cell, "connections"), port);
    for (size_t bit = 0; bit < json_array_size(bits); bit++) {
        kl_circuit_connect(circuit, is_output ? "out" : "in",
                           net_of(circuit, json_array_get(bits, bit)), is_output);
    }
}

static bool check_memory(const json_t *cell, const kl_memory *memory, kl_error *error)
{
    const uint32_t all_ports = (1U << memory->write_ports) - 1;
    if ((parameter_of(cell, "WR_CLK_ENABLE") & parameter_of(cell, "WR_CLK_POLARITY") & all_ports) !=
        all_ports) {
        return KL_FAIL(error, KL_BAD_INPUT,
                       "the memory %s is not written on a rising edge, as a large one must be",
                       memory->name);
    }
    if ((uint64_t)memory->width * memory->word_count > MOST_MEMORY_BITS) {
        return KL_FAIL(error, KL_BAD_INPUT,
                       "the memory %s has more than %d bits, which is all that can be simulated",
                       memory->name, MOST_MEMORY_BITS);
    }
    return true;
}

static bool read_memory(kl_circuit *circuit, const char *name, const json_t *cell, kl_error *error)
{
    static const char *const inputs[] = {"RD_ADDR", "WR_CLK", "WR_ADDR", "WR_DATA", "WR_EN"};
    const char *initial = kl_json_string(json_object_get(cell, "parameters"), "INIT");
    const kl_memory memory = {
        .name = name,
        .width = parameter_of(cell, "WIDTH"),
        .word_count = parameter_of(cell, "SIZE"),
        .first_address = parameter_of(cell, "OFFSET"),
        .address_bits = parameter_of(cell, "ABITS"),
        .read_ports = parameter_of(cell, "RD_PORTS"),
        .write_ports = parameter_of(cell, "WR_PORTS"),
        .initial = strpbrk(initial, "01") ? initial : NULL,
    };
    kl_circuit_add_memory(circuit, &memory);
    for (size_t i = 0; i < KL_COUNT(inputs); i++) {
        connect_all(circuit, cell, inputs[i], false);
    }
    connect_all(circuit, cell, "RD_DATA", true);
    return check_memory(cell, &memory, error);
}

static void read_part(kl_circuit *circuit, const char *name, json_t *cell)
{
    kl_arena *arena = &circuit->arena;
    kl_circuit_add_part(circuit, kl_arena_string(arena, kl_json_string(cell, "type")),
                        *name == '$' ? NULL : kl_arena_string(arena, name));
    const json_t *directions = json_object_get(cell, "port_directions");
    const char *port = NULL;
    json_t *bits = NULL;
    json_object_foreach(json_object_get(cell, "connections"), port, bits)
    {
        const bool is_output = strcmp(kl_json_string(directions, port), "output") == 0;
        const char *kept_port = kl_arena_string(arena, port);
        for (size_t bit = 0; bit < json_array_size(bits); bit++) {
            kl_circuit_connect(circuit, kept_port, net_of(circuit, json_array_get(bits, bit)),
                               is_output);
        }
    }
}

static bool read_ports(kl_circuit *circuit, json_t *module, kl_error *error)
{
    const char *name = NULL;
    json_t *wire = NULL;
    json_object_foreach(json_object_get(module, "ports"), name, wire)
    {
        if (strcmp(kl_json_string(wire, "direction"), "inout") == 0) {
            return KL_FAIL(error, KL_BAD_INPUT,
                           "the port %s is an inout; split it into an input and an output", name);
        }
        const kl_port port = wire_of(circuit, name, wire);
        KL_PUSH(circuit->ports, port);
    }
    return true;
}

static bool read_cells(kl_circuit *circuit, json_t *module, kl_error *error)
{
    const char *name = NULL;
    json_t *cell = NULL;
    json_object_foreach(json_object_get(module, "cells"), name, cell)
    {
        if (has_attribute(cell, "keylathe_table")) {
            read_table(circuit, cell);
        } else if (strcmp(kl_json_string(cell, "type"), "$mem_v2") != 0) {
            read_part(circuit, name, cell);
        } else if (!read_memory(circuit, name, cell, error)) {
            return false;
        }
    }
    return true;
}

/* By net, to free(): whether it is an input of the multiplexers that read an array, and undriven.
 */
static bool *find_absent_words(kl_circuit *circuit, json_t *module)
{
    bool *is_absent = kl_alloc(circuit->net_names.count, sizeof *is_absent);
    const char *name = NULL;
    json_t *wire = NULL;
    json_object_foreach(json_object_get(module, "netnames"), name, wire)
    {
        const json_t *bits = json_object_get(wire, "bits");
        const bool reads_array = has_attribute(wire, "keylathe_read_tree");
        for (size_t bit = 0; reads_array && bit < json_array_size(bits); bit++) {
            const kl_net net = net_of(circuit, json_array_get(bits, bit));
            is_absent[net] = net > KL_NET_ONE && !circuit->net_names.items[net];
        }
    }
    for (size_t i = 0; i < circuit->terminals.count; i++) {
        is_absent[circuit->terminals.items[i].net] &= !circuit->terminals.items[i].is_output;
    }
    return is_absent;
}

static void zero_absent_words(kl_circuit *circuit, json_t *module)
{
    bool *is_absent = find_absent_words(circuit, module);
    for (size_t i = 0; i < circuit->terminals.count; i++) {
        kl_net *net = &circuit->terminals.items[i].net;
        *net = is_absent[*net] ? KL_NET_ZERO : *net;
    }
    free(is_absent);
}

kl_circuit *kl_circuit_from_json(json_t *module, kl_error *error)
{
    kl_circuit *circuit = kl_circuit_new();
    bool ok = read_ports(circuit, module, error);
    if (ok) {
        /* This meets every net that Yosys has numbered, so that tables may add theirs after it. */
        read_names(circuit, module);
        ok = read_cells(circuit, module, error);
    }
    if (!ok) {
        kl_circuit_free(circuit);
        return NULL;
    }
    zero_absent_words(circuit, module);
    return circuit;
}
