#include "flow/state_cells.h"

#include <string.h>

#include "flow/gates.h"

enum {
    /* In halves of a NAND2. An inverted clock is a last resort. */
    INVERTER_COST = 1,
    CLOCK_INVERTER_COST = 1000,
};

/* A variable of a cell, perhaps inverted. The pin is KL_NONE for any other function. */
typedef struct {
    uint32_t pin;
    bool inverted;
} literal;

/* One stored bit of the design. Its controls are active high, and KL_NET_ZERO when absent. */
typedef struct {
    kl_cell_kind kind;
    bool clock_inverted;
    kl_net clock;
    kl_net data;
    kl_net output;
    kl_net reset;
    kl_net set;
} stored_bit;

/* One way for a cell to hold it. */
typedef struct {
    const kl_cell *cell;
    bool flipped; /* the cell stores the inverse */
    literal data;
    literal clear;
    literal preset;
    literal output; /* an output pin, inverted when it shows the inverse of the design's bit */
    double cost;
} holder;

/* Ignores the rows of `unless`: a clear or a preset may give way to the other. */
static literal literal_of(const kl_cell *cell, kl_truth truth, kl_truth unless)
{
    for (uint32_t i = 0; truth && i < 2 * (cell->input_count + 1); i++) {
        const literal guess = {i / 2, i % 2 == 1};
        bool same = true;
        for (uint32_t row = 0; same && row < kl_cell_row_count(cell); row++) {
            same = (unless && kl_truth_at(unless, row)) ||
                   kl_truth_at(truth, row) == (((row >> guess.pin) & 1) != guess.inverted);
        }
        if (same) {
            return guess;
        }
    }
    return (literal){KL_NONE, false};
}

static literal best_output(const kl_cell *cell, bool flipped)
{
    literal best = {KL_NONE, true};
    for (uint32_t pin = cell->input_count; pin < kl_cell_pin_count(cell); pin++) {
        const literal shown = literal_of(cell, cell->pins[pin].function, NULL);
        if (shown.pin == cell->input_count && best.inverted) {
            best = (literal){pin, shown.inverted != flipped};
        }
    }
    return best;
}

/* The holder's cell is NULL when this one cannot do it. Scan and enable flops never can. */
static holder try_holder(const stored_bit *bit, const kl_library *library, const kl_cell *cell,
                         bool flipped)
{
    holder way = {cell,
                  flipped,
                  literal_of(cell, cell->next_state, NULL),
                  literal_of(cell, cell->clear, cell->preset),
                  literal_of(cell, cell->preset, cell->clear),
                  best_output(cell, flipped),
                  cell->area_um2};
    const bool can_clear = way.clear.pin < cell->input_count;
    const bool can_preset = way.preset.pin < cell->input_count;
    if (way.data.pin >= cell->input_count || way.output.pin == KL_NONE ||
        cell->input_count != 2U + can_clear + can_preset ||
        (!can_clear && (flipped ? bit->set : bit->reset) != KL_NET_ZERO) ||
        (!can_preset && (flipped ? bit->reset : bit->set) != KL_NET_ZERO)) {
        return (holder){0};
    }
    const int inverters = (way.data.inverted != flipped) + way.output.inverted;
    const int halves = inverters * INVERTER_COST +
                       (cell->clock_inverted != bit->clock_inverted) * CLOCK_INVERTER_COST;
    way.cost += halves * library->nand2_area_um2 / 2;
    return way;
}

static holder best_holder(const stored_bit *bit, const kl_library *library)
{
    holder best = {0};
    for (uint32_t i = 0; i < 2 * library->cell_count; i++) {
        const kl_cell *cell = &library->cells[i / 2];
        if (cell->kind == bit->kind && !cell->dont_use && cell->area_um2 > 0) {
            const holder way = try_holder(bit, library, cell, i % 2 == 1);
            if (way.cell && (!best.cell || way.cost < best.cost)) {
                best = way;
            }
        }
    }
    return best;
}

static void drive(kl_circuit *circuit, kl_net *nets, literal pin, kl_net value)
{
    if (pin.pin != KL_NONE) {
        nets[pin.pin] = pin.inverted ? kl_add_not(circuit, value) : value;
    }
}

static void add_holder(kl_circuit *circuit, const stored_bit *bit, const holder *way)
{
    const kl_cell *cell = way->cell;
    kl_net nets[KL_MAX_CELL_PINS];
    memset(nets, 0xff, sizeof nets);
    kl_net set = bit->set;
    if (set != KL_NET_ZERO && bit->reset != KL_NET_ZERO) {
        /* Reset wins in Yosys's flip-flop, whatever the cell does when it gets both. */
        set = kl_add_and(circuit, set, kl_add_not(circuit, bit->reset));
    }
    drive(circuit, nets, (literal){cell->clock_pin, cell->clock_inverted != bit->clock_inverted},
          bit->clock);
    drive(circuit, nets, (literal){way->data.pin, way->data.inverted != way->flipped}, bit->data);
    drive(circuit, nets, way->clear, way->flipped ? set : bit->reset);
    drive(circuit, nets, way->preset, way->flipped ? bit->reset : set);
    nets[way->output.pin] = bit->output;
    if (way->output.inverted) {
        const char *name = circuit->net_names.items[bit->output];
        nets[way->output.pin] = kl_circuit_add_net(
            circuit, name ? kl_arena_format(&circuit->arena, "%s_inverted", name) : NULL);
        kl_circuit_add_part(circuit, "$_NOT_", NULL);
        kl_circuit_connect(circuit, "A", nets[way->output.pin], false);
        kl_circuit_connect(circuit, "Y", bit->output, true);
    }
    kl_circuit_add_cell(circuit, cell, nets);
}

/* Knows $_DFF_?_, $_DFF_?P?_, $_DFFSR_?PP_ and $_DLATCH_?_, where the first ? is the clock's
 * polarity and the second the reset value. */
static bool read_stored_bit(const kl_circuit *circuit, const kl_part *part, stored_bit *bit)
{
    const bool is_latch = kl_starts_with(part->type, "$_DLATCH_");
    if (!is_latch && !kl_starts_with(part->type, "$_DFF")) {
        return false;
    }
    const char *polarities = strchr(part->type + 2, '_') + 1;
    const kl_net reset = kl_part_net(circuit, part, "R");
    const kl_net set = kl_part_net(circuit, part, "S");
    *bit = (stored_bit){
        .kind = is_latch ? KL_CELL_LATCH : KL_CELL_FLOP,
        .clock_inverted = polarities[0] == 'N',
        .clock = kl_part_net(circuit, part, is_latch ? "E" : "C"),
        .data = kl_part_net(circuit, part, "D"),
        .output = kl_part_net(circuit, part, "Q"),
        .set = set == KL_NONE ? KL_NET_ZERO : set,
    };
    if (reset != KL_NONE) {
        *(polarities[2] == '1' ? &bit->set : &bit->reset) = reset;
    }
    return true;
}

static const char *output_name(const kl_circuit *circuit, const kl_part *part)
{
    for (uint32_t i = 0; i < part->terminal_count; i++) {
        const kl_terminal *terminal = &kl_part_terminals(circuit, part)[i];
        if (terminal->is_output && circuit->net_names.items[terminal->net]) {
            return circuit->net_names.items[terminal->net];
        }
    }
    return "an unnamed net";
}

static bool map_part(kl_circuit *circuit, const kl_circuit *lowered, const kl_part *part,
                     const kl_library *library, kl_error *error)
{
    stored_bit bit;
    if (*part->type != '$' || kl_is_gate(part)) {
        kl_circuit_copy_part(circuit, lowered, part);
        return true;
    }
    if (!read_stored_bit(lowered, part, &bit)) {
        return KL_FAIL(error, KL_BAD_INPUT, "the cell %s%s that drives %s cannot be mapped",
                       part->type, strstr(part->type, "TBUF") ? " (a tri-state buffer)" : "",
                       output_name(lowered, part));
    }
    const holder way = best_holder(&bit, library);
    if (!way.cell) {
        const bool is_latch = bit.kind == KL_CELL_LATCH;
        return KL_FAIL(error, KL_BAD_INPUT,
                       "%s is a %s (%s), and the library %s has no such cell with an area, pin "
                       "capacitances and timing tables%s",
                       output_name(lowered, part), is_latch ? "latch" : "flip-flop", part->type,
                       library->name,
                       is_latch ? "; if no latch was meant, assign it on every path" : "");
    }
    add_holder(circuit, &bit, &way);
    return true;
}

kl_circuit *kl_map_state(const kl_circuit *lowered, const kl_library *library, kl_error *error)
{
    kl_circuit *circuit = kl_circuit_shell(lowered);
    for (size_t i = 0; i < lowered->parts.count; i++) {
        if (!map_part(circuit, lowered, &lowered->parts.items[i], library, error)) {
            kl_circuit_free(circuit);
            return NULL;
        }
    }
    return circuit;
}
