/* Delays, energies, areas and checks of small circuits, against figures worked out on paper. */
#include "netlist/area.h"
#include "netlist/energy.h"
#include "netlist/passes.h"
#include "support/mapped_design.h"
#include "support/unit.h"

static const char *const loop_through_flop = ".inputs clk a\n"
                                             ".outputs q\n"
                                             ".gate DFFN CK=clk D=d RN=$true QN=q\n"
                                             ".gate NAND A=q B=a Y=n\n"
                                             ".gate INV A=n Y=d\n";

static kl_timing *timing_of(const kl_netlist *netlist)
{
    kl_error error;
    kl_timing *timing = kl_timing_analyse(netlist, port_net(netlist, "clk"), &error);
    REQUIRE_OK(timing, error);
    return timing;
}

static void assert_period_ps(const kl_library *library, const char *blif, double expected)
{
    kl_netlist *netlist = netlist_from_blif(library, blif);
    kl_timing *timing = timing_of(netlist);
    assert_near(timing->delay_ns * 1000, expected, 1e-5);
    kl_timing_free(timing);
    kl_netlist_free(netlist);
}

static void times_a_path_edge_by_edge(void **state)
{
    kl_netlist *netlist = netlist_from_blif(*state, loop_through_flop);
    kl_timing *timing = timing_of(netlist);
    /* QN rises, the NAND falls with a slew of 60, the inverter rises into 3 fF, then the setup. */
    assert_near(timing->delay_ns * 1000, 100 + 20 + (10 + 2 * 3 + 6) + 7, 1e-5);
    const kl_path_step *path = timing->critical_path.items;
    REQUIRE(timing->critical_path.count == 3);
    assert_string_equal(path[0].cell->name, "DFFN");
    assert_true(path[0].rising && !path[1].rising && path[2].rising);
    assert_near(path[0].load_pf * 1000, 2 + 4, 1e-5); /* the NAND, and four inverters outside */
    assert_near(path[1].load_pf * 1000, 0.5, 1e-5);
    kl_timing_free(timing);
    kl_netlist_free(netlist);
}

static void times_constants_gated_clocks_and_falling_edges(void **state)
{
    assert_period_ps(*state, ".inputs a\n.outputs y\n.gate NAND A=a B=$false Y=y\n", 0);
    /* The outside inverter takes 2 fF * 1 ps/fF longer to fall; then the NAND rises. */
    assert_period_ps(*state, ".inputs a\n.outputs y\n.gate NAND A=a B=$true Y=y\n", 2 + 30);
    assert_period_ps(*state,
                     ".inputs clk a\n.gate GATE T=$false CK=clk E=q G=g\n"
                     ".gate DFFN CK=g D=a RN=$true QN=q\n",
                     100 + 300);
    assert_period_ps(*state,
                     ".inputs clk a\n.gate INV A=clk Y=late\n.gate DFFN CK=late D=a RN=$true QN=p\n"
                     ".gate DFFN CK=clk D=p RN=$true QN=q\n",
                     2 * (100 + 7));
}

static void prices_each_toggle(void **state)
{
    kl_netlist *netlist = netlist_from_blif(*state, loop_through_flop);
    kl_timing *timing = timing_of(netlist);
    kl_toggle_energy *energy = kl_toggle_energy_new(netlist, timing);
    const double expected_fj[] = {
        (6 + 12) / 2.0,             /* CK: every edge, at the table's first slew */
        0,                          /* D */
        0,                          /* RN */
        40,                         /* QN: from the clock's table, not the reset's */
        8 / 4.0,                    /* A: its condition holds in one state of four */
        8 / 4.0,                    /* B */
        (10 + 20) / 2.0 + 1,        /* Y: the mean over its inputs, summed over both rails */
        0,                          /* the inverter's A */
        ((4 + 3) + (-1 + 3)) / 2.0, /* its Y: a rise into 3 fF, a fall after a slew of 40 */
    };
    for (size_t pin = 0; pin < KL_COUNT(expected_fj); pin++) {
        assert_near(energy->internal_pj[pin] * 1000.0, expected_fj[pin], 1e-5);
    }
    assert_near(energy->switching_pj[port_net(netlist, "q")] * 1000.0, 6 * 2 * 2 / 2.0, 1e-5);
    assert_near(energy->switching_pj[netlist->pin_nets.items[6]] * 1000.0, 1 * 2 * 2 / 2.0, 1e-5);
    kl_toggle_energy_free(energy);
    kl_timing_free(timing);
    kl_netlist_free(netlist);
}

static void drops_dead_cells_ties_constants_and_sums_area_by_module(void **state)
{
    kl_netlist *netlist = netlist_from_blif(*state, loop_through_flop);
    for (size_t i = 1; i < 3; i++) {
        netlist->instances.items[i].scope = kl_netlist_add_scope(netlist, 0, "u", "logic");
    }
    const kl_net dead[] = {port_net(netlist, "q"), kl_netlist_add_net(netlist, 0, NULL)};
    kl_netlist_add_instance(netlist, 0, netlist->library->inverter, dead);
    assert_int_equal(kl_netlist_remove_dead_cells(netlist), 1);
    kl_netlist_tie_constants(netlist);
    assert_int_not_equal(netlist->pin_nets.items[2], KL_NET_ONE);

    kl_area area = kl_netlist_area(netlist);
    REQUIRE(area.modules.count == 2 && area.cells == 4 && area.flops == 1);
    assert_near(area.area_kge, (20 + 4 + 2 + 1) / 4.0 / 1000, 1e-9);
    assert_string_equal(area.modules.items[1].module, "logic");
    assert_int_equal(area.modules.items[1].instances, 2);
    assert_near(area.modules.items[1].area_um2, 6, 1e-9);
    kl_area_free(&area);
    kl_netlist_free(netlist);
}

static void gives_no_figure_for_a_faulty_netlist(void **state)
{
    static const char *const cases[][2] = {
        {".gate INV A=lost Y=y", "the net lost in module top is read, but nothing drives it"},
        {".gate INV A=a Y=y\n.gate INV A=clk Y=y", "the net y in module top has several drivers"},
        {".gate INV Y=y", "the input A of a INV cell"},
        {".gate FREE L=y", "FREE, which has no area"},
        {".gate UNTIMED A=a B=a C=a Y=y", "UNTIMED, which lacks timing"},
        {".gate TRISTATE A=a E=a Y=y", "TRISTATE, which has a three-state"},
        {".gate NAND A=a B=back Y=y\n.gate INV A=y Y=back", "loop runs through the nets y -> back"},
        {".gate DFFN CK=a D=a RN=a QN=y", "is clocked by a"},
    };
    for (size_t i = 0; i < KL_COUNT(cases); i++) {
        char *blif = kl_format(".inputs clk a\n.outputs y\n%s\n", cases[i][0]);
        kl_netlist *netlist = netlist_from_blif(*state, blif);
        kl_netlist_remove_dead_cells(netlist);
        kl_error error;
        assert_null(kl_timing_analyse(netlist, port_net(netlist, "clk"), &error));
        assert_error(&error, KL_BAD_INPUT, cases[i][1]);
        kl_netlist_free(netlist);
        free(blif);
    }
}

static int read_tiny(void **state)
{
    *state = read_library_file(TINY_PATH);
    return 0;
}

static int free_tiny(void **state)
{
    kl_library_free(*state);
    return 0;
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(times_a_path_edge_by_edge),
        cmocka_unit_test(times_constants_gated_clocks_and_falling_edges),
        cmocka_unit_test(prices_each_toggle),
        cmocka_unit_test(drops_dead_cells_ties_constants_and_sums_area_by_module),
        cmocka_unit_test(gives_no_figure_for_a_faulty_netlist),
    };
    return cmocka_run_group_tests(tests, read_tiny, free_tiny);
}
