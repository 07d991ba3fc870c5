/* Circuits, their text format and their check, and the circuits stored for Kalyna. */
#include "logic/sbox/circuit.h"

#include <string.h>

#include "base/embedded.h"
#include "keylathe/kalyna.h"
#include "logic/sbox/cost.h"
#include "support/unit.h"

extern const kl_embedded_file kl_stored_circuits[];

#define HEADER "keylathe-sbox 1\ninputs 2\nselects 0\noutputs 2\n"

static const char half_adder[] = HEADER "g0 = xor2 x0 x1\n"
                                        "g1 = nand2 x0 x1\n"
                                        "g2 = inv g1\n"
                                        "y0 = g0\n"
                                        "y1 = g2\n";
static const kl_sbox_set sums = {1, 2, 2, {{0, 1, 1, 2}}};

static kl_sbox_circuit parse(const char *text)
{
    kl_error error;
    kl_sbox_circuit circuit;
    REQUIRE_OK(kl_sbox_circuit_parse(text, "test", &circuit, &error), error);
    return circuit;
}

TEST(text_comes_back_as_it_was)
{
    kl_error error;
    kl_text text = {0};
    kl_sbox_circuit circuit = parse(half_adder);
    REQUIRE_OK(kl_sbox_circuit_check(&circuit, &sums, &error), error);
    assert_int_equal(kl_sbox_circuit_depth(&circuit), 2);
    kl_sbox_circuit_print(&circuit, NULL, &text);
    assert_string_equal(text.bytes, half_adder);
    kl_text_free(&text);
    kl_sbox_circuit_free(&circuit);
}

TEST(a_comment_stays_a_comment)
{
    kl_text text = {0};
    kl_sbox_circuit circuit = parse(half_adder);
    kl_sbox_circuit_print(&circuit, "one\ninputs 7\rg0 = one", &text);
    kl_sbox_circuit again = parse(text.bytes);
    assert_int_equal(again.input_bits, 2);
    assert_int_equal(again.gates.count, 3);
    kl_text_free(&text);
    kl_sbox_circuit_free(&again);
    kl_sbox_circuit_free(&circuit);
}

TEST(bad_text_names_its_line)
{
    static const char *const cases[][2] = {
        {"", "test:1: not an S-box circuit"},
        {"keylathe-sbox 2\n", "format 2"},
        {"keylathe-sbox 1\ninputs 9\n", "test:2: expected 'inputs N'"},
        {HEADER "g0 = nand9 x0 x1\n", "test:5: unknown gate 'nand9'"},
        {HEADER "g0 = nand2 x0\n", "nand2 takes 2 inputs"},
        {HEADER "g0 = aoi22 x0 x1 x0 x1 x0 x1\n", "aoi22 takes 4 inputs"},
        {HEADER "g0 = nand2 x0 g0\n", "'g0' is neither"},
        {HEADER "g0 = inv x2\n", "'x2' is neither"},
        {HEADER "g1 = inv x0\n", "expected 'g0 ="},
        {HEADER "y0 = x0\n", "expected 'y1 ="},
        {HEADER "y0 = x0\ny1 = x1\ny2 = x1\n", "test:7: 'y2' follows"},
    };
    for (size_t index = 0; index < KL_COUNT(cases); index++) {
        kl_error error;
        kl_sbox_circuit circuit;
        assert_false(kl_sbox_circuit_parse(cases[index][0], "test", &circuit, &error));
        assert_error(&error, KL_BAD_INPUT, cases[index][1]);
    }
}

TEST(tidying_drops_unread_gates)
{
    kl_error error;
    kl_sbox_circuit circuit = parse(half_adder);
    kl_sbox_circuit_add(&circuit, (kl_sbox_gate){KL_SBOX_NOR2, {0, 1}});
    kl_sbox_circuit_tidy(&circuit);
    assert_int_equal(circuit.gates.count, 3);
    REQUIRE_OK(kl_sbox_circuit_check(&circuit, &sums, &error), error);
    kl_sbox_circuit_free(&circuit);
}

/* `boxes` is a string of digits. */
static kl_sbox_circuit stored_circuit(const char *boxes, bool inverse, kl_sbox_set *set)
{
    kl_kalyna_sboxes standard;
    REQUIRE(kl_kalyna_sboxes_init(&standard, NULL));
    *set = (kl_sbox_set){0};
    for (const char *digit = boxes; *digit; digit++) {
        const int box = *digit - '0';
        kl_sbox_set_add(set, inverse ? standard.inverse[box] : standard.forward[box]);
    }
    char *name = kl_format("kalyna/s%s%s.sbox", boxes, inverse ? "_inverse" : "");
    const char *text = kl_embedded_text(kl_stored_circuits, name);
    free(name);
    REQUIRE(text);
    assert_contains(text, "# keylathe optimise sbox examples/kalyna-sboxes.txt");
    return parse(text);
}

TEST(stored_circuits_are_kalynas_and_small)
{
    static const char *const units[] = {"0", "1", "2", "3", "02", "13", "0123"};
    const kl_sbox_costs costs = kl_sbox_portable_costs();
    for (size_t index = 0; index < 2 * KL_COUNT(units); index++) {
        kl_error error;
        kl_sbox_set set;
        kl_sbox_circuit circuit = stored_circuit(units[index / 2], index % 2, &set);
        REQUIRE_OK(kl_sbox_circuit_check(&circuit, &set, &error), error);
        assert_true(kl_sbox_circuit_area(&circuit, &costs) < 400.0 * set.count);
        kl_sbox_circuit_free(&circuit);
    }
}

TEST(the_check_sees_one_wrong_bit_in_any_row)
{
    kl_error error;
    kl_sbox_set set;
    kl_sbox_circuit circuit = stored_circuit("13", false, &set);
    for (uint32_t row = 0; row < 512; row++) {
        kl_sbox_set faulty = set;
        faulty.tables[row / 256][row % 256] ^= (uint8_t)(1U << row % 8);
        assert_false(kl_sbox_circuit_check(&circuit, &faulty, &error));
    }
    assert_error(&error, KL_CHECK_FAILED, "input 0xff of box 1");
    assert_false(kl_sbox_circuit_check(&circuit, &sums, &error));
    assert_error(&error, KL_CHECK_FAILED, "the boxes need 2, 0 and 2");
    kl_sbox_circuit_free(&circuit);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(text_comes_back_as_it_was),
        cmocka_unit_test(a_comment_stays_a_comment),
        cmocka_unit_test(bad_text_names_its_line),
        cmocka_unit_test(tidying_drops_unread_gates),
        cmocka_unit_test(stored_circuits_are_kalynas_and_small),
        cmocka_unit_test(the_check_sees_one_wrong_bit_in_any_row),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
