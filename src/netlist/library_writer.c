#include "netlist/library_writer.h"

#include <string.h>

#include "base/file.h"
#include "netlist/liberty/reader.h"

/* Only what is listed is written. Each list has a space before and after every name. */
static const char expressions[] =
    " function state_function clear preset clocked_on next_state enable data_in when ";
static const char logic_names[] =
    " cell area pin direction function ff latch clear preset clocked_on next_state enable data_in"
    " clear_preset_var1 clear_preset_var2 ";
static const char delay_names[] =
    " delay_model time_unit voltage_unit current_unit capacitive_load_unit leakage_power_unit"
    " pulling_resistance_unit nom_process nom_voltage nom_temperature default_input_pin_cap"
    " default_output_pin_cap default_max_transition default_wire_load wire_load resistance slope"
    " fanout_length lu_table_template variable_1 variable_2 variable_3 index_1 index_2 index_3"
    " values capacitance rise_capacitance fall_capacitance max_capacitance max_transition clock"
    " timing related_pin timing_sense timing_type when cell_rise cell_fall rise_transition"
    " fall_transition ";
static const char signoff_names[] =
    " rise_constraint fall_constraint default_wire_load_mode operating_conditions process voltage"
    " temperature tree_type default_operating_conditions slew_derate_from_library"
    " slew_lower_threshold_pct_rise slew_lower_threshold_pct_fall slew_upper_threshold_pct_rise"
    " slew_upper_threshold_pct_fall input_threshold_pct_rise input_threshold_pct_fall"
    " output_threshold_pct_rise output_threshold_pct_fall clock_gating_integrated_cell"
    " clock_gate_clock_pin clock_gate_enable_pin clock_gate_test_pin clock_gate_out_pin ";

typedef struct {
    FILE *stream;
    kl_liberty_purpose purpose;
} writer;

static bool is_listed(const char *list, const char *name)
{
    for (const char *at = strstr(list, name); at; at = strstr(at + 1, name)) {
        if (at[-1] == ' ' && at[strlen(name)] == ' ') {
            return true;
        }
    }
    return false;
}

static bool is_wanted(const writer *out, const kl_liberty_node *node)
{
    if (kl_liberty_is(node, "pin") && kl_liberty_says(node, "direction", "internal")) {
        return out->purpose == KL_LIBERTY_FOR_TIMING;
    }
    /* Pulse widths do not bound a path, and OpenSTA 2.0.17 warns about their tables. */
    if (kl_starts_with(kl_liberty_attribute(node, "timing_type"), "min") ||
        strcmp(kl_liberty_attribute(node, "variable_2"), "normalized_voltage") == 0) {
        return false;
    }
    return is_listed(logic_names, node->name) ||
           (out->purpose != KL_LIBERTY_FOR_MODELS && is_listed(delay_names, node->name)) ||
           (out->purpose == KL_LIBERTY_FOR_TIMING && is_listed(signoff_names, node->name));
}

/* A string loses whatever could end it early, so it stays one value for every reader. */
static void write_value(FILE *stream, const char *text, bool quote)
{
    const bool is_number = *text && !text[strspn(text, "0123456789.+-eE")];
    if (!quote && (is_number || kl_is_plain_name(text))) {
        fputs(text, stream);
        return;
    }
    fputc('"', stream);
    while (*text) {
        const size_t length = strcspn(text, "\"\\\n{};");
        fwrite(text, 1, length, stream);
        text += length;
        if (*text) {
            fputc(' ', stream);
            text++;
        }
    }
    fputc('"', stream);
}

static void write_node(const writer *out, const kl_liberty_node *node);

static void write_children(const writer *out, const kl_liberty_node *group)
{
    for (const kl_liberty_node *child = group->children; child; child = child->next) {
        if (!kl_liberty_is(child, "cell") && is_wanted(out, child)) {
            write_node(out, child);
        }
    }
}

static void write_statement(const writer *out, const kl_liberty_node *node,
                            const kl_liberty_value *values, uint32_t count)
{
    const bool is_expression = is_listed(expressions, node->name);
    fprintf(out->stream, node->form == KL_LIBERTY_SIMPLE ? "%s : " : "%s (", node->name);
    for (uint32_t i = 0; i < count; i++) {
        fputs(i > 0 ? ", " : "", out->stream);
        write_value(out->stream, values[i].text, values[i].quoted || is_expression);
    }
    if (node->form == KL_LIBERTY_GROUP) {
        fputs(") {\n", out->stream);
        write_children(out, node);
        fputs("}\n", out->stream);
    } else {
        fputs(node->form == KL_LIBERTY_SIMPLE ? ";\n" : ");\n", out->stream);
    }
}

static void write_node(const writer *out, const kl_liberty_node *node)
{
    if (!kl_liberty_is(node, "pin")) {
        write_statement(out, node, node->values, node->value_count);
        return;
    }
    /* Yosys reads only the first name of a group that declares several pins. */
    for (uint32_t i = 0; i < node->value_count; i++) {
        write_statement(out, node, &node->values[i], 1);
    }
}

/* As a sum of products over the inputs. */
static void write_stored_value(FILE *stream, const kl_cell *cell)
{
    fputs("0", stream);
    for (uint32_t row = 0; row < 1U << cell->input_count; row++) {
        if (!kl_truth_at(cell->next_state, row) || (row >> cell->clock_pin & 1)) {
            continue;
        }
        fputs("|(1", stream);
        for (uint32_t pin = 0; pin < cell->input_count; pin++) {
            if (pin != cell->clock_pin) {
                fprintf(stream, "&%s%s", row >> pin & 1 ? "" : "!", cell->pins[pin].name);
            }
        }
        fputs(")", stream);
    }
}

/* A clock gate as a latch and an AND, or an unsupported cell as its bare pins. */
static void write_outline(FILE *stream, const kl_cell *cell)
{
    const bool gates_clock = cell->kind == KL_CELL_CLOCK_GATE;
    fprintf(stream, "cell (%s) {\narea : %.9g;\n", cell->name, cell->area_um2);
    if (gates_clock) {
        fprintf(stream, "latch (gate_open, gate_shut) {\nenable : \"!%s\";\ndata_in : \"",
                cell->pins[cell->clock_pin].name);
        write_stored_value(stream, cell);
        fputs("\";\n}\n", stream);
    }
    for (uint32_t pin = 0; pin < kl_cell_pin_count(cell); pin++) {
        const bool is_input = pin < cell->input_count;
        fprintf(stream, "pin (%s) {\ndirection : %s;\n", cell->pins[pin].name,
                is_input ? "input" : "output");
        if (gates_clock && !is_input) {
            fprintf(stream, "function : \"%s&gate_open\";\n", cell->pins[cell->clock_pin].name);
        }
        fputs("}\n", stream);
    }
    fputs("}\n", stream);
}

static void write_cell(const writer *out, const kl_cell *cell, const kl_liberty_node *group)
{
    const bool is_unsupported = cell->kind == KL_CELL_UNSUPPORTED;
    const bool gates_clock = cell->kind == KL_CELL_CLOCK_GATE;
    if (!kl_is_plain_name(cell->name) ||
        (out->purpose == KL_LIBERTY_FOR_MAPPING && (cell->dont_use || gates_clock))) {
        return;
    }
    if (is_unsupported || (gates_clock && out->purpose == KL_LIBERTY_FOR_MODELS)) {
        write_outline(out->stream, cell);
    } else {
        write_node(out, group);
    }
}

bool kl_library_write(const kl_library *library, kl_liberty_purpose purpose, const char *path,
                      kl_error *error)
{
    kl_output_file file;
    if (!kl_output_open(&file, path, error)) {
        return false;
    }
    const writer out = {file.stream, purpose};
    fputs("library (cells) {\n", file.stream);
    write_children(&out, library->source);
    if (purpose == KL_LIBERTY_FOR_TIMING) {
        fprintf(file.stream, "operating_conditions (%s) {\ntree_type : best_case_tree;\n}\n",
                KL_LUMPED_WIRES);
    }
    const kl_cell *cell = library->cells;
    KL_LIBERTY_EACH(group, library->source, "cell")
    {
        write_cell(&out, cell++, group);
    }
    fputs("}\n", file.stream);
    return kl_output_commit(&file, error);
}
