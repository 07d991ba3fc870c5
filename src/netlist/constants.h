/* What a cell can still do when some of its inputs are tied. */
#ifndef KL_NETLIST_CONSTANTS_H
#define KL_NETLIST_CONSTANTS_H

#include "netlist/library.h"

/* One bit an input pin. */
typedef struct {
    uint32_t tied;
    uint32_t high;
} kl_tied_pins;

/* Whether `truth` has `value` in some row that the ties allow. */
bool kl_ties_allow(const kl_cell *cell, kl_tied_pins ties, kl_truth truth, bool value);
/* Whether the input can still move the output in the same, or the opposite, direction. */
bool kl_ties_let_follow(const kl_cell *cell, kl_tied_pins ties, uint32_t input, uint32_t output,
                        bool same_direction);
bool kl_ties_keep_arc(const kl_cell *cell, kl_tied_pins ties, const kl_timing_arc *arc);

#endif
