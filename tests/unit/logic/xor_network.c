#include "support/unit.h"

#include "logic/xor/network.h"

static const char sample[] = "xor-network 1\ninputs 70\noutputs 4\n"
                             "t0 = x0 ^ x69\nt1 = x1 ^ t0\n"
                             "y0 = t1\ny1 = 0\ny2 = x1\ny3 = t0\n";

static kl_bit_matrix sample_matrix(void)
{
    static const uint32_t ones[][2] = {{0, 0}, {0, 1}, {0, 69}, {2, 1}, {3, 0}, {3, 69}};
    kl_bit_matrix matrix = kl_bit_matrix_new(4, 70);
    for (size_t i = 0; i < KL_COUNT(ones); i++) {
        kl_bit_matrix_flip(&matrix, ones[i][0], ones[i][1]);
    }
    return matrix;
}

static kl_xor_network sample_network(void)
{
    kl_xor_network network;
    kl_error error;
    REQUIRE_OK(kl_xor_network_parse(sample, "n", &network, &error), error);
    return network;
}

TEST(text_survives_a_round_trip)
{
    kl_xor_network network = sample_network();
    assert_int_equal(kl_xor_network_depth(&network), 2);
    kl_text text = {0};
    kl_xor_network_print(&network, &text);
    assert_string_equal(text.bytes, sample);
    kl_text_free(&text);
    kl_xor_network_free(&network);
}

TEST(the_check_sees_every_wrong_entry)
{
    kl_xor_network network = sample_network();
    kl_bit_matrix matrix = sample_matrix();
    kl_error error;
    REQUIRE_OK(kl_xor_network_check(&network, &matrix, &error), error);
    for (uint32_t i = 0; i < matrix.rows * matrix.columns; i++) {
        kl_bit_matrix_flip(&matrix, i / matrix.columns, i % matrix.columns);
        assert_false(kl_xor_network_check(&network, &matrix, &error));
        kl_bit_matrix_flip(&matrix, i / matrix.columns, i % matrix.columns);
    }
    assert_error(&error, KL_CHECK_FAILED,
                 "output 3 of the network differs from the matrix in input 69");
    kl_bit_matrix_free(&matrix);
    kl_xor_network_free(&network);
}

TEST(the_check_sees_bad_wiring_and_sizes)
{
    kl_xor_network network = sample_network();
    kl_bit_matrix matrix = sample_matrix();
    kl_bit_matrix corner = kl_bit_matrix_corner(&matrix, 3, 70);
    kl_error error;
    assert_false(kl_xor_network_check(&network, &corner, &error));
    assert_error(&error, KL_CHECK_FAILED, "the matrix needs 70 and 3");
    network.outputs[0] = 72;
    assert_false(kl_xor_network_check(&network, &matrix, &error));
    assert_error(&error, KL_CHECK_FAILED, "output 0 reads no signal");
    network.gates.items[0].left = 70;
    assert_false(kl_xor_network_check(&network, &matrix, &error));
    assert_error(&error, KL_CHECK_FAILED, "gate 0 reads a later signal");
    kl_bit_matrix_free(&corner);
    kl_bit_matrix_free(&matrix);
    kl_xor_network_free(&network);
}

TEST(damaged_text_is_refused_with_its_line)
{
    static const char *const cases[][2] = {
        {"", "n:1: expected 'xor-network 1'"},
        {"# new\nxor-network 2", "n:2: this is format 2"},
        {"xor-network 1\ninputs 0", "n:2: expected 'inputs N'"},
        {"xor-network 1\ninputs 2\noutputs 1\nt0 = x0 ^ t0", "n:4: expected 't0 = A ^ B'"},
        {"xor-network 1\ninputs 2\noutputs 1\nt1 = x0 ^ x1", "n:4: expected 't0 = A ^ B'"},
        {"xor-network 1\ninputs 2\noutputs 1\ny0 = x2", "n:4: expected 'y0 ='"},
        {"xor-network 1\ninputs 2\noutputs 2\ny0 = x1", "expected 'y1 ='"},
        {"xor-network 1\ninputs 2\noutputs 1\ny0 = x1 ^ x0", "n:4: text follows"},
    };
    for (size_t i = 0; i < KL_COUNT(cases); i++) {
        kl_xor_network network;
        kl_error error;
        assert_false(kl_xor_network_parse(cases[i][0], "n", &network, &error));
        assert_error(&error, KL_BAD_INPUT, cases[i][1]);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(text_survives_a_round_trip),
        cmocka_unit_test(the_check_sees_every_wrong_entry),
        cmocka_unit_test(the_check_sees_bad_wiring_and_sizes),
        cmocka_unit_test(damaged_text_is_refused_with_its_line),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
