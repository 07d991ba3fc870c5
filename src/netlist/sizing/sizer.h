/* Buffering and sizing by the method of multipliers.
 *
 * The netlist without its buffers is the base. A flow, the area that a nanosecond is worth, enters
 * at the ends of paths and divides at each gate by its inputs' shares. Each pass plans every net
 * afresh for the flows of its sinks, times the result from the tables, and moves the shares towards
 * the pins that came out late. Buffers and clones always follow the base in the netlist's lists. */
#ifndef KL_NETLIST_SIZING_SIZER_H
#define KL_NETLIST_SIZING_SIZER_H

#include "netlist/sizing/tree.h"
#include "netlist/timer.h"

/* A pin of the base, indexed like pin_nets, or else a bit of an output port. */
typedef struct {
    kl_net base_net;
    uint32_t owner; /* the instance; KL_NONE for a port */
    float share;    /* of its gate's flow, or at the end of a path, of the whole flow */
    float flow;
} kl_sizer_terminal;

typedef struct {
    uint32_t first_clone;
    uint32_t copies; /* itself included */
} kl_family;

typedef struct {
    float required_ns[KL_EDGES];
    float flow;
    float load_pf;
    float price;    /* of one more pF */
    float delay_ns; /* modelled, from the inputs of the base's driver */
} kl_net_weight;

typedef struct {
    kl_netlist *netlist;
    kl_timer timer;
    kl_models models;
    uint32_t max_copies;

    uint32_t instance_count; /* these three are of the base */
    uint32_t pin_count;
    uint32_t net_count;
    uint32_t *order;
    KL_LIST(kl_sizer_terminal) terminals;
    KL_LIST(kl_net *) port_bits;
    KL_LIST(uint32_t) ends; /* the terminals where paths end */
    uint32_t *first_sink;   /* by net, into `sinks` */
    uint32_t *sinks;

    kl_family *families;
    KL_LIST(uint32_t) originals; /* for each added instance, what it clones, or KL_NONE */
    KL_LIST(kl_net_weight) weights;
    /* For each terminal, the `price` and `delay_ns` of the net that it was on. */
    struct kl_surroundings {
        float price;
        float delay_ns;
    } * surroundings;
    kl_tree tree;
} kl_sizer;

/* In base.c. Strips the netlist of its buffers. Free the sizer in any case. */
bool kl_sizer_start(kl_sizer *sizer, kl_netlist *netlist, kl_net clock, kl_error *error);
void kl_sizer_free(kl_sizer *sizer);

/* In flows.c. The first times the netlist, and returns its longest path. */
float kl_sizer_time(kl_sizer *sizer);
/* Divides each share by e for every `tau_ns` of slack that it has over its rivals. */
void kl_sizer_update_shares(kl_sizer *sizer, float tau_ns);
void kl_sizer_spread_flow(kl_sizer *sizer, float total_flow);

/* In rebuild.c. */
void kl_sizer_rebuild(kl_sizer *sizer, float tau_ns);

static inline kl_net *kl_terminal_net(const kl_sizer *sizer, uint32_t terminal)
{
    return terminal < sizer->pin_count ? &sizer->netlist->pin_nets.items[terminal]
                                       : sizer->port_bits.items[terminal - sizer->pin_count];
}

/* One copy of a cell, as the shares of the base's instance see it. NULL suits a buffer. */
kl_driver kl_sizer_driver(const kl_sizer *sizer, const kl_instance *base, const kl_cell *cell);

#endif
