/* What a cell does: its kind, its stored bit and its outputs' functions. Declared in cell.h. */
#include "netlist/liberty/cell.h"

#include <string.h>

enum {
    MAX_INTERNAL_PINS = 256
};

static const char *const unknown_name = "has an expression that names none of its pins";

static kl_function function_of(kl_truth truth)
{
    kl_function function;
    memcpy(function.words, truth, sizeof function);
    return function;
}

static bool read_clock(kl_cell_draft *draft, const kl_liberty_node *node)
{
    kl_cell *cell = draft->cell;
    const kl_truth clock = kl_draft_evaluate(draft, node);
    for (uint32_t pin = 0; pin < cell->input_count; pin++) {
        const kl_function high = kl_function_variable(pin);
        const kl_function low = kl_function_not(high);
        if (kl_truth_equal(clock, high.words) || kl_truth_equal(clock, low.words)) {
            cell->clock_pin = pin;
            cell->clock_inverted = kl_truth_equal(clock, low.words);
            return true;
        }
    }
    return kl_draft_reject(draft, "is not clocked by exactly one pin");
}

static bool read_asynchronous(kl_cell_draft *draft, const kl_liberty_node *storage)
{
    kl_cell *cell = draft->cell;
    const kl_liberty_node *clear = kl_liberty_child(storage, "clear");
    const kl_liberty_node *preset = kl_liberty_child(storage, "preset");
    cell->clear = kl_draft_evaluate(draft, clear);
    cell->preset = kl_draft_evaluate(draft, preset);
    if ((clear && !cell->clear) || (preset && !cell->preset)) {
        return kl_draft_reject(draft, unknown_name);
    }
    if (cell->clear && cell->preset) {
        const bool preset_wins = kl_liberty_says(storage, "clear_preset_var1", "H");
        kl_truth *loser = preset_wins ? &cell->clear : &cell->preset;
        const kl_function no_winner =
            kl_function_not(function_of(preset_wins ? cell->preset : cell->clear));
        *loser = kl_draft_keep(draft, kl_function_and(function_of(*loser), &no_winner));
    }
    return true;
}

/* Reads an `ff` or a `latch` group. */
static bool read_storage(kl_cell_draft *draft, const kl_liberty_node *storage)
{
    kl_cell *cell = draft->cell;
    const bool is_flop = kl_liberty_is(storage, "ff");
    cell->kind = is_flop ? KL_CELL_FLOP : KL_CELL_LATCH;
    if (kl_liberty_child(storage, is_flop ? "clocked_on_also" : "enable_also")) {
        return kl_draft_reject(draft, "has two clocks");
    }
    kl_function stored = kl_function_variable(cell->input_count);
    for (uint32_t i = 0; i < KL_MIN(storage->value_count, 2U); i++) {
        KL_PUSH(draft->symbols, (kl_symbol){storage->values[i].text, stored});
        stored = kl_function_not(stored);
    }
    cell->next_state =
        kl_draft_evaluate(draft, kl_liberty_child(storage, is_flop ? "next_state" : "data_in"));
    if (!cell->next_state) {
        return kl_draft_reject(draft, "does not say what it stores");
    }
    return read_clock(draft, kl_liberty_child(storage, is_flop ? "clocked_on" : "enable")) &&
           read_asynchronous(draft, storage);
}

static bool read_state(kl_cell_draft *draft)
{
    const kl_liberty_node *storage = NULL;
    for (const kl_liberty_node *node = draft->group->children; node; node = node->next) {
        const bool stores = kl_liberty_is(node, "ff") || kl_liberty_is(node, "latch");
        if ((stores && storage) || kl_liberty_is(node, "ff_bank") ||
            kl_liberty_is(node, "latch_bank") || kl_liberty_is(node, "memory")) {
            return kl_draft_reject(draft, "stores more than one bit");
        }
        storage = stores ? node : storage;
    }
    if (storage) {
        return read_storage(draft, storage);
    }
    const kl_liberty_node *statetable = kl_liberty_child(draft->group, "statetable");
    return !statetable || kl_draft_read_statetable(draft, statetable);
}

/* Evaluates a pin's function, and lets later expressions name the pin. */
static kl_truth define_pin(kl_cell_draft *draft, const kl_liberty_node *group, const char *name)
{
    static const char *const sources[] = {"function", "state_function", "internal_node"};
    kl_truth function = NULL;
    for (size_t i = 0; i < KL_COUNT(sources) && !function; i++) {
        function = kl_draft_evaluate(draft, kl_liberty_child(group, sources[i]));
    }
    if (function) {
        KL_PUSH(draft->symbols, (kl_symbol){name, function_of(function)});
    }
    return function;
}

static bool read_outputs(kl_cell_draft *draft)
{
    const size_t other_symbols = draft->symbols.count;
    KL_LIBERTY_EACH(group, draft->group, "pin")
    {
        if (kl_liberty_says(group, "direction", "internal")) {
            define_pin(draft, group, kl_liberty_text(group));
        }
        if (draft->symbols.count - other_symbols > MAX_INTERNAL_PINS) {
            return kl_draft_reject(draft, "has over 256 internal pins");
        }
    }
    for (uint32_t pin = draft->cell->input_count; pin < kl_cell_pin_count(draft->cell); pin++) {
        kl_pin *output = &draft->pins[pin];
        output->function = define_pin(draft, draft->pin_groups[pin], output->name);
        if (!output->function) {
            return kl_draft_reject(draft, "has an output without a function of its pins");
        }
    }
    return true;
}

static bool is_clock_gate(const kl_cell *cell)
{
    const kl_function clock = kl_function_variable(cell->clock_pin);
    const kl_function gated = kl_function_and(kl_function_variable(cell->input_count), &clock);
    return cell->kind == KL_CELL_LATCH && cell->clock_inverted && cell->output_count == 1 &&
           !cell->clear && !cell->preset &&
           kl_truth_equal(cell->pins[cell->input_count].function, gated.words);
}

static bool outputs_show_only_state(const kl_cell *cell)
{
    for (uint32_t output = cell->input_count; output < kl_cell_pin_count(cell); output++) {
        for (uint32_t input = 0; input < cell->input_count; input++) {
            if (kl_truth_depends_on(cell->pins[output].function, kl_cell_row_count(cell), input)) {
                return false;
            }
        }
    }
    return true;
}

bool kl_draft_read_behaviour(kl_cell_draft *draft)
{
    kl_cell *cell = draft->cell;
    for (uint32_t pin = 0; pin < cell->input_count; pin++) {
        KL_PUSH(draft->symbols, (kl_symbol){draft->pins[pin].name, kl_function_variable(pin)});
    }
    if (!read_state(draft) || !read_outputs(draft)) {
        return false;
    }
    if (is_clock_gate(cell)) {
        cell->kind = KL_CELL_CLOCK_GATE;
        return true;
    }
    if (kl_liberty_child(draft->group, "clock_gating_integrated_cell") && cell->next_state) {
        return kl_draft_reject(draft, "is a clock gate, but not a plain one for rising edges");
    }
    if (cell->kind == KL_CELL_LATCH && !kl_liberty_child(draft->group, "latch")) {
        return kl_draft_reject(draft, "has a statetable, and is no clock gate");
    }
    return cell->kind == KL_CELL_GATE || outputs_show_only_state(cell) ||
           kl_draft_reject(draft, "has logic between its stored bit and an output");
}
