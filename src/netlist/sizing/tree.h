/* Plans the driver and the buffer tree of one net.
 *
 * The plan minimises area plus the sum, over the sinks, of weight * tau * exp(delay / tau). A
 * weight is the area that a nanosecond is worth there. The exponential stops a plan from
 * sacrificing a sink whose weight is small, and lets a subtree be summed up by one load and one
 * weight. */
#ifndef KL_NETLIST_SIZING_TREE_H
#define KL_NETLIST_SIZING_TREE_H

#include "base/list.h"
#include "netlist/sizing/model.h"

enum {
    KL_MAX_COPIES = 4
};

/* One way to drive the net: a cell, or several copies that share the load. */
typedef struct {
    const kl_cell *cell;
    uint32_t copies;
    float cost; /* its area, and the price of its load on the nets before it */
    float intrinsic_ns;
    float kohm; /* these two are for all copies together */
    float limit_pf;
} kl_driver;

typedef struct {
    float load_pf;
    float weight;
    uint32_t node; /* for the planner's use */
} kl_tree_load;

typedef struct {
    const kl_cell *buffer; /* NULL for a sink */
    uint32_t parent;       /* a later node, or KL_NONE for the driver */
    uint32_t copy;         /* which of the driver's copies */
} kl_tree_node;

typedef struct {
    /* The question. Planning changes `loads`. */
    const kl_models *models;
    float tau_ns;
    KL_LIST(kl_tree_load) loads;
    KL_LIST(kl_driver) drivers;
    /* The answer: the sinks in their given order, then the buffers. */
    KL_LIST(kl_tree_node) nodes;
    kl_driver driver;
    /* Running totals of `loads`. */
    KL_LIST(kl_tree_load) sums;
} kl_tree;

void kl_tree_plan(kl_tree *tree);
void kl_tree_free(kl_tree *tree);

#endif
