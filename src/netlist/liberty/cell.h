/* Turns one `cell` group into a kl_cell. */
#ifndef KL_NETLIST_LIBERTY_CELL_H
#define KL_NETLIST_LIBERTY_CELL_H

#include "netlist/liberty/expression.h"
#include "netlist/liberty/reader.h"

void kl_liberty_read_cell(kl_liberty_reader *reader, const kl_liberty_node *group, kl_cell *cell);

/* The rest is for the steps of that reading. */

typedef struct {
    kl_liberty_reader *reader;
    const kl_liberty_node *group;
    kl_cell *cell;
    kl_pin *pins;
    const kl_liberty_node *pin_groups[KL_MAX_CELL_PINS];
    kl_symbols symbols; /* what the cell's expressions may name */
} kl_cell_draft;

/* Marks the cell as unsupported, and yields false. The reason completes "the cell X ...". */
bool kl_draft_reject(kl_cell_draft *draft, const char *reason);
/* The value of an expression attribute. NULL if `node` is, or if it names something unknown. */
kl_truth kl_draft_evaluate(kl_cell_draft *draft, const kl_liberty_node *node);
kl_truth kl_draft_keep(kl_cell_draft *draft, kl_function function);
/* The input pins that the group's related_pin lists, one bit each. */
uint32_t kl_draft_related_pins(const kl_cell_draft *draft, const kl_liberty_node *group);

/* In behaviour.c, statetable.c, arcs.c and power.c. */
bool kl_draft_read_behaviour(kl_cell_draft *draft);
bool kl_draft_read_statetable(kl_cell_draft *draft, const kl_liberty_node *statetable);
void kl_draft_read_arcs(kl_cell_draft *draft);
void kl_draft_read_power(kl_cell_draft *draft);

#endif
