#include "netlist/digest.h"

static void add_nets(kl_text *text, const kl_net *nets, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        kl_text_printf(text, " %u", nets[i]);
    }
    kl_text_add(text, "\n");
}

static void add_names(kl_text *text, const kl_netlist *netlist)
{
    for (size_t i = 0; i < netlist->scopes.count; i++) {
        const kl_scope *scope = &netlist->scopes.items[i];
        kl_text_printf(text, "scope %s %s %u %d\n", scope->name ? scope->name : "", scope->module,
                       scope->parent, scope->is_part);
    }
    for (size_t i = 0; i < netlist->nets.count; i++) {
        const kl_net_label *net = &netlist->nets.items[i];
        kl_text_printf(text, "net %s %u\n", net->name ? net->name : "", net->scope);
    }
}

kl_digest kl_netlist_digest(const kl_netlist *netlist)
{
    kl_text text = {0};
    add_names(&text, netlist);
    for (size_t i = 0; i < netlist->instances.count; i++) {
        const kl_instance *instance = &netlist->instances.items[i];
        kl_text_printf(&text, "cell %s %u", instance->cell->name, instance->scope);
        add_nets(&text, kl_instance_nets(netlist, instance), kl_cell_pin_count(instance->cell));
    }
    for (size_t i = 0; i < netlist->ports.count; i++) {
        const kl_port *port = &netlist->ports.items[i];
        kl_text_printf(&text, "port %s %d %d %d", port->name, port->is_output, port->offset,
                       port->ascending);
        add_nets(&text, port->nets, port->width);
    }
    for (size_t i = 0; i < netlist->memories.count; i++) {
        const kl_memory *memory = &netlist->memories.items[i];
        kl_text_printf(&text, "memory %s %u %u %u %u %u %s\n", memory->name, memory->scope,
                       memory->width, memory->word_count, memory->first_address,
                       memory->write_ports, memory->initial ? memory->initial : "");
    }
    const kl_digest digest = kl_digest_of(kl_text_string(&text), text.length);
    kl_text_free(&text);
    return digest;
}
