#include "netlist/liberty/cell.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "base/text.h"

static kl_pin read_pin(kl_liberty_reader *reader, const kl_liberty_node *group, const char *name,
                       bool is_input)
{
    const char *default_name = is_input ? "default_input_pin_cap" : "default_output_pin_cap";
    const double fallback = kl_liberty_default(reader, default_name, false);
    const double both = kl_liberty_amount(reader, group, "capacitance", fallback);
    const double unit = reader->units.capacitance_pf;
    return (kl_pin){
        .name = name,
        .is_test_enable = kl_liberty_says(group, "clock_gate_test_pin", "true"),
        .capacitance_pf =
            {(float)(unit * kl_liberty_amount(reader, group, "rise_capacitance", both)),
             (float)(unit * kl_liberty_amount(reader, group, "fall_capacitance", both))},
        .max_load_pf = (float)(unit * kl_liberty_amount(reader, group, "max_capacitance", 0)),
    };
}

/* Appends the pins of one direction. One group may declare several. */
static bool read_pins(kl_cell_draft *draft, bool inputs)
{
    kl_cell *cell = draft->cell;
    uint32_t *count = inputs ? &cell->input_count : &cell->output_count;
    KL_LIBERTY_EACH(group, draft->group, "pin")
    {
        if (!kl_liberty_says(group, "direction", inputs ? "input" : "output")) {
            continue;
        }
        for (uint32_t i = 0; i < group->value_count; i++) {
            const char *name = group->values[i].text;
            if (*count == (inputs ? KL_MAX_CELL_INPUTS : KL_MAX_CELL_OUTPUTS)) {
                return kl_draft_reject(draft, "has over 10 inputs or over 4 outputs");
            }
            if (!kl_is_plain_name(name)) {
                return kl_draft_reject(draft, "has a pin whose name is not a plain identifier");
            }
            if (kl_cell_pin(cell, name) != KL_NONE) {
                kl_liberty_fail(draft->reader, group, "the pin %s is declared twice", name);
            }
            draft->pin_groups[kl_cell_pin_count(cell)] = group;
            draft->pins[kl_cell_pin_count(cell)] = read_pin(draft->reader, group, name, inputs);
            ++*count;
        }
    }
    return true;
}

static void check_structure(kl_cell_draft *draft)
{
    if (!kl_is_plain_name(draft->cell->name)) {
        kl_draft_reject(draft, "has a name that is not a plain identifier");
    }
    if (kl_liberty_child(draft->group, "bus") || kl_liberty_child(draft->group, "bundle")) {
        kl_draft_reject(draft, "has bus or bundle pins");
    }
    KL_LIBERTY_EACH(pin, draft->group, "pin")
    {
        if (kl_liberty_child(pin, "three_state") || kl_liberty_says(pin, "direction", "inout")) {
            kl_draft_reject(draft, "has a three-state or bidirectional pin");
        } else if (!kl_liberty_says(pin, "direction", "input") &&
                   !kl_liberty_says(pin, "direction", "output") &&
                   !kl_liberty_says(pin, "direction", "internal")) {
            kl_liberty_fail(draft->reader, pin,
                            "the pin needs a direction: input, output, inout or internal");
        }
    }
    if (draft->cell->output_count == 0) {
        draft->cell->drives_nothing = draft->cell->kind != KL_CELL_UNSUPPORTED;
        kl_draft_reject(draft, "has no output");
    }
}

/* Cells for power domains, probing, pads and hold fixing can pass for ordinary gates. */
static bool has_special_purpose(const kl_liberty_node *group, const char *name)
{
    static const char *const flags[] = {"dont_use",         "pad_cell",  "is_isolation_cell",
                                        "is_level_shifter", "always_on", "is_macro_cell"};
    static const char *const name_parts[] = {"lpflow", "probe", "dly", "delay", "_pad", "spare"};
    bool special = kl_liberty_child(group, "retention_cell") || strncasecmp(name, "pad", 3) == 0;
    special = special || (kl_starts_with(name, "HB") && isdigit((unsigned char)name[2]));
    for (size_t i = 0; i < KL_COUNT(flags); i++) {
        special = special || kl_liberty_says(group, flags[i], "true");
    }
    for (size_t i = 0; i < KL_COUNT(name_parts); i++) {
        special = special || strcasestr(name, name_parts[i]);
    }
    return special;
}

void kl_liberty_read_cell(kl_liberty_reader *reader, const kl_liberty_node *group, kl_cell *cell)
{
    kl_cell_draft draft = {
        .reader = reader,
        .group = group,
        .cell = cell,
        .pins = kl_arena_alloc(reader->arena, KL_MAX_CELL_PINS, sizeof(kl_pin)),
    };
    *cell = (kl_cell){
        .name = kl_liberty_text(group),
        .area_um2 = kl_liberty_amount(reader, group, "area", 0),
        .pins = draft.pins,
        .arcs = kl_arena_alloc(reader->arena, 0, sizeof(kl_timing_arc)), /* never NULL */
    };
    if (read_pins(&draft, true) && read_pins(&draft, false)) {
        check_structure(&draft);
    }
    if (cell->kind != KL_CELL_UNSUPPORTED && kl_draft_read_behaviour(&draft)) {
        kl_draft_read_arcs(&draft);
        kl_draft_read_power(&draft);
    }
    cell->dont_use = cell->kind == KL_CELL_UNSUPPORTED || cell->area_um2 == 0 ||
                     cell->lacks_timing || has_special_purpose(group, cell->name);
    free(draft.symbols.items);
}
