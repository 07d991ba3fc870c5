/* The names of a netlist's ports and nets in Verilog. Declared in verilog.h. */
#include <ctype.h>
#include <string.h>

#include "netlist/liberty/reader.h"
#include "netlist/verilog.h"

enum {
    MAX_LABEL_LENGTH = 48
};

/* Every keyword of Verilog and SystemVerilog is lower case, and escaping any name is harmless.
 * So the names that stay bare are those that no keyword resembles. */
static bool may_be_keyword(const char *name)
{
    static const char *const compound_starts[] = {
        "accept_",     "always_", "first_", "ignore_", "illegal_", "join_",
        "pulsestyle_", "reject_", "s_",     "sync_",   "until_",   "wait_",
    };
    if (name[strspn(name, "abcdefghijklmnopqrstuvwxyz_01")] || !name[1]) {
        return false;
    }
    for (size_t i = 0; i < KL_COUNT(compound_starts); i++) {
        if (kl_starts_with(name, compound_starts[i])) {
            return true;
        }
    }
    return !strchr(name, '_');
}

void kl_verilog_add_identifier(const char *name, kl_text *text)
{
    if (kl_is_plain_name(name) && !may_be_keyword(name)) {
        kl_text_add(text, name);
        return;
    }
    kl_text_add(text, "\\");
    for (const char *at = name; *at; at++) {
        kl_text_append(text, (unsigned char)*at > ' ' ? at : "_", 1);
    }
    kl_text_add(text, " ");
}

int64_t kl_port_index(const kl_port *port, uint32_t bit)
{
    return (int64_t)port->offset + (port->ascending ? port->width - 1 - bit : bit);
}

bool kl_port_is_vector(const kl_port *port)
{
    return port->width > 1 || port->offset != 0;
}

void kl_verilog_avoid_ports(const kl_netlist *netlist, size_t start, kl_text *text)
{
    while (kl_netlist_port(netlist, text->bytes + start)) {
        kl_text_add(text, "x");
    }
}

void kl_netlist_add_wire_name(const kl_netlist *netlist, kl_net net, kl_text *text)
{
    const size_t start = text->length;
    const char *label = netlist->nets.items[net].name;
    const bool is_usable = label && isalpha((unsigned char)*label);
    label = is_usable ? label : "n";
    kl_text_append(text, label, strnlen(label, MAX_LABEL_LENGTH));
    for (size_t i = start; i < text->length; i++) {
        if (!isalnum((unsigned char)text->bytes[i])) {
            text->bytes[i] = '_';
        }
    }
    kl_text_printf(text, "_%u", net);
    kl_verilog_avoid_ports(netlist, start, text);
}

void kl_verilog_add_net(const kl_netlist *netlist, kl_net net, kl_text *text)
{
    if (net <= KL_NET_ONE) {
        kl_text_add(text, net == KL_NET_ONE ? "1'b1" : "1'b0");
    } else if (net != KL_NONE) {
        kl_netlist_add_wire_name(netlist, net, text);
    }
}
