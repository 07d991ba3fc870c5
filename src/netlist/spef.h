/* The capacitance of each net's wire, from a routed layout's SPEF file (IEEE 1481). */
#ifndef KL_NETLIST_SPEF_H
#define KL_NETLIST_SPEF_H

#include "netlist/netlist.h"

/* Release both members with free(). */
typedef struct {
    float *capacitance_pf; /* for each net; negative where the file does not have it */
    char *warning;         /* of nets that do not match, or loads in doubt; or NULL */
} kl_routed_wires;

/* A damaged file is bad input, and so is one that lacks most of the netlist's nets. */
bool kl_read_spef(const char *path, const kl_netlist *netlist, kl_routed_wires *wires,
                  kl_error *error);

#endif
