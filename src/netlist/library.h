/* A standard-cell library, read from Liberty files.
 * Whatever the files' units, figures here are in ns, pF, pJ, mW, V and square micrometres.
 * The names of supported cells and of their pins match [A-Za-z_][A-Za-z0-9_]*, so they are safe in
 * any script. The library's own name is the user's text. */
#ifndef KL_NETLIST_LIBRARY_H
#define KL_NETLIST_LIBRARY_H

#include "base/arena.h"
#include "base/digest.h"
#include "base/name_map.h"
#include "netlist/table.h"

enum {
    KL_MAX_CELL_INPUTS = 10,
    KL_MAX_CELL_OUTPUTS = 4,
    KL_MAX_CELL_PINS = KL_MAX_CELL_INPUTS + KL_MAX_CELL_OUTPUTS
};

/* Indices of whatever differs between the two edges of a signal. */
enum {
    KL_RISE,
    KL_FALL,
    KL_EDGES
};

/* A truth table over a cell's variables: its input pins in order, then, unless the cell is a plain
 * gate, its stored bit. Row r gives variable v the value of bit v of r. NULL where there is none.
 */
typedef const uint64_t *kl_truth;

static inline bool kl_truth_at(kl_truth truth, uint32_t row)
{
    return (truth[row / 64] >> (row % 64)) & 1;
}

typedef enum {
    KL_CELL_GATE, /* no state; tie cells too */
    KL_CELL_FLOP,
    KL_CELL_LATCH,
    /* Stores `next_state` while its clock pin is low. Its output is that bit AND the clock. */
    KL_CELL_CLOCK_GATE,
    KL_CELL_UNSUPPORTED,
} kl_cell_kind;

/* One `internal_power` group, with the share of the pin's transitions that it prices. */
typedef struct {
    uint32_t related_pin; /* whose slew indexes the tables */
    float weight[KL_EDGES];
    kl_table energy_pj[KL_EDGES];
} kl_power_arc;

typedef struct {
    const char *name;
    kl_truth function;   /* outputs only */
    bool is_test_enable; /* of a clock gate */
    float capacitance_pf[KL_EDGES];
    float max_load_pf; /* outputs only; 0 where the library states none */
    const kl_power_arc *power_arcs;
    uint32_t power_arc_count;
} kl_pin;

/* From one edge of a pin to one edge of an output. A non-unate `timing` group makes four. */
typedef struct {
    uint8_t from_pin;
    uint8_t from_edge;
    uint8_t to_pin;
    uint8_t to_edge;
    bool launches; /* from the clock of a flop or latch */
    kl_truth when; /* NULL for always */
    kl_table delay_ns;
    kl_table slew_ns;
} kl_timing_arc;

/* How long before the clock's edge a pin must have settled: a setup or a recovery time. */
typedef struct {
    uint8_t pin;
    uint8_t edge;
    kl_truth when;
    kl_table time_ns;
} kl_setup_check;

typedef struct kl_cell {
    const char *name;
    kl_cell_kind kind;
    bool dont_use;        /* synthesis must not choose it */
    bool lacks_timing;    /* some path through it has no table, or an input no capacitance */
    bool drives_nothing;  /* a fill, tap, decap or antenna cell */
    bool area_is_guessed; /* a latch that the library gives none has that of its smallest flop */
    const char *unsupported_reason;
    double area_um2;
    double leakage_mw;
    const kl_pin *pins; /* inputs, then outputs; no power pins */
    uint32_t input_count;
    uint32_t output_count;
    /* Cells with state only. */
    uint32_t clock_pin;
    bool clock_inverted; /* acts on the falling edge, or is open while the pin is low */
    kl_truth next_state;
    kl_truth clear; /* asynchronous; never true together with `preset` */
    kl_truth preset;

    const kl_timing_arc *arcs;
    uint32_t arc_count;
    const kl_setup_check *checks;
    uint32_t check_count;
    /* The usable cells that do the same, pin for pin, from the smallest up. */
    const struct kl_cell *const *sizes;
    uint32_t size_count;
} kl_cell;

/* The capacitance of a net's wire, by its number of loads. */
typedef struct {
    const char *name; /* NULL when the library sets no default model; the user's text */
    kl_axis fanouts;
    const float *lengths;
    float slope; /* length for each load beyond the table */
    float pf_per_length;
} kl_wire_load;

/* The smallest clock gate for rising-edge flops, and the roles of its pins. */
typedef struct {
    const kl_cell *cell; /* NULL when the library has none */
    uint32_t clock_pin;
    uint32_t enable_pin; /* active high */
    uint32_t test_pin;   /* to be tied low; KL_NONE without one */
    uint32_t output_pin;
} kl_clock_gate;

typedef struct {
    const char *name;
    kl_digest digest; /* of the files' content */
    double voltage;
    double nand2_area_um2; /* one gate equivalent */
    const kl_cell *cells;
    uint32_t cell_count;
    kl_name_map cell_index;

    /* One unit of the files. OpenSTA's commands and reports use these. */
    double time_unit_ns;
    double capacitance_unit_pf;
    kl_wire_load wire_load;

    /* The smallest usable cell of each kind, or NULL. Their `sizes` list the others.
     * A tie or clock gate is dont_use only if the library has no other. */
    const kl_cell *buffer;
    const kl_cell *inverter;
    const kl_cell *tie_cells[2]; /* by value */
    uint32_t tie_pins[2];        /* the output that has the value */
    kl_clock_gate clock_gate;

    /* The conditions of all timing. This cell, fed an edge of zero slew, drives each input port
     * but the clock; only the delay that its load adds is counted, as in SDC. Never NULL. */
    const kl_cell *driving_cell;
    double output_load_pf; /* on each output port */

    const struct kl_liberty_node *source; /* the merged files, for the writers */
    kl_arena arena;
} kl_library;

/* Reads and merges one or more Liberty files, plain or gzipped. */
kl_library *kl_library_read(const char *const *paths, size_t path_count, kl_error *error);
void kl_library_free(kl_library *library);

/* NULL and KL_NONE when there is no such name. */
const kl_cell *kl_library_cell(const kl_library *library, const char *name);
uint32_t kl_cell_pin(const kl_cell *cell, const char *name);

static inline uint32_t kl_cell_pin_count(const kl_cell *cell)
{
    return cell->input_count + cell->output_count;
}

/* The length of the wire on a net with that many loads. */
float kl_wire_length(const kl_wire_load *model, uint32_t fanout);

/* How many rows the cell's truth tables have. */
static inline uint32_t kl_cell_row_count(const kl_cell *cell)
{
    return 1U << (cell->input_count + (cell->kind != KL_CELL_GATE));
}

#endif
