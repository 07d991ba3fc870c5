/* Names a netlist by its content. */
#ifndef KL_NETLIST_DIGEST_H
#define KL_NETLIST_DIGEST_H

#include "netlist/netlist.h"

/* Covers the order of nets and instances too, since sums and samples follow it. */
kl_digest kl_netlist_digest(const kl_netlist *netlist);

#endif
