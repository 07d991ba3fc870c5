/* A cell's `internal_power` and `leakage_power` groups. Declared in cell.h.
 * Each group gets the share of events that it prices, with all of the cell's states equally likely.
 * Supply rails add up. docs/timing.md states the model. */
#include "netlist/liberty/cell.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum {
    MAX_RAILS = 16
};

/* One group, for one of its related pins. */
typedef struct {
    const char *rail;
    uint32_t pin;
    kl_truth when;
    bool present; /* it has a figure for the edge in hand */
    double share;
} candidate;

typedef KL_LIST(candidate) candidate_list;

/* The events to share out: for each state of the cell, the pins that can cause one. */
typedef struct {
    const kl_cell *cell;
    uint32_t pins;
    kl_truth output;      /* if set, a pin counts only in states where it changes this function */
    bool may_be_unpriced; /* else the priced events stand for all */
} event_set;

static bool is_event(const event_set *events, uint32_t row, uint32_t pin)
{
    const kl_cell *cell = events->cell;
    const bool forced = (cell->clear && kl_truth_at(cell->clear, row)) ||
                        (cell->preset && kl_truth_at(cell->preset, row));
    if (!(events->pins >> pin & 1) || (forced && pin == cell->clock_pin)) {
        return false;
    }
    return !events->output ||
           kl_truth_at(events->output, row) != kl_truth_at(events->output, row ^ (1U << pin));
}

static bool applies(const candidate *group, const char *rail, uint32_t pin, uint32_t row,
                    bool conditional)
{
    return group->present && group->pin == pin && strcmp(group->rail, rail) == 0 &&
           (conditional ? group->when && kl_truth_at(group->when, row) : !group->when);
}

/* Splits one event among the groups whose condition holds, or else those without a condition. */
static bool share_event(candidate_list *groups, const char *rail, uint32_t pin, uint32_t row)
{
    for (int conditional = 1; conditional >= 0; conditional--) {
        uint32_t matches = 0;
        for (size_t i = 0; i < groups->count; i++) {
            matches += applies(&groups->items[i], rail, pin, row, conditional);
        }
        for (size_t i = 0; matches > 0 && i < groups->count; i++) {
            if (applies(&groups->items[i], rail, pin, row, conditional)) {
                groups->items[i].share += 1.0 / matches;
            }
        }
        if (matches > 0) {
            return true;
        }
    }
    return false;
}

static void share_rail(candidate_list *groups, const char *rail, const event_set *events)
{
    uint32_t total = 0;
    for (uint32_t row = 0; row < kl_cell_row_count(events->cell); row++) {
        for (uint32_t pin = 0; events->pins >> pin; pin++) {
            if (is_event(events, row, pin)) {
                total += share_event(groups, rail, pin, row) || events->may_be_unpriced;
            }
        }
    }
    for (size_t i = 0; total > 0 && i < groups->count; i++) {
        if (strcmp(groups->items[i].rail, rail) == 0) {
            groups->items[i].share /= total;
        }
    }
}

static void share_out(kl_cell_draft *draft, candidate_list *groups, const event_set *events)
{
    const char *rails[MAX_RAILS];
    size_t rail_count = 0;
    for (size_t i = 0; i < groups->count; i++) {
        groups->items[i].share = 0;
        size_t rail = 0;
        while (rail < rail_count && strcmp(rails[rail], groups->items[i].rail) != 0) {
            rail++;
        }
        if (rail == MAX_RAILS) {
            kl_liberty_fail(draft->reader, draft->group,
                            "the cell's power is on more supply rails than the limit of %d",
                            MAX_RAILS);
            return;
        }
        rails[rail] = groups->items[i].rail;
        rail_count = KL_MAX(rail_count, rail + 1);
    }
    for (size_t rail = 0; rail < rail_count; rail++) {
        share_rail(groups, rails[rail], events);
    }
}

static candidate read_candidate(kl_cell_draft *draft, const kl_liberty_node *group,
                                const char *default_rail)
{
    const char *rail = kl_liberty_attribute(group, "related_pg_pin");
    return (candidate){
        .rail = *rail ? rail : default_rail,
        .when = kl_draft_evaluate(draft, kl_liberty_child(group, "when")),
        .present = true,
    };
}

static event_set transitions_of(const kl_cell *cell, uint32_t pin)
{
    const bool is_gate = cell->kind == KL_CELL_GATE;
    if (pin < cell->input_count) {
        /* Where no group applies to a gate's input, the output moves and its tables pay. */
        return (event_set){.cell = cell, .pins = 1U << pin, .may_be_unpriced = is_gate};
    }
    const uint32_t all_inputs = (1U << cell->input_count) - 1;
    if (is_gate) {
        return (event_set){.cell = cell, .pins = all_inputs, .output = cell->pins[pin].function};
    }
    return (event_set){.cell = cell,
                       .pins = cell->kind == KL_CELL_LATCH ? all_inputs : 1U << cell->clock_pin};
}

static kl_power_arc read_energies(kl_liberty_reader *reader, const kl_liberty_node *group)
{
    static const char *const table_names[] = {"rise_power", "fall_power"};
    const kl_liberty_units *units = &reader->units;
    const double unit_pj = units->capacitance_pf * units->voltage_v * units->voltage_v;
    kl_power_arc arc = {0};
    for (size_t edge = 0; edge < KL_EDGES; edge++) {
        const kl_liberty_node *table = kl_liberty_child(group, table_names[edge]);
        table = table ? table : kl_liberty_child(group, "power");
        arc.energy_pj[edge] = kl_liberty_read_table(reader, table, unit_pj);
    }
    return arc;
}

static void read_internal_power(kl_cell_draft *draft, uint32_t pin, const char *default_rail)
{
    const event_set events = transitions_of(draft->cell, pin);
    candidate_list groups = {0};
    KL_LIST(kl_power_arc) arcs = {0};
    KL_LIBERTY_EACH(group, draft->pin_groups[pin], "internal_power")
    {
        kl_power_arc arc = read_energies(draft->reader, group);
        candidate next = read_candidate(draft, group, default_rail);
        const uint32_t related =
            pin < draft->cell->input_count ? 0 : kl_draft_related_pins(draft, group);
        for (next.pin = 0; next.pin < draft->cell->input_count; next.pin++) {
            if ((related ? related : events.pins) >> next.pin & 1) {
                arc.related_pin = next.pin;
                KL_PUSH(groups, next);
                KL_PUSH(arcs, arc);
            }
        }
    }
    for (size_t edge = 0; edge < KL_EDGES; edge++) {
        for (size_t i = 0; i < arcs.count; i++) {
            groups.items[i].present = arcs.items[i].energy_pj[edge].values != NULL;
        }
        share_out(draft, &groups, &events);
        for (size_t i = 0; i < arcs.count; i++) {
            arcs.items[i].weight[edge] = (float)groups.items[i].share;
        }
    }
    draft->pins[pin].power_arcs =
        kl_arena_duplicate(draft->reader->arena, arcs.items, arcs.count, sizeof *arcs.items);
    draft->pins[pin].power_arc_count = (uint32_t)arcs.count;
    free(groups.items);
    free(arcs.items);
}

/* In the file's unit. */
static double read_leakage(kl_cell_draft *draft, const char *default_rail)
{
    kl_liberty_reader *reader = draft->reader;
    const double fallback = kl_liberty_default(reader, "default_cell_leakage_power", true);
    const double stated = kl_liberty_number(reader, draft->group, "cell_leakage_power", NAN);
    if (stated > 0 || !kl_liberty_child(draft->group, "leakage_power")) {
        return isnan(stated) ? fallback : stated;
    }
    /* One event a state, under a pin number that no real input has. */
    candidate_list groups = {0};
    KL_LIBERTY_EACH(group, draft->group, "leakage_power")
    {
        candidate next = read_candidate(draft, group, default_rail);
        next.pin = KL_MAX_CELL_INPUTS;
        KL_PUSH(groups, next);
    }
    share_out(draft, &groups, &(event_set){.cell = draft->cell, .pins = 1U << KL_MAX_CELL_INPUTS});
    double mean = 0;
    const kl_liberty_node *group = kl_liberty_child(draft->group, "leakage_power");
    for (size_t i = 0; i < groups.count; i++) {
        mean += groups.items[i].share * kl_liberty_number(reader, group, "value", 0);
        group = kl_liberty_find(group->next, "leakage_power");
    }
    free(groups.items);
    return mean;
}

/* A group that names no rail belongs to the main supply. */
static const char *main_rail(const kl_liberty_node *cell)
{
    KL_LIBERTY_EACH(pin, cell, "pg_pin")
    {
        if (kl_liberty_says(pin, "pg_type", "primary_power")) {
            return kl_liberty_text(pin);
        }
    }
    return "";
}

void kl_draft_read_power(kl_cell_draft *draft)
{
    const char *rail = main_rail(draft->group);
    for (uint32_t pin = 0; pin < kl_cell_pin_count(draft->cell); pin++) {
        read_internal_power(draft, pin, rail);
    }
    const double leakage = read_leakage(draft, rail);
    if (leakage != 0 && draft->reader->units.leakage_mw == 0) {
        kl_liberty_fail(draft->reader, draft->group,
                        "the cell has leakage, but the library has no leakage_power_unit");
    }
    draft->cell->leakage_mw = leakage * draft->reader->units.leakage_mw;
}
