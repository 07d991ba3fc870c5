#include "explore/measure_layout.h"

#include <math.h>

#include "explore/measure_steps.h"
#include "flow/layout/floorplan.h"
#include "flow/tool.h"
#include "netlist/area.h"

static const char *const limits[] = {
    "This is no tape-out file. Debian's osu018 has no cell geometry, so the GDS holds only the "
    "cells' pins and blockages under the wires, and DRC and LVS see no more than that. There are "
    "no pads, fill or taps, and no antenna or supply check.",
    "Timing and power are modelled at one typical corner, with each wire's capacitance to ground "
    "and none to its neighbours.",
};

static bool add_conditions(json_t *result, const kl_layout_settings *settings, kl_error *error)
{
    static const kl_tool tools[] = {KL_TOOL_GRAYWOLF, KL_TOOL_QROUTER, KL_TOOL_OPENSTA,
                                    KL_TOOL_MAGIC, KL_TOOL_NETGEN};
    for (size_t i = 0; i < KL_COUNT(tools); i++) {
        if (!kl_measure_add_version(result, tools[i], error)) {
            return false;
        }
    }
    json_t *recorded = json_object_get(result, "settings");
    kl_set_figure(recorded, "density_percent", true, 100 * settings->density);
    kl_set_figure(recorded, "hold_margin_ns", true, settings->clocking.hold_margin_ns);
    json_object_set_new(recorded, "hold_repair", json_boolean(settings->repairs_hold));
    for (size_t i = 0; i < KL_COUNT(limits); i++) {
        kl_json_append_text(kl_notes_of(result), "%s", limits[i]);
    }
    return true;
}

static double area_um2(const kl_point size)
{
    return (double)size.x * size.y / KL_UNITS_PER_UM / KL_UNITS_PER_UM;
}

static void add_size(json_t *result, const kl_layout *layout)
{
    const kl_chip *chip = &layout->chip;
    kl_area area = kl_netlist_area(chip->netlist);
    double wire_um = 0;
    for (size_t i = 0; i < layout->wires.count; i++) {
        wire_um += kl_wire_um(&layout->wires.items[i]);
    }
    json_int_t counts[KL_CELL_ORIGINS] = {0};
    for (size_t i = 0; i < chip->cells.count; i++) {
        counts[chip->cells.items[i].origin]++;
    }
    kl_set_figure(result, "die_um2", true, area_um2(chip->die));
    kl_set_figure(result, "die_width_um", true, (double)chip->die.x / KL_UNITS_PER_UM);
    kl_set_figure(result, "die_height_um", true, (double)chip->die.y / KL_UNITS_PER_UM);
    kl_set_figure(result, "area_um2", true, kl_covered_um2(chip));
    kl_set_figure(result, "liberty_area_um2", true, area.area_um2);
    kl_set_figure(result, "density_percent", true,
                  100 * kl_covered_um2(chip) / area_um2(chip->core));
    kl_set_figure(result, "wire_um", true, wire_um);
    json_object_set_new(result, "cells", json_integer(area.cells));
    json_object_set_new(result, "flops", json_integer(area.flops));
    json_object_set_new(result, "added_buffers",
                        json_pack("{sIsIsI}", "clock", counts[KL_FOR_CLOCK], "hold",
                                  counts[KL_FOR_HOLD], "port", counts[KL_FOR_PORT]));
    kl_area_free(&area);
}

/* For an input of a cell with state, the net that it stores says more than the one it reads. */
static json_t *step_to_json(const kl_chip *chip, const kl_timed_end *step)
{
    kl_net_end named = step->end;
    const kl_cell *cell =
        named.instance == KL_NONE ? NULL : chip->netlist->instances.items[named.instance].cell;
    if (cell && cell->kind != KL_CELL_GATE &&
        *kl_end_net(chip, (kl_net_end){named.instance, cell->input_count}) != KL_NONE) {
        named.pin = cell->input_count;
    }
    kl_text pin = {0};
    kl_text net = {0};
    kl_add_end_name(chip, step->end, "/", &pin);
    kl_netlist_add_net_name(chip->netlist, *kl_end_net(chip, named), &net);
    json_t *row =
        json_pack("{sosssosf}", "pin", kl_json_text(pin.bytes), "cell", cell ? cell->name : "port",
                  "net", kl_json_text(kl_text_string(&net)), "arrival_ns", step->ns);
    kl_text_free(&net);
    kl_text_free(&pin);
    return row;
}

static json_t *path_to_json(const kl_chip *chip, const kl_timed_ends *path)
{
    json_t *steps = json_array();
    for (size_t i = 0; i < path->count; i++) {
        json_array_append_new(steps, step_to_json(chip, &path->items[i]));
    }
    return steps;
}

static void add_checks(json_t *result, const kl_layout *layout, double period_ns)
{
    const kl_slack *slack = &layout->slack;
    json_int_t violations = 0;
    for (size_t i = 0; i < slack->hold_slacks.count; i++) {
        violations += slack->hold_slacks.items[i].ns < 0;
    }
    json_object_set_new(result, "drc_errors", json_integer(layout->checks.drc_errors));
    json_object_set_new(result, "lvs_match", json_boolean(layout->checks.lvs_match));
    kl_set_figure(result, "clock_period_ns", true, period_ns);
    kl_set_figure(result, "setup_slack_ns", true, slack->setup_ns);
    kl_set_figure(result, "hold_slack_ns", true, slack->hold_ns);
    json_object_set_new(result, "hold_violations", json_integer(violations));
    kl_set_figure(result, "clock_latency_ns", true, slack->clock_latency_ns);
    kl_set_figure(result, "clock_skew_ns", true, slack->clock_skew_ns);
}

static void add_power(json_t *result, const kl_verification *run)
{
    const kl_block_energy *energy = &run->energy;
    const bool is_known = run->passed && energy->model;
    const double mw_per_pj = is_known ? energy->power_mw / energy->block.total_pj : 0;
    json_object_set_new(result, "verified",
                        run->compared || !run->passed ? json_boolean(run->passed) : json_null());
    kl_set_figure(result, "internal_mw", is_known, energy->block.internal_pj * mw_per_pj);
    kl_set_figure(result, "switching_mw", is_known, energy->block.switching_pj * mw_per_pj);
    kl_set_figure(result, "leakage_mw", is_known, energy->block.leakage_pj * mw_per_pj);
    kl_set_figure(result, "power_mw", is_known, energy->power_mw);
    kl_set_figure(result, "energy_pj", is_known, energy->block.total_pj);
    json_object_set_new(result, "energy_model",
                        is_known ? kl_json_text(energy->model) : json_null());
}

static void begin_failure(kl_text *failure)
{
    kl_text_add(failure, failure->length > 0 ? "; " : "");
}

static void add_path_ends(const json_t *path, kl_text *failure)
{
    const json_t *first = json_array_get(path, 0);
    const json_t *last = json_array_get(path, json_array_size(path) - 1);
    kl_text_printf(failure, "from %s (%s) to %s (%s)", kl_json_string(first, "net"),
                   kl_json_string(first, "pin"), kl_json_string(last, "net"),
                   kl_json_string(last, "pin"));
}

static void explain_timing(const json_t *result, const kl_slack *slack,
                           const kl_layout_settings *settings, kl_text *failure)
{
    if (slack->setup_ns < 0) {
        begin_failure(failure);
        kl_text_printf(failure, "setup is missed by %.3f ns ", -slack->setup_ns);
        add_path_ends(json_object_get(result, "setup_path"), failure);
        kl_text_add(failure, ": give a longer --clock, or --goal speed");
    }
    if (slack->hold_ns < 0) {
        begin_failure(failure);
        kl_text_printf(failure, "hold is missed by %.3f ns ", -slack->hold_ns);
        add_path_ends(json_object_get(result, "hold_path"), failure);
        kl_text_printf(failure,
                       ": the data changes too soon after the clock's edge, which a slower clock "
                       "does not mend. The path needs that much more delay, so %s",
                       settings->repairs_hold ? "try another --seed or a lower --density"
                                              : "leave out --no-hold-repair to have it buffered");
    }
}

static void add_failure(json_t *result, const kl_layout *layout, const kl_layout_settings *settings,
                        const kl_verification *run)
{
    kl_text failure = {0};
    if (!run->passed) {
        kl_text_add(&failure, run->failure);
    }
    if (layout->checks.drc_errors > 0) {
        begin_failure(&failure);
        kl_text_printf(&failure, "design rules are broken in %u places, which -o lists in %s",
                       layout->checks.drc_errors, KL_DRC_REPORT);
    }
    if (!layout->checks.lvs_match) {
        begin_failure(&failure);
        kl_text_add(&failure, "the layout differs from the netlist, as -o shows in " KL_LVS_REPORT);
    }
    if (layout->checks.drc_errors > 0 || !layout->checks.lvs_match) {
        kl_text_add(&failure, ": another --seed or a lower --density routes it differently");
    }
    explain_timing(result, &layout->slack, settings, &failure);
    json_object_set_new(result, "passed", json_boolean(failure.length == 0));
    if (failure.length > 0) {
        json_object_set_new(result, "failure", kl_json_text(failure.bytes));
    }
    kl_text_free(&failure);
}

bool kl_measure_layout(json_t *result, const kl_design *design, kl_layout *layout,
                       const kl_layout_settings *settings, const kl_measure_settings *measuring,
                       kl_error *error)
{
    const kl_power_model power = {.spef_path = kl_scratch_path(&layout->scratch, KL_CHIP_SPEF)};
    kl_verify_request request = kl_measure_request(design, layout->chip.netlist, measuring);
    request.power = &power;
    request.period_ns = settings->clocking.period_ns;
    kl_verification run;
    if (!add_conditions(result, settings, error) || !kl_verify(&request, &run, error)) {
        return false;
    }
    add_checks(result, layout, request.period_ns);
    add_size(result, layout);
    add_power(result, &run);
    json_object_set_new(result, "setup_path",
                        path_to_json(&layout->chip, &layout->slack.setup_path));
    json_object_set_new(result, "hold_path", path_to_json(&layout->chip, &layout->slack.hold_path));
    add_failure(result, layout, settings, &run);
    kl_verification_free(&run);
    return true;
}
