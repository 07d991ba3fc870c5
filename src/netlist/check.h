/* What must hold before any figure of a netlist can be believed. */
#ifndef KL_NETLIST_CHECK_H
#define KL_NETLIST_CHECK_H

#include "netlist/netlist.h"

/* Bad input, by name: an unsupported cell, a cell without area or without delays, an open input
 * pin, a net with several drivers, or a net that is read but not driven. */
bool kl_netlist_check(const kl_netlist *netlist, kl_error *error);

#endif
