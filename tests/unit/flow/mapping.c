/* The steps between Yosys and ABC, on circuits small enough to check by eye. */
#include "support/unit.h"

#include "flow/blif.h"
#include "flow/gates.h"
#include "flow/keep_gates.h"
#include "flow/library_choice.h"
#include "flow/synthesis.h"

#define PORTS "n a\nn b\nn c\nn y\np a 0 0 0 1 2\np b 0 0 0 1 3\np c 0 0 0 1 4\np y 1 0 0 1 5\n"

/* y = ~((b & c) | a), through the nets 6 and 7. */
#define AND_OR_INVERT                                                                              \
    "g $_AND_ $ A 0 3 B 0 4 Y 1 6\ng $_OR_ $ A 0 6 B 0 2 Y 1 7\ng $_NOT_ $ A 0 7 Y 1 5\n"

static int open_library(void **state)
{
    kl_error error;
    *state = kl_library_open(&(kl_library_choice){0}, &error);
    return *state ? 0 : -1;
}

static int close_library(void **state)
{
    kl_library_free(*state);
    return 0;
}

TEST(a_named_wire_becomes_one_cell)
{
    kl_circuit *generic = kl_circuit_parse(PORTS "n\nn\n" AND_OR_INVERT);
    kl_circuit *mapped = kl_map_gate_for_gate(generic, *state);
    REQUIRE(mapped && mapped->parts.count == 1);
    assert_string_equal(mapped->parts.items[0].type, "AOI21X1");
    assert_int_equal(kl_part_net(mapped, &mapped->parts.items[0], "C"), 2);
    kl_circuit_free(mapped);
    kl_circuit_free(generic);
}

TEST(inner_names_split_a_cell)
{
    kl_circuit *generic = kl_circuit_parse(PORTS "n both\nn\n" AND_OR_INVERT);
    kl_circuit *mapped = kl_map_gate_for_gate(generic, *state);
    REQUIRE(mapped && mapped->parts.count == 2);
    assert_string_equal(mapped->parts.items[0].type, "NOR2X1");
    assert_contains(mapped->parts.items[1].type, "AND2X");
    kl_circuit_free(mapped);
    kl_circuit_free(generic);
}

TEST(a_function_without_a_cell_is_left_to_abc)
{
    kl_circuit *generic =
        kl_circuit_parse(PORTS "n\ng $_XOR_ $ A 0 2 B 0 3 Y 1 6\ng $_XOR_ $ A 0 6 B 0 4 Y 1 5\n");
    assert_null(kl_map_gate_for_gate(generic, *state));
    kl_circuit_free(generic);
}

TEST(a_loop_is_found_and_reconvergence_is_none)
{
    kl_error error;
    kl_circuit *fork =
        kl_circuit_parse(PORTS "n\ng $_NOT_ $ A 0 2 Y 1 6\ng $_AND_ $ A 0 6 B 0 6 Y 1 5\n");
    REQUIRE_OK(kl_gates_check_loops(fork, &error), error);
    kl_circuit *loop = kl_circuit_parse(PORTS "g $_AND_ $ A 0 2 B 0 5 Y 1 5\n");
    assert_false(kl_gates_check_loops(loop, &error));
    assert_error(&error, KL_BAD_INPUT, "through the nets y;");
    kl_circuit_free(loop);
    kl_circuit_free(fork);
}

TEST(buffers_vanish_and_unmapped_logic_is_refused)
{
    kl_circuit *generic = kl_circuit_parse(PORTS "n\nn\n" AND_OR_INVERT);
    kl_circuit *mapped = kl_blif_substitute(
        generic, ".inputs k2 \\\n k3\n.outputs k5\n.gate BUFX2 A=k3 Y=k5\n.end\n", *state);
    REQUIRE(mapped && mapped->parts.count == 0);
    assert_int_equal(mapped->ports.items[3].nets[0], 3);
    assert_null(kl_blif_substitute(generic, ".names k2 k5\n0 1\n.end\n", *state));
    assert_null(kl_blif_substitute(generic, ".gate NOSUCH A=k2 Y=k5\n.end\n", *state));
    assert_null(kl_blif_substitute(generic, ".gate INVX1 A=k2 Y=k5\n", *state));
    kl_circuit_free(mapped);
    kl_circuit_free(generic);
}

TEST(synthesis_keeps_scopes_and_names)
{
    setenv("XDG_CACHE_HOME", scratch_path("cache"), 1);
    const char *source = scratch_file(
        "top.v", "module stage(input clk, input [3:0] d, output [3:0] q);\n"
                 "  reg [3:0] held; always @(posedge clk) held <= d + held; assign q = ~held;\n"
                 "endmodule\n"
                 "module top(input clk, input [3:0] a, output [3:0] y);\n"
                 "  wire [3:0] between; stage first(clk, a, between), second(clk, between, y);\n"
                 "endmodule\n");
    const kl_design design = {
        .path = source, .top = "top", .sources = &source, .source_count = 1, .clock = "clk"};
    kl_error error;
    kl_netlists sweep;
    const kl_synthesis_settings settings = {.threads = 2};
    REQUIRE_OK(kl_synthesise_sweep(&design, *state, &settings, &sweep, &error), error);
    const kl_netlist *netlist = sweep.items[0];
    assert_int_equal(netlist->scopes.count, 3);
    kl_text names = {0};
    for (kl_net net = 0; net < netlist->nets.count; net++) {
        kl_netlist_add_net_name(netlist, net, &names);
        kl_text_add(&names, " ");
    }
    assert_contains(names.bytes, " second.held[3] ");
    assert_contains(names.bytes, " between[0] ");
    kl_text_free(&names);
    kl_netlists_free(&sweep);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_named_wire_becomes_one_cell),
        cmocka_unit_test(inner_names_split_a_cell),
        cmocka_unit_test(a_function_without_a_cell_is_left_to_abc),
        cmocka_unit_test(a_loop_is_found_and_reconvergence_is_none),
        cmocka_unit_test(buffers_vanish_and_unmapped_logic_is_refused),
        cmocka_unit_test(synthesis_keeps_scopes_and_names),
    };
    return cmocka_run_group_tests(tests, open_library, close_library);
}
