/* A standard-cell library, read from Liberty files.
 * Whatever the files' units, figures here are in ns, pF, pJ, mW, V and square micrometres. */
#ifndef KL_NETLIST_LIBRARY_H
#define KL_NETLIST_LIBRARY_H

#include "base/arena.h"
#include "base/digest.h"
#include "base/name_map.h"

enum {
    KL_MAX_CELL_INPUTS = 10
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

typedef struct {
    const char *name;
    kl_truth function; /* outputs only */
} kl_pin;

typedef struct {
    const char *name;
    kl_cell_kind kind;
    const char *unsupported_reason;
    bool dont_use; /* synthesis must not choose it */
    double area_um2;
    double leakage_mw;
    const kl_pin *pins; /* inputs, then outputs; no power pins */
    uint32_t input_count;
    uint32_t output_count;
    /* Cells with state only. */
    uint32_t clock_pin;
    bool clock_inverted; /* acts on the falling edge, or is open while the pin is low */
    kl_truth next_state;
    kl_truth clear; /* asynchronous */
    kl_truth preset;
} kl_cell;

typedef struct {
    const char *name;
    kl_digest digest; /* of the files' content */
    double voltage;
    double nand2_area_um2; /* one gate equivalent */
    const kl_cell *cells;
    uint32_t cell_count;
    kl_name_map cell_index;
    kl_arena arena;
} kl_library;

/* Reads and merges one or more Liberty files, plain or gzipped. */
kl_library *kl_library_read(const char *const *paths, size_t path_count, kl_error *error);
void kl_library_free(kl_library *library);

/* NULL and KL_NONE when there is no such name. */
const kl_cell *kl_library_cell(const kl_library *library, const char *name);
uint32_t kl_cell_pin(const kl_cell *cell, const char *name);

#endif
