/* Between S-box circuits and the cells of a library. */
#ifndef KL_CLI_OPTIMISE_SBOX_CELLS_H
#define KL_CLI_OPTIMISE_SBOX_CELLS_H

#include "logic/sbox/cost.h"
#include "netlist/netlist.h"

typedef struct {
    const kl_cell *cell;                  /* NULL when the library has none */
    uint32_t gate_pins[KL_SBOX_MAX_PINS]; /* for each input of the cell */
} kl_sbox_cell;

/* The smallest usable cell for each kind of gate. */
typedef struct {
    const kl_library *library;
    kl_sbox_cell by_kind[KL_SBOX_GATE_KINDS];
} kl_sbox_cells;

/* A library without an inverter or a NAND2 is bad input. */
bool kl_sbox_cells_find(const kl_library *library, kl_sbox_cells *cells, kl_error *error);
/* Puts the cells' areas in `costs`, and forbids the gates that have no cell. */
void kl_sbox_cells_price(const kl_sbox_cells *cells, kl_sbox_costs *costs);

/* One cell for each gate, with the ports of the circuit's Verilog module. Every gate must have a
 * cell. The netlist borrows `name`. */
kl_netlist *kl_sbox_netlist(const kl_sbox_cells *cells, const kl_sbox_circuit *circuit,
                            const char *name) KL_NEVER_NULL;

/* Reads a netlist with those ports back, by the functions that the library gives its cells. A cell
 * that is no allowed gate becomes several. */
bool kl_sbox_circuit_of_netlist(const kl_netlist *netlist, const kl_sbox_set *set,
                                const kl_sbox_costs *costs, kl_sbox_circuit *circuit,
                                kl_error *error);

#endif
