#include "netlist/verilog.h"

#include <inttypes.h>
#include <stdlib.h>

#include "base/file.h"

enum {
    FLUSH_BYTES = 1 << 16
};

static void flush(kl_text *text, size_t threshold, FILE *stream)
{
    if (text->length >= threshold) {
        fwrite(text->bytes, 1, text->length, stream);
        text->length = 0;
    }
}

static size_t design_port_count(const kl_netlist *netlist)
{
    return netlist->memories.count > 0 ? netlist->memories.items[0].first_port
                                       : netlist->ports.count;
}

static void add_header(const kl_netlist *netlist, kl_text *text)
{
    kl_text_add(text, "// Gate-level netlist, written by Keylathe.\nmodule ");
    kl_verilog_add_identifier(netlist->scopes.items[0].module, text);
    kl_text_add(text, " (");
    for (size_t i = 0; i < design_port_count(netlist); i++) {
        kl_text_add(text, i > 0 ? ", " : "");
        kl_verilog_add_identifier(netlist->ports.items[i].name, text);
    }
    kl_text_add(text, ");\n");
    for (size_t i = 0; i < design_port_count(netlist); i++) {
        const kl_port *port = &netlist->ports.items[i];
        kl_text_add(text, port->is_output ? "  output " : "  input ");
        if (kl_port_is_vector(port)) {
            kl_text_printf(text, "[%" PRId64 ":%" PRId64 "] ", kl_port_index(port, port->width - 1),
                           kl_port_index(port, 0));
        }
        kl_verilog_add_identifier(port->name, text);
        kl_text_add(text, ";\n");
    }
}

static void mark_used(bool *used, const kl_net *nets, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        if (nets[i] != KL_NONE) {
            used[nets[i]] = true;
        }
    }
}

static void write_wires(const kl_netlist *netlist, kl_text *text, FILE *stream)
{
    bool *used = kl_alloc(netlist->nets.count, sizeof *used);
    mark_used(used, netlist->pin_nets.items, netlist->pin_nets.count);
    for (size_t i = 0; i < netlist->ports.count; i++) {
        mark_used(used, netlist->ports.items[i].nets, netlist->ports.items[i].width);
    }
    for (kl_net net = KL_NET_ONE + 1; net < netlist->nets.count; net++) {
        if (used[net]) {
            kl_text_add(text, "  wire ");
            kl_netlist_add_wire_name(netlist, net, text);
            kl_text_add(text, ";\n");
            flush(text, FLUSH_BYTES, stream);
        }
    }
    free(used);
}

static void add_port_bit(const kl_port *port, uint32_t bit, kl_text *text)
{
    kl_verilog_add_identifier(port->name, text);
    if (kl_port_is_vector(port)) {
        kl_text_printf(text, "[%" PRId64 "]", kl_port_index(port, bit));
    }
}

static void add_port_assignments(const kl_netlist *netlist, const kl_port *port, kl_text *text)
{
    for (uint32_t bit = 0; bit < port->width; bit++) {
        if (port->nets[bit] == KL_NONE) {
            continue;
        }
        kl_text_add(text, "  assign ");
        if (port->is_output) {
            add_port_bit(port, bit, text);
            kl_text_add(text, " = ");
            kl_verilog_add_net(netlist, port->nets[bit], text);
        } else {
            kl_verilog_add_net(netlist, port->nets[bit], text);
            kl_text_add(text, " = ");
            add_port_bit(port, bit, text);
        }
        kl_text_add(text, ";\n");
    }
}

static void add_instance(const kl_netlist *netlist, size_t index, kl_text *text)
{
    const kl_instance *instance = &netlist->instances.items[index];
    const kl_cell *cell = instance->cell;
    kl_text_add(text, "  ");
    kl_verilog_add_identifier(cell->name, text);
    const size_t start = text->length + 1;
    kl_text_printf(text, " g%zu", index);
    kl_verilog_avoid_ports(netlist, start, text);
    kl_text_add(text, " (");
    for (uint32_t pin = 0; pin < kl_cell_pin_count(cell); pin++) {
        kl_text_add(text, pin > 0 ? ", ." : ".");
        kl_verilog_add_identifier(cell->pins[pin].name, text);
        kl_text_add(text, "(");
        kl_verilog_add_net(netlist, kl_instance_nets(netlist, instance)[pin], text);
        kl_text_add(text, ")");
    }
    kl_text_add(text, ");\n");
}

bool kl_netlist_write_verilog(const kl_netlist *netlist, const char *path, kl_error *error)
{
    kl_output_file file;
    if (!kl_output_open(&file, path, error)) {
        return false;
    }
    kl_text text = {0};
    add_header(netlist, &text);
    write_wires(netlist, &text, file.stream);
    for (size_t i = 0; i < design_port_count(netlist); i++) {
        add_port_assignments(netlist, &netlist->ports.items[i], &text);
    }
    for (size_t i = 0; i < netlist->memories.count; i++) {
        kl_text name = {0};
        kl_text_printf(&name, "memory%zu", i);
        kl_verilog_avoid_ports(netlist, 0, &name);
        kl_verilog_add_memory(netlist, &netlist->memories.items[i], name.bytes, &text);
        kl_text_free(&name);
    }
    for (size_t i = 0; i < netlist->instances.count; i++) {
        add_instance(netlist, i, &text);
        flush(&text, FLUSH_BYTES, file.stream);
    }
    kl_text_add(&text, "endmodule\n");
    flush(&text, 0, file.stream);
    kl_text_free(&text);
    return kl_output_commit(&file, error);
}
