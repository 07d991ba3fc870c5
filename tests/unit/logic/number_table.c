#include "support/unit.h"

#include <string.h>

#include "base/text.h"
#include "logic/numbers/table.h"

/* The table in decimal, with "/" between rows and "|" between sections. */
static void assert_reads(const char *text, kl_radix radix, const char *expected)
{
    kl_number_table table;
    kl_error error;
    REQUIRE_OK(kl_number_table_parse(text, "t", radix, &table, &error), error);
    REQUIRE_OK(kl_number_table_settle_radix(&table, NULL, NULL, &error), error);
    kl_text seen = {0};
    for (size_t i = 0; i < table.rows.count; i++) {
        const kl_number_row *row = &table.rows.items[i];
        kl_text_add(&seen, i == 0 ? "" : row->section == row[-1].section ? "/" : "|");
        for (size_t j = 0; j < row->count; j++) {
            kl_text_printf(&seen, "%s%u", j ? " " : "",
                           (unsigned)kl_number_table_value(&table, row->first + j));
        }
    }
    if (strcmp(kl_text_string(&seen), expected) != 0) {
        fail_msg("'%s' read as '%s', not '%s'", text, kl_text_string(&seen), expected);
    }
    kl_text_free(&seen);
    kl_number_table_free(&table);
}

static void assert_refused(const char *text, kl_radix radix, const char *message)
{
    kl_number_table table;
    kl_error error = {0};
    assert_false(kl_number_table_parse(text, "t", radix, &table, &error) &&
                 kl_number_table_check_rows(&table, 0, table.rows.count, &error) &&
                 kl_number_table_settle_radix(&table, NULL, NULL, &error));
    assert_error(&error, KL_BAD_INPUT, message);
    kl_number_table_free(&table);
}

TEST(every_form_gives_the_same_table)
{
    static const char *const forms[] = {
        "02 1b\n10 01",
        "0x02,0X1B,\r\n0x10,0x01\r\n",
        "2;1B;;\n;;;\n\n10;1;;",
        "2\t1b\r10\t1",
        "\"2\",\"1b\"\n\"10\",\"1\"",
        "$02 1bh\n8'h10 0b001",
        "2\u00a01b\n10 1",
        "2.000000000000000000e+00 2.700000000000000000e+01\n1.6E+01 1E+00",
        "radix: dec\n2 27\n16 1",
        "2 27 # one\n% two\n16 1 // three\nRadix = 10",
        "Table 3: the mixing layer\nMatrix A\n\n02 1b\n10 01\nSource: page 12",
        "sep=;\ncol1;col2\n02;1b\n10;01",
        "row 0: 02 1b\nrow 1: 10 01",
        "02 & 1b \\\\\n10 & 01",
        "#include <stdint.h>\nstatic const uint8_t m[2][2] = { /* 3\n4 */ {2, 27}, {16u, 1}};",
        "const int n = 2;\nuint8_t m[2 * 2] =\n{\n 0x02, 27,\n 0x10, 1,\n};",
        "M = [[2,\n 27], [16,\n 1]]",
        "M: list[list[int]] = [\n[2, 27],\n[16, 1],\n]",
        "M = (\n(2, 27),\n(16, 1),\n)",
        "array([[ 2., 27.],\n [16.,  1.]], dtype=float32)",
        "M = Matrix(GF(256), [[2, 27], [16, 1]])",
        "M = [2, 27; 16, 1];",
        "[['02', '1b'], ['10', '01']]",
    };
    for (size_t i = 0; i < KL_COUNT(forms); i++) {
        assert_reads(forms[i], KL_RADIX_UNKNOWN, "2 27/16 1");
    }
}

TEST(a_saved_file_may_have_a_byte_order_mark)
{
    kl_number_table table;
    kl_error error;
    const char *path = scratch_file("marked.csv", "\xef\xbb\xbf"
                                                  "7,8\r\n\r\n9,6\r\n");
    REQUIRE_OK(kl_number_table_read(path, KL_RADIX_UNKNOWN, &table, &error), error);
    REQUIRE(table.rows.count == 2);
    assert_int_equal(kl_number_table_value(&table, 0), 7);
    assert_int_equal(table.rows.items[1].line, 3);
    kl_number_table_free(&table);
}

TEST(titles_and_declarations_start_sections)
{
    assert_reads("S0\n1 2\n3 4\nS1\n5 6", KL_RADIX_UNKNOWN, "1 2/3 4|5 6");
    assert_reads("int a[] = {1, 2};\nint b[] = {3, 4};", KL_RADIX_UNKNOWN, "1 2|3 4");
}

TEST(an_open_radix_is_never_guessed)
{
    assert_refused("1 2\n3 10", KL_RADIX_UNKNOWN, "t:2: cannot tell whether '10' is hex or");
    assert_refused("0x1f 10", KL_RADIX_UNKNOWN, "--radix hex");
    assert_refused("{01, 10}", KL_RADIX_UNKNOWN, "radix: hex");
    assert_reads("1 2\n3 10", KL_RADIX_HEX, "1 2/3 16");
    assert_reads("1 2\n3 10", KL_RADIX_DECIMAL, "1 2/3 10");
    assert_refused("1\n1b", KL_RADIX_DECIMAL, "t:2: '1b' is not decimal");
    assert_refused("radix: hex\n10", KL_RADIX_DECIMAL, "t:1: 'radix: hex' contradicts");
    assert_refused("radix: octal\n10", KL_RADIX_UNKNOWN, "t:1: the radix is hex or dec");
}

static bool ends_in_sixteen(const kl_number_table *table, kl_radix radix, const void *context)
{
    (void)context;
    return kl_number_value(&table->numbers.items[table->numbers.count - 1], radix) == 16;
}

TEST(the_caller_may_settle_the_radix)
{
    static const struct {
        const char *text;
        kl_radix radix;
    } cases[] = {{"1 10", KL_RADIX_HEX}, {"1 16", KL_RADIX_DECIMAL}, {"1 12", KL_RADIX_UNKNOWN}};
    for (size_t i = 0; i < KL_COUNT(cases); i++) {
        kl_number_table table;
        kl_error error;
        REQUIRE_OK(kl_number_table_parse(cases[i].text, "t", KL_RADIX_UNKNOWN, &table, &error),
                   error);
        assert_int_equal(kl_number_table_settle_radix(&table, ends_in_sixteen, NULL, &error),
                         cases[i].radix != KL_RADIX_UNKNOWN);
        assert_int_equal(table.radix, cases[i].radix);
        kl_number_table_free(&table);
    }
}

TEST(slips_are_refused_with_their_line)
{
    assert_refused("1 2\n1 2 3\n1 2 3", KL_RADIX_UNKNOWN, "t:1: this row has 2 entries");
    assert_refused("1 2 3\n\n1 2\n1 2 3", KL_RADIX_UNKNOWN, "t:3: this row has 2 entries");
    assert_refused("O2 03\n01 02", KL_RADIX_UNKNOWN, "t:1: 'O2' is not a whole number");
    assert_refused("0101\n01O1", KL_RADIX_UNKNOWN, "t:2: '01O1'");
    assert_refused("1,1,0\n#REF!,1,0", KL_RADIX_UNKNOWN, "t:2: '#REF!'");
    assert_refused("1,,1,1\n1,1,,1", KL_RADIX_UNKNOWN, "t:1: the cell before '1' is empty");
    assert_refused("1 -2", KL_RADIX_UNKNOWN, "'-2'");
    assert_refused("1 2.5", KL_RADIX_UNKNOWN, "'2.5'");
    assert_refused("1 0x", KL_RADIX_UNKNOWN, "'0x'");
    assert_refused("m = {{1, 2},\n{3, 4},", KL_RADIX_UNKNOWN, "t:2: the file ends inside brackets");
    assert_refused("1 2 /* 3", KL_RADIX_UNKNOWN, "inside a comment");
    assert_refused("# nothing\n", KL_RADIX_UNKNOWN, "holds no numbers");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_form_gives_the_same_table),
        cmocka_unit_test(a_saved_file_may_have_a_byte_order_mark),
        cmocka_unit_test(titles_and_declarations_start_sections),
        cmocka_unit_test(an_open_radix_is_never_guessed),
        cmocka_unit_test(the_caller_may_settle_the_radix),
        cmocka_unit_test(slips_are_refused_with_their_line),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
