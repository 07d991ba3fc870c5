#include "flow/circuit.h"

#include <stdlib.h>
#include <string.h>

kl_circuit *kl_circuit_new(void)
{
    kl_circuit *circuit = kl_alloc(1, sizeof *circuit);
    kl_circuit_add_net(circuit, NULL);
    kl_circuit_add_net(circuit, NULL);
    return circuit;
}

void kl_circuit_free(kl_circuit *circuit)
{
    if (circuit) {
        free(circuit->ports.items);
        free(circuit->net_names.items);
        free(circuit->parts.items);
        free(circuit->terminals.items);
        kl_arena_free(&circuit->arena);
        free(circuit);
    }
}

kl_net kl_circuit_add_net(kl_circuit *circuit, const char *name)
{
    KL_PUSH(circuit->net_names, name);
    return (kl_net)circuit->net_names.count - 1;
}

void kl_circuit_add_part(kl_circuit *circuit, const char *type, const char *name)
{
    KL_PUSH(circuit->parts, (kl_part){type, name, (uint32_t)circuit->terminals.count, 0});
}

void kl_circuit_connect(kl_circuit *circuit, const char *port, kl_net net, bool is_output)
{
    KL_PUSH(circuit->terminals, (kl_terminal){port, net, is_output});
    circuit->parts.items[circuit->parts.count - 1].terminal_count++;
}

void kl_circuit_add_cell(kl_circuit *circuit, const kl_cell *cell, const kl_net *nets)
{
    kl_circuit_add_part(circuit, cell->name, NULL);
    for (uint32_t pin = 0; pin < kl_cell_pin_count(cell); pin++) {
        if (nets[pin] != KL_NONE) {
            kl_circuit_connect(circuit, cell->pins[pin].name, nets[pin], pin >= cell->input_count);
        }
    }
}

void kl_circuit_copy_part(kl_circuit *circuit, const kl_circuit *source, const kl_part *part)
{
    kl_circuit_add_part(circuit, part->type, part->name);
    for (uint32_t i = 0; i < part->terminal_count; i++) {
        const kl_terminal *terminal = &kl_part_terminals(source, part)[i];
        kl_circuit_connect(circuit, terminal->port, terminal->net, terminal->is_output);
    }
}

kl_circuit *kl_circuit_shell(const kl_circuit *source)
{
    kl_circuit *circuit = kl_circuit_new();
    circuit->warning = source->warning;
    for (size_t net = circuit->net_names.count; net < source->net_names.count; net++) {
        kl_circuit_add_net(circuit, source->net_names.items[net]);
    }
    for (size_t i = 0; i < source->ports.count; i++) {
        kl_port port = source->ports.items[i];
        port.nets = kl_arena_duplicate(&circuit->arena, port.nets, port.width, sizeof *port.nets);
        KL_PUSH(circuit->ports, port);
    }
    return circuit;
}

kl_net kl_part_net(const kl_circuit *circuit, const kl_part *part, const char *port)
{
    for (uint32_t i = 0; i < part->terminal_count; i++) {
        const kl_terminal *terminal = &kl_part_terminals(circuit, part)[i];
        if (strcmp(terminal->port, port) == 0) {
            return terminal->net;
        }
    }
    return KL_NONE;
}

double kl_circuit_area(const kl_circuit *circuit, const kl_library *library)
{
    double area_um2 = 0;
    for (size_t i = 0; i < circuit->parts.count; i++) {
        const kl_cell *cell = kl_library_cell(library, circuit->parts.items[i].type);
        area_um2 += cell ? cell->area_um2 : 0;
    }
    return area_um2;
}
