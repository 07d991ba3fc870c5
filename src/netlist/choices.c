#include "netlist/choices.h"

#include <stdlib.h>
#include <string.h>

#include "netlist/liberty/expression.h"

enum {
    OUTPUT_LOAD_INVERTERS = 4
};

static int compare_truths(kl_truth first, kl_truth second)
{
    return first && second ? memcmp(first, second, sizeof(kl_function)) : !second - !first;
}

/* 0 for cells that do the same, pin for pin. */
static int compare_behaviour(const kl_cell *first, const kl_cell *second)
{
    const uint32_t first_shape[] = {first->kind, first->input_count, first->output_count,
                                    first->clock_pin, first->clock_inverted};
    const uint32_t second_shape[] = {second->kind, second->input_count, second->output_count,
                                     second->clock_pin, second->clock_inverted};
    int order = memcmp(first_shape, second_shape, sizeof first_shape);
    order = order != 0 ? order : compare_truths(first->next_state, second->next_state);
    order = order != 0 ? order : compare_truths(first->clear, second->clear);
    order = order != 0 ? order : compare_truths(first->preset, second->preset);
    for (uint32_t pin = first->input_count; order == 0 && pin < kl_cell_pin_count(first); pin++) {
        order = compare_truths(first->pins[pin].function, second->pins[pin].function);
    }
    return order;
}

static int compare_size(const void *first_entry, const void *second_entry)
{
    const kl_cell *first = *(const kl_cell *const *)first_entry;
    const kl_cell *second = *(const kl_cell *const *)second_entry;
    if (first->area_um2 != second->area_um2) {
        return first->area_um2 < second->area_um2 ? -1 : 1;
    }
    /* Among equals, a general cell comes before one that is meant for clock trees. */
    const int for_clocks = !!strcasestr(first->name, "clk") - !!strcasestr(second->name, "clk");
    return for_clocks != 0 ? for_clocks : strcmp(first->name, second->name);
}

static int compare_behaviour_then_size(const void *first_entry, const void *second_entry)
{
    const int order = compare_behaviour(*(const kl_cell *const *)first_entry,
                                        *(const kl_cell *const *)second_entry);
    return order != 0 ? order : compare_size(first_entry, second_entry);
}

/* Cells that do the same share one list. */
static void list_sizes(kl_library *library, kl_cell *cells)
{
    const uint32_t count = library->cell_count;
    kl_cell **sorted = kl_alloc(count, sizeof *sorted);
    for (uint32_t i = 0; i < count; i++) {
        sorted[i] = &cells[i];
    }
    qsort(sorted, count, sizeof *sorted, compare_behaviour_then_size);
    const kl_cell **sizes = kl_arena_alloc(&library->arena, count, sizeof *sizes);
    for (uint32_t first = 0, end = 0; first < count;) {
        uint32_t size_count = 0;
        for (; end < count && compare_behaviour(sorted[first], sorted[end]) == 0; end++) {
            if (!sorted[end]->dont_use) {
                sizes[size_count++] = sorted[end];
            }
        }
        for (; first < end; first++) {
            sorted[first]->sizes = sizes;
            sorted[first]->size_count = size_count;
        }
        sizes += size_count;
    }
    free(sorted);
}

/* `rows` holds the truth table, with row 0 in its lowest bit. */
static bool is_gate(const kl_cell *cell, uint32_t input_count, uint64_t rows)
{
    return cell->kind == KL_CELL_GATE && cell->input_count == input_count &&
           cell->output_count == 1 &&
           (cell->pins[input_count].function[0] & ((1U << (1U << input_count)) - 1)) == rows;
}

/* Accepts a gate that stores the OR of an enable pin and at most one test pin. */
static kl_clock_gate describe_clock_gate(const kl_cell *cell)
{
    kl_clock_gate gate = {cell, cell->clock_pin, KL_NONE, KL_NONE, cell->input_count};
    uint32_t enabling_pins = 0;
    for (uint32_t pin = 0; pin < cell->input_count; pin++) {
        if (pin != cell->clock_pin) {
            *(cell->pins[pin].is_test_enable ? &gate.test_pin : &gate.enable_pin) = pin;
            enabling_pins |= 1U << pin;
        }
    }
    bool ok = gate.enable_pin != KL_NONE && cell->input_count == (gate.test_pin == KL_NONE ? 2 : 3);
    for (uint32_t row = 0; row < kl_cell_row_count(cell); row++) {
        ok = ok && kl_truth_at(cell->next_state, row) == ((row & enabling_pins) != 0);
    }
    return ok ? gate : (kl_clock_gate){0};
}

static void consider_for_logic(kl_library *library, const kl_cell *cell)
{
    if (!library->buffer && is_gate(cell, 1, 0x2)) {
        library->buffer = cell;
    }
    if (!library->inverter && is_gate(cell, 1, 0x1)) {
        library->inverter = cell;
    }
    if (library->nand2_area_um2 == 0 && is_gate(cell, 2, 0x7)) {
        library->nand2_area_um2 = cell->area_um2;
    }
}

static void consider_for_instantiation(kl_library *library, const kl_cell *cell)
{
    for (uint32_t pin = 0; cell->input_count == 0 && pin < cell->output_count; pin++) {
        const bool value = kl_truth_at(cell->pins[pin].function, 0);
        if (!library->tie_cells[value]) {
            library->tie_cells[value] = cell;
            library->tie_pins[value] = pin;
        }
    }
    if (!library->clock_gate.cell && cell->kind == KL_CELL_CLOCK_GATE) {
        library->clock_gate = describe_clock_gate(cell);
    }
}

/* Libraries mark ties and clock gates dont_use to hide them from mappers, not from designers. */
static void fall_back_on_reserved_cells(kl_library *library)
{
    KL_LIST(const kl_cell *) reserved = {0};
    for (uint32_t i = 0; i < library->cell_count; i++) {
        const kl_cell *cell = &library->cells[i];
        if (cell->dont_use && cell->kind != KL_CELL_UNSUPPORTED && cell->area_um2 > 0 &&
            !cell->lacks_timing) {
            KL_PUSH(reserved, cell);
        }
    }
    if (reserved.count > 0) {
        qsort(reserved.items, reserved.count, sizeof *reserved.items, compare_size);
    }
    for (size_t i = 0; i < reserved.count; i++) {
        consider_for_instantiation(library, reserved.items[i]);
    }
    free(reserved.items);
}

bool kl_library_choose_cells(kl_library *library, kl_cell *cells, kl_error *error)
{
    const kl_cell **usable = kl_alloc(library->cell_count, sizeof *usable);
    size_t usable_count = 0;
    for (uint32_t i = 0; i < library->cell_count; i++) {
        if (!cells[i].dont_use) {
            usable[usable_count++] = &cells[i];
        }
    }
    qsort(usable, usable_count, sizeof *usable, compare_size);
    list_sizes(library, cells);
    for (size_t i = 0; i < usable_count; i++) {
        consider_for_logic(library, usable[i]);
        consider_for_instantiation(library, usable[i]);
    }
    free(usable);
    fall_back_on_reserved_cells(library);
    if (!library->inverter || library->nand2_area_um2 == 0) {
        return KL_FAIL(error, KL_BAD_INPUT,
                       "the library has no usable %s (one with an area, pin capacitances and delay "
                       "tables); if it comes in several files, give them all",
                       library->inverter ? "two-input NAND" : "inverter");
    }
    const float *input_pf = library->inverter->pins[0].capacitance_pf;
    library->driving_cell = library->buffer ? library->buffer : library->inverter;
    library->output_load_pf = OUTPUT_LOAD_INVERTERS * (input_pf[KL_RISE] + input_pf[KL_FALL]) / 2.0;
    return true;
}
