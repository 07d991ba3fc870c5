/* Rough logic delays, in units of one simple gate, for placing pipeline registers. */
#ifndef KL_RTL_DELAY_H
#define KL_RTL_DELAY_H

#include "rtl/graph.h"

/* When each node's operands are all ready, and when its own value is. Inputs are ready at 0. */
typedef struct {
    uint32_t start;
    uint32_t end;
} kl_node_time;

/* By node, for a module without registers. To free(). */
kl_node_time *kl_node_times(const kl_module *module) KL_NEVER_NULL;
uint32_t kl_module_delay(const kl_module *module);

#endif
