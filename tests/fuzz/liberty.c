/* Liberty libraries. The parts are a file, and another that is merged with it. */
#include <math.h>

#include "netlist/library_writer.h"
#include "rig/rig.h"

static void check_axis(kl_axis axis)
{
    FUZZ_REQUIRE(axis.count > 0);
    for (uint32_t i = 1; i < axis.count; i++) {
        FUZZ_REQUIRE(axis.points[i - 1] < axis.points[i]);
    }
}

static void check_table(const kl_table *table)
{
    if (table->values) {
        check_axis(table->rows);
        check_axis(table->columns);
        for (uint32_t i = 0; i < table->rows.count * table->columns.count; i++) {
            FUZZ_REQUIRE(isfinite(table->values[i]));
        }
        const float row = table->rows.count > 1 ? table->rows.points[0] : 1;
        const float column = table->columns.count > 1 ? table->columns.points[0] : 1;
        FUZZ_REQUIRE(kl_table_at(table, row, column) == table->values[0]);
    }
}

static void touch_truth(const kl_cell *cell, kl_truth truth)
{
    fuzz_touch(truth, (kl_cell_row_count(cell) + 63) / 64 * sizeof *truth);
}

static void check_pins(const kl_cell *cell)
{
    FUZZ_REQUIRE(cell->input_count <= KL_MAX_CELL_INPUTS);
    FUZZ_REQUIRE(cell->output_count <= KL_MAX_CELL_OUTPUTS);
    for (uint32_t index = 0; index < kl_cell_pin_count(cell); index++) {
        const kl_pin *pin = &cell->pins[index];
        FUZZ_REQUIRE(kl_cell_pin(cell, pin->name) == index);
        FUZZ_REQUIRE(index < cell->input_count || pin->function);
        touch_truth(cell, pin->function);
        for (uint32_t edge = 0; edge < KL_EDGES; edge++) {
            FUZZ_REQUIRE(isfinite(pin->capacitance_pf[edge]) && pin->capacitance_pf[edge] >= 0);
            for (uint32_t i = 0; i < pin->power_arc_count; i++) {
                FUZZ_REQUIRE(pin->power_arcs[i].related_pin < kl_cell_pin_count(cell));
                FUZZ_REQUIRE(isfinite(pin->power_arcs[i].weight[edge]));
                check_table(&pin->power_arcs[i].energy_pj[edge]);
            }
        }
    }
}

static void check_timing(const kl_cell *cell)
{
    for (uint32_t i = 0; i < cell->arc_count; i++) {
        const kl_timing_arc *arc = &cell->arcs[i];
        FUZZ_REQUIRE(arc->from_pin < kl_cell_pin_count(cell));
        FUZZ_REQUIRE(arc->to_pin >= cell->input_count && arc->to_pin < kl_cell_pin_count(cell));
        touch_truth(cell, arc->when);
        check_table(&arc->delay_ns);
        check_table(&arc->slew_ns);
    }
    for (uint32_t i = 0; i < cell->check_count; i++) {
        FUZZ_REQUIRE(cell->checks[i].pin < cell->input_count);
        touch_truth(cell, cell->checks[i].when);
        check_table(&cell->checks[i].time_ns);
    }
}

static void check_cell(const kl_cell *cell)
{
    FUZZ_REQUIRE(isfinite(cell->area_um2) && cell->area_um2 >= 0 && isfinite(cell->leakage_mw));
    check_pins(cell);
    check_timing(cell);
    if (cell->kind != KL_CELL_GATE) {
        FUZZ_REQUIRE(cell->clock_pin < cell->input_count && cell->next_state);
        touch_truth(cell, cell->next_state);
        touch_truth(cell, cell->clear);
        touch_truth(cell, cell->preset);
    }
    for (uint32_t i = 0; i < cell->size_count; i++) {
        FUZZ_REQUIRE(kl_cell_pin_count(cell->sizes[i]) == kl_cell_pin_count(cell));
    }
}

static void check_library(const kl_library *library)
{
    FUZZ_REQUIRE(isfinite(library->voltage) && library->voltage > 0);
    FUZZ_REQUIRE(isfinite(library->nand2_area_um2) && library->nand2_area_um2 > 0);
    FUZZ_REQUIRE(library->driving_cell && isfinite(library->output_load_pf));
    for (uint32_t fanout = 0; fanout < 100; fanout += 3) {
        FUZZ_REQUIRE(isfinite(kl_wire_length(&library->wire_load, fanout)));
    }
    for (uint32_t i = 0; i < library->cell_count; i++) {
        const kl_cell *cell = &library->cells[i];
        FUZZ_REQUIRE(kl_library_cell(library, cell->name) == cell);
        if (cell->kind != KL_CELL_UNSUPPORTED) {
            check_cell(cell);
        }
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    fuzz_part parts[2];
    fuzz_split(data, size, parts, KL_COUNT(parts));
    const char *paths[] = {fuzz_part_file("first.lib", parts[0]),
                           fuzz_part_file("second.lib", parts[1])};
    kl_error error = {0};
    kl_library *library = kl_library_read(paths, parts[1].size > 0 ? 2 : 1, &error);
    if (fuzz_accepted(library != NULL, &error)) {
        check_library(library);
        const kl_liberty_purpose purpose = (kl_liberty_purpose)(size % (KL_LIBERTY_FOR_TIMING + 1));
        FUZZ_REQUIRE(kl_library_write(library, purpose, fuzz_path("written.lib"), &error));
    }
    kl_library_free(library);
    return 0;
}
