#include "cli/predict/summary.h"

#include <stdio.h>
#include <stdlib.h>

#include "flow/description.h"
#include "report/figure.h"
#include "report/shmoo.h"

enum {
    COLUMN_WIDTH = 14
};

typedef struct {
    const char *heading; /* NULL ends a list */
    const char *key;
} column;

static void print_table(const char *title, const json_t *rows, const column *columns)
{
    printf("\n%s\n\nCore", title);
    for (const column *at = columns; at->heading; at++) {
        printf(" %*s", COLUMN_WIDTH, at->heading);
    }
    for (size_t i = 0; i < json_array_size(rows); i++) {
        const json_t *row = json_array_get(rows, i);
        printf("\n%4.0f", kl_json_number(row, "core"));
        for (const column *at = columns; at->heading; at++) {
            const json_t *value = json_object_get(row, at->key);
            char *text = kl_value_text(value);
            printf(" %*s", COLUMN_WIDTH, *text ? text : "-");
            free(text);
        }
    }
    putchar('\n');
}

static void print_tables(const json_t *result)
{
    static const column frequency[] = {{"Nominal, MHz", "nominal_mhz"},
                                       {"Sign-off, MHz", "signoff_mhz"},
                                       {"Area, um2", "area_um2"},
                                       {0}};
    static const column energy[] = {{"Core's cycles", "core_cycles"}, {"With the bus", "cycles"},
                                    {"At MHz", "clock_mhz"},          {"Energy, nJ", "energy_nj"},
                                    {"Leakage, uW", "leakage_uw"},    {0}};
    static const column areas[] = {{"Total", "total_um2"},
                                   {"Sequential", "sequential_um2"},
                                   {"Combinational", "combinational_um2"},
                                   {"Clock gates", "clock_gate_um2"},
                                   {"Buffers", "buffer_um2"},
                                   {"Inverters", "inverter_um2"},
                                   {0}};
    static const column counts[] = {{"Total", "total_cells"},
                                    {"Sequential", "sequential_cells"},
                                    {"Combinational", "combinational_cells"},
                                    {"Clock gates", "clock_gate_cells"},
                                    {"Buffers", "buffer_cells"},
                                    {"Inverters", "inverter_cells"},
                                    {0}};
    const json_t *cells = json_object_get(result, "predicted_cells");
    print_table("Predicted highest frequency", json_object_get(result, "predicted_frequency"),
                frequency);
    print_table("Predicted energy a block", json_object_get(result, "predicted_energy"), energy);
    print_table("Predicted area of the cells, um2", cells, areas);
    print_table("Predicted number of cells", cells, counts);
}

void kl_print_predict_summary(const json_t *result)
{
    printf("%s\nThe nominal library is %s.\n\n", kl_json_string(result, "verdict"),
           kl_json_string(json_object_get(result, "settings"), "library"));
    const json_t *cores = json_object_get(result, "cores");
    for (size_t i = 0; i < json_array_size(cores); i++) {
        printf("%4zu  %s\n", i + 1, kl_json_string(json_array_get(cores, i), "choice"));
    }
    print_tables(result);
    kl_shmoo_print(result);
    putchar('\n');
    kl_print_notes(result);
}
