/* SPEF files as different tools write them, and damaged ones. */
#include <math.h>

#include "netlist/spef.h"
#include "support/circuits.h"
#include "support/unit.h"

#define HEADER "*SPEF \"IEEE 1481-1998\"\n*DIVIDER /\n*BUS_DELIMITER [ ]\n*C_UNIT 1 FF\n"
#define PORT_NETS "*D_NET in[0] 1\n*END\n*D_NET in[1] 2\n*END\n"

enum {
    IN_0 = 2,
    IN_1,
    INNER
};

static int set_up(void **state)
{
    kl_netlist *netlist = kl_netlist_new(read_open_library(0), "top");
    const uint32_t scope = kl_netlist_add_scope(netlist, 0, "u_core", "core");
    add_port(netlist, "in", 2, false);
    kl_netlist_add_net(netlist, scope, "state[3]");
    add_cell(netlist, scope, "NAND2X1", "A", IN_0, "B", IN_1, "Y", INNER, NULL);
    add_cell(netlist, scope, "INVX1", "A", INNER, NULL);
    *state = netlist;
    return 0;
}

static int tear_down(void **state)
{
    kl_netlist *netlist = *state;
    kl_library *library = (kl_library *)netlist->library;
    kl_netlist_free(netlist);
    kl_library_free(library);
    return 0;
}

/* `warning` is a part of the one expected, or NULL for none. */
static void expect_inner(const kl_netlist *netlist, const char *text, double inner_ff,
                         const char *warning)
{
    kl_error error;
    kl_routed_wires wires;
    REQUIRE_OK(kl_read_spef(scratch_file("wires.spef", text), netlist, &wires, &error), error);
    const double found = wires.capacitance_pf[INNER] < 0 ? -1 : wires.capacitance_pf[INNER] * 1000;
    if (fabs(found - inner_ff) > 1e-4 * fabs(inner_ff)) {
        fail_msg("found %g fF in place of %g", found, inner_ff);
    }
    if (warning) {
        assert_contains(wires.warning, warning);
    } else {
        assert_null(wires.warning);
    }
    free(wires.capacitance_pf);
    free(wires.warning);
}

static void expect_refusal(const kl_netlist *netlist, const char *text, const char *cause)
{
    kl_error error;
    kl_routed_wires wires;
    assert_false(kl_read_spef(scratch_file("wires.spef", text), netlist, &wires, &error));
    assert_error(&error, KL_BAD_INPUT, cause);
}

TEST(names_in_each_spelling)
{
    expect_inner(*state, HEADER PORT_NETS "*D_NET u_core/state[3] 5\n*END\n", 5, NULL);
    expect_inner(*state, HEADER PORT_NETS "*D_NET u_core\\.state\\[3\\] 5\n*END\n", 5, NULL);
    expect_inner(*state, HEADER PORT_NETS "*D_NET u_core_state_3_ 5\n*END\n", 5, NULL);
    expect_inner(*state, HEADER PORT_NETS "*R_NET state_3__4 5\n*DRIVER g0:Y\n*END\n", 5, NULL);
    expect_inner(
        *state,
        "\xef\xbb\xbf// a title\r\n*SPEF \"1481\"\r\n*DIVIDER |\r\n*BUS_DELIMITER <>\r\n"
        "*C_UNIT 10 ff\r\n*NAME_MAP\r\n*7 u_core|state<3>\r\n*8 in<0>\r\n*PORTS\r\n*8 I\r\n"
        "/* *D_NET *7 9\r\n*END */\r\n*D_NET *7 0.5 // five\r\n*END\r\n"
        "*D_NET *8 1\r\n*END\r\n*D_NET in<1> 1\r\n*END",
        5, NULL);
}

TEST(capacitors_coupling_and_pins)
{
    expect_inner(*state,
                 HEADER PORT_NETS "*D_NET u_core/state[3] 99\n*CONN\n*I g1:A I *L 9.3\n*CAP\n"
                                  "1 g1:A 1.5 *SC 1:0.1 2:0.3\n2 g0:Y 1:2:4\n3 g1:A in[0] 25e-2\n"
                                  "*RES\n1 g0:Y g1:A 30\n*END\n",
                 3.75, NULL);
    /* The inverter's pin has 9.32 fF. */
    expect_inner(*state,
                 HEADER "*DESIGN_FLOW \"NAME_SCOPE LOCAL\" \"PIN_CAP INPUT_OUTPUT\"\n" PORT_NETS
                        "*D_NET u_core/state[3] 109.32\n*END\n",
                 100, NULL);
}

TEST(qflow_means_picofarads)
{
    expect_inner(*state,
                 "*SPEF \"IEEE 1481.1999\"\n*PROGRAM \"qrouter\"\n*BUS_DELIMITER <>\n*C_UNIT 1 FF\n"
                 "*NAME_MAP\n*1 in[0]\n*2 u_core.state[3]\n*3 in[1]\n*D_NET *1 0.01\n*END\n"
                 "*D_NET *3 0.01\n*END\n*D_NET *2 0.003\n*CAP\n1 2_1 0.001\n2 2_2 2e-03\n*END\n",
                 3, "about half of its capacitance");
}

TEST(what_does_not_match_is_told)
{
    expect_inner(*state, HEADER PORT_NETS, -1,
                 "lacks 1 of the netlist's 3 nets, such as u_core.state[3]");
    expect_inner(*state, HEADER PORT_NETS "*D_NET u_core/state[3] 5\n*END\n*D_NET leaf 2\n*END\n",
                 5, "such as leaf, so 20.0% of its capacitance is left out");
    expect_inner(*state, HEADER "*C_UNIT 0.001 FF\n" PORT_NETS "*D_NET u_core/state[3] 5\n*END\n",
                 0.005, "check its *C_UNIT");
    expect_refusal(*state, HEADER "*D_NET in[0] 1\n*END\n", "lacks 2 of the netlist's 3 nets");
}

TEST(a_missing_wire_to_an_output_is_told)
{
    kl_netlist *netlist = kl_netlist_copy(*state);
    kl_net nets[] = {kl_netlist_add_net(netlist, 0, "result"), IN_0, KL_NET_ONE};
    add_cell(netlist, 0, "INVX1", "A", INNER, "Y", nets[0], NULL);
    kl_netlist_add_port(netlist,
                        &(kl_port){.name = "out", .is_output = true, .width = 3, .nets = nets});
    expect_inner(netlist, HEADER PORT_NETS "*D_NET u_core/state[3] 5\n*END\n", 5,
                 "lacks 1 of the netlist's 4 nets, such as result");
    expect_inner(netlist,
                 HEADER PORT_NETS "*D_NET u_core/state[3] 5\n*END\n*D_NET out[0] 1\n*END\n", 5,
                 NULL);
    kl_netlist_free(netlist);
}

TEST(damage_is_refused_with_its_line)
{
    expect_refusal(*state, "", "wires.spef:1: this is not a SPEF file");
    expect_refusal(*state, HEADER, "has no *D_NET");
    expect_refusal(*state, "*SPEF \"1481\"\n" PORT_NETS, ":2: a net comes before *C_UNIT");
    expect_refusal(*state, HEADER "*C_UNIT 1 NF\n", ":5: *C_UNIT needs");
    expect_refusal(*state, HEADER "*D_NET *4 1\n*END\n", ":5: the net *4 is not in the *NAME_MAP");
    expect_refusal(*state, HEADER "*D_NET in[0] nan\n*END\n", ":5: the net in[0] needs its total");
    expect_refusal(*state, HEADER "*D_NET in[0] -1\n*END\n", "negative capacitance");
    expect_refusal(*state, HEADER PORT_NETS "*D_NET a 1\n*CAP\n1 a:1 1\n",
                   "is the file cut short?");
    expect_refusal(*state, HEADER "*D_NET in[0] 1e50\n*END\n", "the limit of 1000000 pF");
    char *long_name = kl_format(HEADER "*D_NET %04097d 1\n*END\n", 0);
    expect_refusal(*state, long_name, ":5: a net's name is longer than the limit of 4096");
    free(long_name);
    expect_refusal(*state, HEADER "*D_NET a 1\n*CAP\n1 a:1 0,5\n*END\n", "a *CAP entry needs");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(names_in_each_spelling),
        cmocka_unit_test(capacitors_coupling_and_pins),
        cmocka_unit_test(qflow_means_picofarads),
        cmocka_unit_test(what_does_not_match_is_told),
        cmocka_unit_test(a_missing_wire_to_an_output_is_told),
        cmocka_unit_test(damage_is_refused_with_its_line),
    };
    return cmocka_run_group_tests(tests, set_up, tear_down);
}
