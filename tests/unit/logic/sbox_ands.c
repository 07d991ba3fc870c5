/* Circuits with few ANDs: the stored ones, the check and the text format. */
#include "support/unit.h"

#include <string.h>

#include "base/embedded.h"
#include "keylathe/kalyna.h"
#include "logic/sbox/ands.h"
#include "logic/xor/cover.h"

extern const kl_embedded_file kl_stored_circuits[];

static kl_sbox_set kalyna_boxes(uint32_t mask)
{
    kl_kalyna_sboxes standard;
    REQUIRE(kl_kalyna_sboxes_init(&standard, NULL));
    kl_sbox_set set = {0};
    for (uint32_t box = 0; box < 8; box++) {
        if (mask >> box & 1) {
            kl_sbox_set_add(&set, box < 4 ? standard.forward[box] : standard.inverse[box - 4]);
        }
    }
    return set;
}

static void check_stored(const char *name, uint32_t mask, double most_ge)
{
    const char *text = kl_embedded_text(kl_stored_circuits, name);
    REQUIRE(text);
    assert_contains(text, "--goal ands");
    const kl_sbox_set set = kalyna_boxes(mask);
    kl_sbox_ands circuit;
    kl_error error;
    REQUIRE_OK(kl_sbox_ands_parse(text, name, &circuit, &error), error);
    REQUIRE_OK(kl_sbox_ands_check(&circuit, &set, &error), error);
    const kl_sbox_ands_cost cost = kl_sbox_ands_price(&circuit);
    assert_int_equal(cost.ands, 62);
    assert_int_equal(cost.and_depth, 4);
    assert_true(cost.masked_ge < most_ge);

    circuit.network.gates.items[0].left ^= 1;
    assert_false(kl_sbox_ands_check(&circuit, &set, &error));
    assert_error(&error, KL_CHECK_FAILED, "the circuit gives");
    kl_sbox_ands_free(&circuit);
}

TEST(the_stored_circuits_are_right_and_small)
{
    static const struct {
        const char *stem;
        uint32_t mask;
        double most_ge;
    } units[] = {{"s0", 1, 4250},  {"s1", 2, 4250},   {"s2", 4, 4250},    {"s3", 8, 4250},
                 {"s02", 5, 6350}, {"s13", 10, 6350}, {"s0123", 15, 7550}};
    for (size_t i = 0; i < KL_COUNT(units); i++) {
        for (uint32_t inverse = 0; inverse <= 1; inverse++) {
            char *name = kl_format("kalyna/%s%s.ands", units[i].stem, inverse ? "_inverse" : "");
            check_stored(name, units[i].mask << 4 * inverse, units[i].most_ge);
            free(name);
        }
    }
}

TEST(degenerate_boxes_get_right_circuits)
{
    kl_sbox_set set = {.count = 3, .input_bits = 8, .output_bits = 8};
    for (uint32_t x = 0; x < KL_SBOX_MAX_ENTRIES; x++) {
        set.tables[1][x] = (uint8_t)x;
        set.tables[2][x] = x == 0 ? 0xff : 0; /* has every monomial */
    }
    kl_sbox_ands circuit = kl_sbox_ands_quick(&set);
    kl_error error;
    REQUIRE_OK(kl_sbox_ands_check(&circuit, &set, &error), error);
    kl_rtl *rtl = kl_rtl_new();
    kl_sbox_ands_module(rtl, "degenerate", &circuit, false);
    REQUIRE_OK(kl_rtl_check(rtl, &error), error);
    kl_rtl_free(rtl);
    kl_sbox_ands_free(&circuit);
}

TEST(covering_beats_pair_sharing_on_a_tall_matrix)
{
    uint32_t rows[64];
    kl_bit_matrix matrix = kl_bit_matrix_new(KL_COUNT(rows), 24);
    kl_random random = kl_random_start(1, 0);
    for (uint32_t row = 0; row < KL_COUNT(rows); row++) {
        rows[row] = kl_random_below(&random, 1 << 24);
        *kl_bit_matrix_row(&matrix, row) = rows[row];
    }
    kl_xor_network cover =
        kl_xor_cover(&(kl_xor_cover_problem){rows, KL_COUNT(rows), 24, 1, true}, &random);
    kl_xor_network greedy = kl_xor_network_greedy(&matrix, KL_XOR_ANY_DEPTH);
    kl_error error;
    REQUIRE_OK(kl_xor_network_check(&cover, &matrix, &error), error);
    assert_in_range(cover.gates.count, 1, greedy.gates.count * 9 / 10);
    kl_xor_network_free(&cover);
    kl_xor_network_free(&greedy);
    kl_bit_matrix_free(&matrix);
}

static void expect_refusal(const char *text, const char *cause)
{
    kl_sbox_ands circuit;
    kl_error error;
    assert_false(kl_sbox_ands_parse(text, "file", &circuit, &error));
    assert_error(&error, KL_BAD_INPUT, cause);
}

TEST(texts_that_do_not_fit_are_refused)
{
#define START "keylathe-sbox-ands 1\nboxes 1\ninput-bits 8\noutput-bits 1\n"
#define REST "terms 1\nconstants 0\nxor-network 1\ninputs 1\noutputs 1\ny0 = x0\n"
    expect_refusal("keylathe-sbox 1\n", "file: expected 'keylathe-sbox-ands'");
    expect_refusal(START "inner 0x100\n" REST, "'inner' and a number up to 255");
    expect_refusal(START "inner 0x01\n" REST, "3 others at most");
    expect_refusal(START "inner 0x1f\n" REST, "needs 31 inputs and 8 outputs");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_stored_circuits_are_right_and_small),
        cmocka_unit_test(degenerate_boxes_get_right_circuits),
        cmocka_unit_test(covering_beats_pair_sharing_on_a_tall_matrix),
        cmocka_unit_test(texts_that_do_not_fit_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
