/* Writes a netlist as one flat module of structural Verilog. */
#ifndef KL_NETLIST_VERILOG_H
#define KL_NETLIST_VERILOG_H

#include "netlist/netlist.h"

/* The module is named after scope 0. Instance i is "g<i>". */
bool kl_netlist_write_verilog(const kl_netlist *netlist, const char *path, kl_error *error);

/* Appends the name of the scalar wire that carries the net in that module: a plain identifier that
 * ends in "_<net>", such as "state_q_3__57". Every net that a cell's pin or a port uses has one,
 * except the two constants. */
void kl_netlist_add_wire_name(const kl_netlist *netlist, kl_net net, kl_text *text);

#endif
