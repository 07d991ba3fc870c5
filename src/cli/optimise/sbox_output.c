/* What keylathe optimise sbox prints and writes. */
#include <inttypes.h>
#include <stdlib.h>

#include "base/name_list.h"
#include "cli/flags/given.h"
#include "cli/optimise/sbox_job.h"
#include "logic/sbox/design.h"
#include "logic/sbox/module.h"
#include "netlist/area.h"
#include "netlist/passes.h"
#include "netlist/timing.h"
#include "netlist/verilog.h"
#include "report/result.h"
#include "report/result_folder.h"
#include "report/text_table.h"

void kl_sbox_add_command(const kl_sbox_job *job, const kl_sbox_unit *unit, kl_text *text)
{
    static const char *const left_out[] = {"boxes",  "seed", "runs", "effort", "name",
                                           "output", "json", "jobs", NULL};
    const char *path = job->arguments->operands.items[0];
    kl_text_add(text, path[0] == '-' ? "keylathe optimise sbox ./" : "keylathe optimise sbox ");
    kl_text_add_shell_word(text, path);
    const uint32_t boxes = unit->set.count >> kl_flag_given(job->arguments, "with-inverses");
    for (uint32_t box = 0; box < boxes; box++) {
        kl_text_printf(text, "%s%u", box ? "," : " --boxes ", unit->box_numbers[box]);
    }
    for (size_t index = 0; index < job->arguments->flags.count; index++) {
        const kl_given_flag *given = &job->arguments->flags.items[index];
        if (!kl_name_is_among(given->flag->name, left_out)) {
            kl_text_add_flag(text, given);
        }
    }
    kl_text_printf(text, " --seed %" PRIu64, job->common.seed);
}

/* With the defaults that steer the search spelt out. */
static void add_command(const kl_sbox_job *job, const kl_sbox_unit *unit, kl_text *text)
{
    kl_sbox_add_command(job, unit, text);
    kl_text_printf(text, " --runs %u", job->settings.runs);
    if (job->settings.seconds == 0) {
        kl_text_printf(text, " --effort %" PRIu64, job->settings.effort);
    }
}

static bool write_unit(const char *folder, const kl_sbox_unit *unit, const kl_netlist *netlist,
                       const char *command, kl_error *error)
{
    kl_arena arena = {0};
    kl_text text = {0};
    kl_rtl *rtl = kl_rtl_new();
    const char *stem = kl_arena_format(&arena, "%s/%s", folder, unit->name);
    kl_sbox_circuit_print(&unit->result.circuit, kl_arena_format(&arena, "Made by:\n%s", command),
                          &text);
    const bool ok =
        kl_write_or_rescue(kl_arena_format(&arena, "%s.sbox", stem), &text, error) &&
        kl_sbox_write_design(kl_sbox_circuit_module(rtl, unit->name, &unit->result.circuit),
                             &unit->set, folder, error) &&
        kl_netlist_write_verilog(netlist, kl_arena_format(&arena, "%s_netlist.v", stem), error);
    kl_rtl_free(rtl);
    kl_text_free(&text);
    kl_arena_free(&arena);
    return ok;
}

/* Checks the cells as they are wired, not the circuit that they came from. */
static bool check_netlist(const kl_sbox_job *job, const kl_sbox_unit *unit,
                          const kl_netlist *netlist, kl_error *error)
{
    kl_sbox_circuit wired;
    const bool ok =
        kl_sbox_circuit_of_netlist(netlist, &unit->set, &job->settings.costs, &wired, error) &&
        kl_sbox_circuit_check(&wired, &unit->set, error);
    kl_sbox_circuit_free(&wired);
    return ok;
}

json_t *kl_sbox_box_numbers(const kl_sbox_unit *unit)
{
    json_t *boxes = json_array();
    for (uint32_t box = 0; box < unit->set.count; box++) {
        json_array_append_new(boxes, json_integer(unit->box_numbers[box]));
    }
    return boxes;
}

static json_t *describe_unit(const kl_sbox_job *job, const kl_sbox_unit *unit,
                             const kl_netlist *netlist, double delay_ns)
{
    kl_text command = {0};
    add_command(job, unit, &command);
    kl_area area = kl_netlist_area(netlist);
    json_t *entry =
        json_pack("{s:s, s:o, s:f, s:i, s:i, s:f, s:I, s:o}", "name", unit->name, "boxes",
                  kl_sbox_box_numbers(unit), "area_ge",
                  area.area_um2 / netlist->library->nand2_area_um2, "gates", (int)area.cells,
                  "depth", (int)kl_sbox_circuit_depth(&unit->result.circuit), "delay_ns", delay_ns,
                  "moves", (json_int_t)unit->result.moves, "made_by", kl_json_text(command.bytes));
    kl_area_free(&area);
    kl_text_free(&command);
    return entry;
}

static void add_shapes(const kl_sbox_unit *unit, json_t *shapes)
{
    for (size_t index = 0; index < unit->result.trials.count; index++) {
        const kl_sbox_trial *trial = &unit->result.trials.items[index];
        json_array_append_new(shapes,
                              json_pack("{s:s, s:s, s:f, s:f, s:i, s:i}", "unit", unit->name,
                                        "shape", trial->label, "start_area_ge",
                                        trial->start_area_ge, "area_ge", trial->area_ge, "depth",
                                        (int)trial->depth, "rounds", (int)trial->rounds));
    }
}

bool kl_sbox_report_unit(const kl_sbox_job *job, const kl_sbox_unit *unit, json_t *result,
                         kl_error *error)
{
    kl_netlist *netlist = kl_sbox_netlist(&job->cells, &unit->result.circuit, unit->name);
    kl_netlist_tie_constants(netlist);
    kl_timing *timing = check_netlist(job, unit, netlist, error)
                            ? kl_timing_analyse(netlist, KL_NONE, error)
                            : NULL;
    bool ok = timing != NULL;
    if (ok) {
        json_t *entry = describe_unit(job, unit, netlist, timing->delay_ns);
        json_array_append_new(json_object_get(result, "units"), entry);
        add_shapes(unit, json_object_get(result, "shapes"));
        ok = !job->common.output ||
             write_unit(job->common.output, unit, netlist, kl_json_string(entry, "made_by"), error);
        kl_timing_free(timing);
    }
    kl_netlist_free(netlist);
    return ok;
}

static void add_totals(json_t *result)
{
    const json_t *units = json_object_get(result, "units");
    double area = 0;
    double gates = 0;
    double depth = 0;
    double delay = 0;
    for (size_t index = 0; index < json_array_size(units); index++) {
        const json_t *unit = json_array_get(units, index);
        area += kl_json_number(unit, "area_ge");
        gates += kl_json_number(unit, "gates");
        depth = KL_MAX(depth, kl_json_number(unit, "depth"));
        delay = KL_MAX(delay, kl_json_number(unit, "delay_ns"));
    }
    json_object_set_new(result, "area_ge", json_real(area));
    json_object_set_new(result, "gates", json_integer((json_int_t)gates));
    json_object_set_new(result, "depth", json_integer((json_int_t)depth));
    json_object_set_new(result, "delay_ns", json_real(delay));
    json_object_set_new(result, "verified", json_true());
}

void kl_sbox_print_table(const json_t *rows, const kl_sbox_column *columns)
{
    kl_text_table table = {0};
    for (const kl_sbox_column *field = columns; field->key; field++) {
        kl_text_table_column(&table, field->heading,
                             field->decimals < 0 ? KL_ALIGN_LEFT : KL_ALIGN_RIGHT);
    }
    for (size_t index = 0; index < json_array_size(rows); index++) {
        const json_t *row = json_array_get(rows, index);
        for (const kl_sbox_column *field = columns; field->key; field++) {
            if (field->decimals < 0) {
                kl_text_table_cell(&table, "%s", kl_json_string(row, field->key));
            } else {
                kl_text_table_cell(&table, "%.*f", field->decimals,
                                   kl_json_number(row, field->key));
            }
        }
    }
    kl_text_table_print(&table);
    kl_text_table_free(&table);
}

static void print_summary(const json_t *result)
{
    static const kl_sbox_column shape_columns[] = {
        {"unit", "Unit", -1},
        {"shape", "Start", -1},
        {"start_area_ge", "GE before", 1},
        {"area_ge", "GE after", 1},
        {"depth", "Depth", 0},
        {"rounds", "Rounds", 0},
        {0},
    };
    static const kl_sbox_column unit_columns[] = {
        {"name", "Unit", -1},  {"area_ge", "GE", 1},         {"gates", "Gates", 0},
        {"depth", "Depth", 0}, {"delay_ns", "Delay, ns", 2}, {0},
    };
    printf("Starts, by %s areas:\n", kl_json_string(result, "costs"));
    kl_sbox_print_table(json_object_get(result, "shapes"), shape_columns);
    printf("\nNetlists, unbuffered, each checked on every input:\n");
    kl_sbox_print_table(json_object_get(result, "units"), unit_columns);
}

json_t *kl_sbox_report_start(const kl_sbox_job *job)
{
    const kl_sbox_set *set = &job->units.items[0].set;
    const bool portable = kl_flag_given(job->arguments, "portable");
    json_t *result = kl_json_result("optimise sbox");
    json_object_update_new(result,
                           json_pack("{s:o, s:o, s:s, s:i, s:i, s:I, s:[], s:[]}", "file",
                                     kl_json_text(job->arguments->operands.items[0]), "library",
                                     kl_json_text(job->cells.library->name), "costs",
                                     portable ? "portable" : "library", "input_bits",
                                     (int)set->input_bits, "output_bits", (int)set->output_bits,
                                     "seed", (json_int_t)job->settings.seed, "units", "shapes"));
    return result;
}

bool kl_sbox_report_finish(const kl_sbox_job *job, json_t *result, kl_error *error)
{
    add_totals(result);
    if (job->common.json) {
        kl_json_print(result);
    } else {
        print_summary(result);
    }
    return !job->common.output || kl_report_write_result(job->common.output, result, error);
}
