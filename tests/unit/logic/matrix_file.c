#include "support/unit.h"

#include "base/text.h"
#include "logic/xor/field_polynomial.h"
#include "logic/xor/matrix_file.h"

static bool read_matrix(const char *text, uint32_t polynomial, kl_bit_matrix *matrix,
                        kl_error *error)
{
    kl_number_table table;
    const bool ok = kl_number_table_parse(text, "m", KL_RADIX_UNKNOWN, &table, error) &&
                    kl_matrix_from_table(&table, &polynomial, matrix, error);
    kl_number_table_free(&table);
    return ok;
}

static void assert_bits(const char *text, uint32_t polynomial, const char *expected)
{
    kl_bit_matrix matrix;
    kl_error error;
    REQUIRE_OK(read_matrix(text, polynomial, &matrix, &error), error);
    kl_text seen = {0};
    for (uint32_t row = 0; row < matrix.rows; row++) {
        kl_text_add(&seen, row ? "/" : "");
        for (uint32_t column = 0; column < matrix.columns; column++) {
            kl_text_add(&seen, kl_bit_matrix_get(&matrix, row, column) ? "1" : "0");
        }
    }
    assert_string_equal(kl_text_string(&seen), expected);
    kl_text_free(&seen);
    kl_bit_matrix_free(&matrix);
}

static void assert_refused(const char *text, uint32_t polynomial, const char *message)
{
    kl_bit_matrix matrix;
    kl_error error = {0};
    assert_false(read_matrix(text, polynomial, &matrix, &error));
    assert_error(&error, KL_BAD_INPUT, message);
}

TEST(binary_matrices_in_every_form)
{
    static const char *const forms[] = {
        "1 1 0 1\n0 1 1 0",      "1101\n0110",
        "2 4\n1 1 0 1\n0 1 1 0", "1\n2 4\n1101\n0110",
        "[1 1 0 1]\n[0 1 1 0]",  "0x01 0x01 0x00 0x01\n0 1 1 0",
        "{0b1101,\n0b0110}",     "1.0,1.0,0.0,1.0\n0.0,1.0,1.0,0.0",
    };
    for (size_t i = 0; i < KL_COUNT(forms); i++) {
        assert_bits(forms[i], 0, "1101/0110");
    }
    assert_bits("1000 0001\n0110 0000", 0, "10000001/01100000");
    assert_bits("1 1\n0 1", 0, "11/01");
    assert_bits("2 2\n1 1\n0 1", 0, "11/01");
}

TEST(field_elements_expand_with_the_low_bit_first)
{
    /* In GF(4), x * (a + bx) = b + (a + b)x. */
    assert_bits("2 1", 0x7, "0110/1101");
    assert_bits("poly: x^2 + x + 1\n2 1", 0, "0110/1101");
    /* With a polynomial, a first line of two numbers is a row if it can be one. */
    assert_bits("1 2\n1 0", 0x7, "1001/0111/1000/0100");
    /* 0x12 is outside GF(16), so this is decimal. */
    assert_bits("12", 0x13, "0110/0101/1010/1101");
}

TEST(the_field_is_never_guessed)
{
    assert_refused("1 1 0\n1 2 3", 0, "m:2: '2' is not a bit");
    assert_refused("02 03\n01 02", 0, "--poly 0x11b");
    assert_refused("01 10\n10 01", 0, "--poly 0x11b");
    assert_refused("1 10\n1 1", 0x11b, "m:1: cannot tell whether '10'");
    assert_refused("1 1\n1 256", 0x11b, "m:2: '256' is too large for GF(2^8)");
    assert_refused("poly: 0x11d\n1", 0x11b, "but --poly is 0x11b");
}

TEST(wrong_shapes_are_refused)
{
    assert_refused("101\n11\n110", 0, "m:2: this row has 2 entries");
    assert_refused("3 3\n101\n110", 0, "m:1: this line announces 3 rows of 3, but 2 rows of 3");
    assert_refused("1 0 1\nInverse\n1 1 0", 0, "m:3: a second table");
}

TEST(polynomials_in_every_form)
{
    static const char *const forms[] = {"0x11d", "11D", "285", "0b100011101",
                                        "x^8 + x^4+x^3+X^2 + 1"};
    uint32_t polynomial = 0;
    kl_error error;
    for (size_t i = 0; i < KL_COUNT(forms); i++) {
        REQUIRE_OK(kl_field_polynomial_parse(forms[i], &polynomial, &error), error);
        assert_int_equal(polynomial, 0x11d);
    }
    static const char *const unreadable[] = {"163", "x^8+", "x^8+x^8+1", "x^99+1", "3", "aes", ""};
    for (size_t i = 0; i < KL_COUNT(unreadable); i++) {
        assert_false(kl_field_polynomial_parse(unreadable[i], &polynomial, &error));
        assert_error(&error, KL_BAD_INPUT, "cannot read");
    }
    assert_false(kl_field_polynomial_parse("0x1b", &polynomial, &error));
    assert_error(&error, KL_BAD_INPUT, "reducible");
}

TEST(thirty_polynomials_define_a_byte_field)
{
    uint32_t fields = 0;
    for (uint32_t mask = 0x100; mask < 0x200; mask++) {
        char *text = kl_format("0x%x", mask);
        uint32_t polynomial = 0;
        kl_error error;
        fields += kl_field_polynomial_parse(text, &polynomial, &error);
        free(text);
    }
    assert_int_equal(fields, 30);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(binary_matrices_in_every_form),
        cmocka_unit_test(field_elements_expand_with_the_low_bit_first),
        cmocka_unit_test(the_field_is_never_guessed),
        cmocka_unit_test(wrong_shapes_are_refused),
        cmocka_unit_test(polynomials_in_every_form),
        cmocka_unit_test(thirty_polynomials_define_a_byte_field),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
