/* From a mapped netlist to a placed, routed, timed and checked layout on osu018. */
#ifndef KL_FLOW_LAYOUT_LAYOUT_H
#define KL_FLOW_LAYOUT_LAYOUT_H

#include "flow/layout/parasitics.h"
#include "flow/layout/physical_checks.h"
#include "flow/layout/slack.h"

typedef struct {
    double density; /* the share of the core that cells cover */
    kl_clocking clocking;
    bool repairs_hold;
    uint64_t seed;
} kl_layout_settings;

typedef struct {
    kl_technology technology;
    kl_chip chip;
    kl_wires wires;
    kl_slack slack;
    kl_physical_checks checks;
    kl_scratch scratch; /* holds the DEF, SPEF, GDS and the checks' reports */
} kl_layout;

/* Refuses large memories, and too few cells. */
bool kl_layout_accepts(const kl_netlist *netlist, kl_error *error);
/* Roughly how much processor time kl_lay_out() will take. */
double kl_layout_seconds(const kl_netlist *netlist);

/* The layout borrows the netlist. Slack below zero, broken rules and a mismatch are results.
 * Close the layout afterwards, even on failure. */
bool kl_lay_out(const kl_netlist *netlist, kl_net clock, const kl_layout_settings *settings,
                kl_layout *layout, kl_error *error);
void kl_layout_close(kl_layout *layout);

#endif
