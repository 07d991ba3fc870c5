/* Writes a netlist as one flat module of structural Verilog. */
#ifndef KL_NETLIST_VERILOG_H
#define KL_NETLIST_VERILOG_H

#include "netlist/netlist.h"

/* The module is named after scope 0. Instance i is "g<i>", unless a port has such a name. */
bool kl_netlist_write_verilog(const kl_netlist *netlist, const char *path, kl_error *error);

/* Appends the name of the scalar wire that carries the net in that module: a plain identifier that
 * holds its number, such as "state_q_3__57". Every net that a cell's pin or a port uses has one,
 * except the two constants. */
void kl_netlist_add_wire_name(const kl_netlist *netlist, kl_net net, kl_text *text);

/* Appends a name as a Verilog identifier, escaped if it has to be. */
void kl_verilog_add_identifier(const char *name, kl_text *text);

/* Lengthens the name that begins at `start` until no port has it. */
void kl_verilog_avoid_ports(const kl_netlist *netlist, size_t start, kl_text *text);

/* The declared index of one of a port's nets, and whether the port is declared with a range. */
int64_t kl_port_index(const kl_port *port, uint32_t bit);
bool kl_port_is_vector(const kl_port *port);

/* A wire or a constant. */
void kl_verilog_add_net(const kl_netlist *netlist, kl_net net, kl_text *text);
/* An array under this name, with its reads and writes. */
void kl_verilog_add_memory(const kl_netlist *netlist, const kl_memory *memory, const char *name,
                           kl_text *text);

#endif
