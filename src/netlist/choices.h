/* Picks the cells that synthesis and timing need by role. */
#ifndef KL_NETLIST_CHOICES_H
#define KL_NETLIST_CHOICES_H

#include "netlist/library.h"

/* Fills in each cell's `sizes`, and the library's chosen cells and timing conditions.
 * `cells` is the library's own array. Fails without an inverter or a two-input NAND. */
bool kl_library_choose_cells(kl_library *library, kl_cell *cells, kl_error *error);

#endif
