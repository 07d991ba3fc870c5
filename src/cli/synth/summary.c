#include "cli/synth/summary.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/wrap.h"
#include "design/model.h"
#include "flow/description.h"
#include "report/figure.h"
#include "report/text_table.h"

enum {
    MAX_ROWS = 24 /* a longer list loses its middle */
};

typedef struct {
    const char *key; /* NULL ends a table */
    const char *label;
    const char *unit;
} field;

static const field figures[] = {
    {"area_kge", "Area", "kGE"},
    {"area_um2", "", "um2"},
    {"cells", "Cells", ""},
    {"luts", "LUTs", ""},
    {"flops", "Flops", ""},
    {"latches", "Latches", ""},
    {"memory_bits", "Memory", "bits, beside the area"},
    {"brams", "Block RAMs", ""},
    {"dsps", "DSPs", ""},
    {"fmax_mhz", "Clock", "MHz"},
    {"delay_ns", "Delay", "ns"},
    {"opensta_delay_ns", "", "ns by OpenSTA"},
    {"clock_period_ns", "Clock period", "ns"},
    {"cycles", "Cycles", ""},
    {"key_load_cycles", "", "cycles a key load"},
    {"latency_ns", "Latency", "ns"},
    {"throughput_mbps", "Throughput", "Mbit/s"},
    {"throughput_per_kge", "", "Mbit/s a kGE"},
    {"power_mw", "Power", "mW"},
    {"energy_pj", "Energy", "pJ a block"},
    {"key_load_pj", "", "pJ a key load"},
    {0},
};

static const field energy_parts[] = {
    {"internal_pj", "  internal", "pJ"},
    {"switching_pj", "  switching", "pJ"},
    {"leakage_pj", "  leakage", "pJ"},
    {0},
};

/* In lists, the columns without a unit hold text. */
static const field module_columns[] = {
    {"module", "Module (own cells)", NULL},
    {"instances", "Instances", ""},
    {"area_kge", "Area", " kGE"},
    {"energy_pj", "Energy", " pJ"},
    {0},
};

static const field module_lut_columns[] = {
    {"module", "Module (own cells)", NULL},
    {"luts", "LUTs", ""},
    {0},
};

static const field path_columns[] = {
    {"arrival_ns", "Arrival", " ns"},
    {"slew_ns", "Slew", " ns"},
    {"load_pf", "Load", " pF"},
    {"edge", "Edge", NULL},
    {"cell", "Cell", NULL},
    {"net", "Net on the critical path", NULL},
    {0},
};

static const field sweep_columns[] = {
    {"area_um2", "Area", " um2"},
    {"area_kge", "Area", " kGE"},
    {"delay_ns", "Delay", " ns"},
    {"latency_ns", "Latency", " ns"},
    {"power_mw", "Power", " mW"},
    {"energy_pj", "Energy", " pJ"},
    {0},
};

static void add_value(kl_text_table *table, const json_t *value)
{
    char *text = kl_value_text(value);
    kl_text_table_cell(table, "%s", text);
    free(text);
}

/* Few designs have these, so a count of 0 gets no row. */
static bool is_rare(const char *key)
{
    return strcmp(key, "latches") == 0 || strcmp(key, "memory_bits") == 0;
}

static void add_figures(kl_text_table *table, const json_t *object, const field *fields)
{
    for (; fields->key; fields++) {
        const json_t *value = json_object_get(object, fields->key);
        if (json_is_number(value) && !(is_rare(fields->key) && json_number_value(value) == 0)) {
            kl_text_table_cell(table, "%s", fields->label);
            add_value(table, value);
            kl_text_table_cell(table, "%s", fields->unit);
        }
    }
}

static void print_table(kl_text_table *table)
{
    putchar('\n');
    kl_text_table_print(table);
    kl_text_table_free(table);
}

static void print_figures(const json_t *result)
{
    kl_text_table table = {0};
    kl_text_table_column(&table, "", KL_ALIGN_LEFT);
    kl_text_table_column(&table, "", KL_ALIGN_RIGHT);
    kl_text_table_column(&table, "", KL_ALIGN_LEFT);
    add_figures(&table, result, figures);
    add_figures(&table, json_object_get(result, "energy"), energy_parts);
    print_table(&table);
}

static void print_list(const json_t *rows, const field *columns)
{
    const size_t count = json_array_size(rows);
    if (count == 0) {
        return;
    }
    kl_text_table table = {0};
    for (const field *column = columns; column->key; column++) {
        char *heading = kl_format("%s%s", column->label, column->unit ? column->unit : "");
        kl_text_table_column(&table, heading, column->unit ? KL_ALIGN_RIGHT : KL_ALIGN_LEFT);
        free(heading);
    }
    for (size_t row = 0; row < count; row++) {
        const bool is_gap = count > MAX_ROWS + 1 && row == MAX_ROWS / 2;
        for (const field *column = columns; column->key; column++) {
            if (!is_gap) {
                add_value(&table, json_object_get(json_array_get(rows, row), column->key));
            } else if (column == columns) {
                kl_text_table_cell(&table, "(%zu more)", count - MAX_ROWS);
            } else {
                add_value(&table, NULL);
            }
        }
        row += is_gap ? count - MAX_ROWS - 1 : 0;
    }
    print_table(&table);
}

static const char *name_of_trials(const json_t *result)
{
    kl_error ignored;
    const kl_model *model = kl_model_find(kl_json_string(result, "algorithm"), &ignored);
    return model && kl_is_message_model(model) ? "operations" : "keys and blocks";
}

static void print_heading(const json_t *result)
{
    const json_t *settings = json_object_get(result, "settings");
    const char *goal = kl_json_string(settings, "goal");
    kl_text_table table = {0}; /* which makes the names harmless to a terminal */
    kl_text_table_column(&table, "", KL_ALIGN_LEFT);
    kl_text_table_cell(&table, "%s on %s%s%s%s", kl_json_string(result, "top"),
                       kl_json_string(settings, "library"), kl_json_string(settings, "fpga"),
                       *goal ? ", goal " : "", goal);
    const json_t *verified = json_object_get(result, "verified");
    if (json_is_true(verified)) {
        kl_text_table_cell(&table, "Verified against %s on %.0f random %s.",
                           kl_json_string(result, "algorithm"), kl_json_number(settings, "blocks"),
                           name_of_trials(result));
    } else {
        kl_text_table_cell(&table, "%s",
                           json_is_false(verified)
                               ? "FAILED verification."
                               : "Not verified: no output was compared with a model.");
    }
    kl_text_table_print(&table);
    kl_text_table_free(&table);
}

static void print_notes(const json_t *result)
{
    kl_text text = {0};
    if (json_object_get(result, "area_um2")) {
        kl_text_add(&text, "All figures are modelled from the library's tables, before layout and "
                           "with an ideal clock.\n");
    }
    if (*kl_json_string(result, "energy_model")) {
        char *sentence =
            kl_format("the mean of %.0f blocks. %s.", kl_json_number(result, "energy_blocks"),
                      kl_json_string(result, "energy_model"));
        kl_text_add_wrapped(&text, "Energy: ", "", sentence);
        free(sentence);
    }
    printf("\n%s", kl_text_string(&text));
    kl_text_free(&text);
    kl_print_notes(result);
}

void kl_print_synth_summary(const json_t *result)
{
    print_heading(result);
    print_figures(result);
    print_list(json_object_get(result, "modules"), module_columns);
    print_list(json_object_get(result, "module_luts"), module_lut_columns);
    print_list(json_object_get(result, "critical_path"), path_columns);
    print_list(json_object_get(result, "sweep"), sweep_columns);
    print_notes(result);
}
