#include "cli/soc/summary.h"

#include <stdio.h>

#include "report/text_table.h"

static double figure(const json_t *system, const char *group, const char *name)
{
    return kl_json_number(json_object_get(system, group), name);
}

static void print_system(const json_t *system)
{
    const double cycles = figure(system, "hardware", "cycles");
    printf("%s\n", kl_json_string(system, "title"));
    if (cycles > 0) {
        printf("  %s\n  That is right, and took %.0f cycles through the driver.\n",
               kl_json_string(system, "output"), cycles);
    } else {
        puts("  The driver found the core ready. The program does no more with this core.");
    }
    if (json_object_get(system, "sneiken")) {
        printf("  SNEIKEN128 with the two instructions is right, at %.2f cycles a byte for %.0f "
               "bytes.\n",
               figure(system, "sneiken", "cycles_per_byte"), figure(system, "sneiken", "bytes"));
    }
    putchar('\n');
}

static void add_cell(kl_text_table *table, int decimals, double value)
{
    if (value > 0) {
        kl_text_table_cell(table, "%.*f", decimals, value);
    } else {
        kl_text_table_cell(table, "-");
    }
}

static void add_row(kl_text_table *table, const json_t *system)
{
    const double system_ns = figure(system, "hardware", "ns_per_block");
    const double host_ns = figure(system, "host", "ns_per_block");
    kl_text_table_cell(table, "%s", kl_json_string(system, "algorithm"));
    add_cell(table, 1, figure(system, "hardware", "cycles_per_block"));
    add_cell(table, 1, figure(system, "software", "cycles_per_block"));
    add_cell(table, 1, kl_json_number(system, "speed_up"));
    add_cell(table, 0, system_ns);
    add_cell(table, 1, host_ns);
    add_cell(table, 1, figure(system, "host", "bulk_ns_per_block"));
    add_cell(table, 3, host_ns / system_ns);
}

static void print_table(const json_t *result)
{
    static const char *const headings[] = {"Hardware", "Software", "Speed-up",   "System ns",
                                           "Host ns",  "Bulk ns",  "Host/system"};
    const json_t *systems = json_object_get(result, "systems");
    kl_text_table table = {0};
    kl_text_table_column(&table, "A block of", KL_ALIGN_LEFT);
    for (size_t i = 0; i < KL_COUNT(headings); i++) {
        kl_text_table_column(&table, headings[i], KL_ALIGN_RIGHT);
    }
    for (size_t i = 0; i < json_array_size(systems); i++) {
        if (figure(json_array_get(systems, i), "hardware", "cycles_per_block") > 0) {
            add_row(&table, json_array_get(systems, i));
        }
    }
    if (table.cells.count > table.columns.count) {
        kl_text_table_print(&table);
        printf("\nHardware and software are the processor's cycles, counted in the simulation.\n"
               "The system's time is the hardware's at %g MHz, which is assumed, not checked.\n"
               "The host's is our C library's here, measured on as many blocks, and on 16 KiB.\n",
               kl_json_number(result, "clock_mhz"));
    }
    kl_text_table_free(&table);
}

void kl_print_soc_summary(const json_t *result)
{
    const json_t *systems = json_object_get(result, "systems");
    for (size_t i = 0; i < json_array_size(systems); i++) {
        print_system(json_array_get(systems, i));
    }
    print_table(result);
}
