/* Searches mappings and cell sizes under a delay constraint. Every netlist it compares is timed. */
#ifndef KL_FLOW_PERIOD_SEARCH_H
#define KL_FLOW_PERIOD_SEARCH_H

#include "flow/assembly.h"

typedef KL_LIST(kl_netlist *) kl_netlists;

/* The smallest netlist found that meets the period, or else the fastest, which 0 asks for. */
kl_netlist *kl_search_period(const kl_assembly *assembly, double period_ns, uint32_t threads,
                             kl_error *error);

/* Appends netlists from the smallest to the fastest, each faster and larger than the one before. */
bool kl_sweep_periods(const kl_assembly *assembly, uint32_t threads, kl_netlists *sweep,
                      kl_error *error);
void kl_netlists_free(kl_netlists *netlists);

#endif
