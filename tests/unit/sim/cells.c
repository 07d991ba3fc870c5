/* Every cell, alone, against a plain reading of its truth tables. */
#include "sim/sim.h"
#include "support/circuits.h"
#include "support/unit.h"

typedef struct {
    const kl_cell *cell;
    kl_netlist *netlist;
    kl_sim_program *program;
    kl_sim *sim;
    kl_net nets[KL_MAX_CELL_PINS];
} lone_cell;

static lone_cell set_up(const kl_library *library, const kl_cell *cell, bool portable)
{
    lone_cell lone = {.cell = cell, .netlist = kl_netlist_new(library, "lone")};
    const kl_net clock = add_port(lone.netlist, "clock", 1, false);
    const kl_net first = add_port(lone.netlist, "inputs", KL_MAX_CELL_INPUTS, false);
    for (uint32_t pin = 0; pin < kl_cell_pin_count(cell); pin++) {
        lone.nets[pin] =
            pin < cell->input_count ? first + pin : kl_netlist_add_net(lone.netlist, 0, "out");
    }
    if (cell->kind == KL_CELL_FLOP && cell->clock_inverted) {
        lone.nets[cell->clock_pin] = kl_netlist_add_net(lone.netlist, 0, "inverted_clock");
        kl_netlist_add_instance(lone.netlist, 0, library->inverter,
                                (kl_net[]){clock, lone.nets[cell->clock_pin]});
    } else if (cell->kind != KL_CELL_GATE) {
        lone.nets[cell->clock_pin] = clock;
    }
    kl_netlist_add_instance(lone.netlist, 0, cell, lone.nets);
    kl_error error;
    lone.program = kl_sim_compile(&(kl_sim_setup){.netlist = lone.netlist, .clock = clock}, &error);
    REQUIRE_OK(lone.program, error);
    lone.sim = kl_sim_new(lone.program, portable);
    return lone;
}

static void tear_down(lone_cell *lone)
{
    kl_sim_free(lone->sim);
    kl_sim_program_free(lone->program);
    kl_netlist_free(lone->netlist);
}

static bool overridden(const kl_cell *cell, uint32_t row, bool bit)
{
    if (cell->clear && kl_truth_at(cell->clear, row)) {
        return false;
    }
    return bit || (cell->preset && kl_truth_at(cell->preset, row));
}

/* Checks one lane's outputs for the inputs in `row`, and takes `stored` over the edge. */
static bool lane_agrees(const lone_cell *lone, uint32_t lane, uint32_t row, bool *stored)
{
    const kl_cell *cell = lone->cell;
    if (cell->kind != KL_CELL_GATE) {
        row &= ~(1U << cell->clock_pin);
        row |= (uint32_t)overridden(cell, row, *stored) << cell->input_count;
        *stored = overridden(cell, row, kl_truth_at(cell->next_state, row));
    }
    /* The value of a gated clock says whether it pulsed at the start of the cycle. */
    if (cell->kind == KL_CELL_CLOCK_GATE) {
        row |= 1U << cell->clock_pin;
    }
    bool agrees = true;
    for (uint32_t pin = cell->input_count; pin < kl_cell_pin_count(cell); pin++) {
        agrees &= kl_lane_get(kl_sim_value(lone->sim, lone->nets[pin]), lane) ==
                  kl_truth_at(cell->pins[pin].function, row);
    }
    return agrees;
}

/* The first cycles go through every row; random ones follow, to mix rows and stored bits. */
static bool follows_truth_tables(const lone_cell *lone)
{
    const kl_cell *cell = lone->cell;
    REQUIRE(cell->input_count <= KL_MAX_CELL_INPUTS);
    kl_random random = kl_random_start(1, 0);
    bool stored[KL_LANE_COUNT] = {0};
    bool agrees = true;
    for (uint32_t cycle = 0; cycle < 16; cycle++) {
        uint32_t rows[KL_LANE_COUNT];
        for (uint32_t lane = 0; lane < KL_LANE_COUNT; lane++) {
            rows[lane] =
                cycle < 4 ? cycle * KL_LANE_COUNT + lane : (uint32_t)kl_random_next(&random);
            rows[lane] &= (1U << cell->input_count) - 1;
            for (uint32_t pin = 0; pin < cell->input_count; pin++) {
                if (cell->kind == KL_CELL_GATE || pin != cell->clock_pin) {
                    kl_lane_set(kl_sim_input(lone->sim, lone->nets[pin]), lane,
                                (rows[lane] >> pin) & 1);
                }
            }
        }
        kl_sim_cycle(lone->sim, NULL, NULL);
        for (uint32_t lane = 0; lane < KL_LANE_COUNT; lane++) {
            agrees &= lane_agrees(lone, lane, rows[lane], &stored[lane]);
        }
    }
    return agrees;
}

static void check_library(uint32_t index)
{
    kl_library *library = read_open_library(index);
    uint32_t checked = 0;
    for (const kl_cell *cell = library->cells; cell < library->cells + library->cell_count;
         cell++) {
        if (cell->kind == KL_CELL_LATCH || cell->kind == KL_CELL_UNSUPPORTED) {
            continue;
        }
        for (uint32_t portable = 0; portable < 2; portable++) {
            lone_cell lone = set_up(library, cell, portable);
            if (!follows_truth_tables(&lone)) {
                fail_msg("%s does not follow its truth tables", cell->name);
            }
            tear_down(&lone);
        }
        checked++;
    }
    print_message("%s: %u of %u cells\n", library->name, checked, library->cell_count);
    assert_true(checked > library->cell_count * 2 / 3);
    kl_library_free(library);
}

TEST(every_cell_of_osu018)
{
    check_library(0);
}

TEST(every_cell_of_the_other_libraries)
{
    for (uint32_t index = 1; index < OPEN_LIBRARY_COUNT; index++) {
        check_library(index);
    }
}

/* These have no kernel of their own. Changing one row afterwards must show. */
TEST(random_functions_of_up_to_ten_inputs)
{
    kl_random random = kl_random_start(2, 0);
    for (uint32_t trial = 0; trial < 110; trial++) {
        uint64_t truth[16];
        kl_random_fill(&random, (uint8_t *)truth, sizeof truth);
        const uint32_t inputs = trial % (KL_MAX_CELL_INPUTS + 1);
        kl_pin pins[KL_MAX_CELL_PINS] = {0};
        pins[inputs].function = truth;
        const kl_cell cell = {
            .name = "any", .pins = pins, .input_count = inputs, .output_count = 1};
        const kl_library library = {.cells = &cell, .cell_count = 1};
        lone_cell lone = set_up(&library, &cell, false);
        assert_true(follows_truth_tables(&lone));
        const uint32_t row = kl_random_below(&random, 1U << inputs);
        truth[row / 64] ^= (uint64_t)1 << (row % 64);
        assert_false(follows_truth_tables(&lone));
        tear_down(&lone);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_cell_of_osu018),
        cmocka_unit_test(every_cell_of_the_other_libraries),
        cmocka_unit_test(random_functions_of_up_to_ten_inputs),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
