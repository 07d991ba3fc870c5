#include "support/unit.h"

#include <stdlib.h>
#include <string.h>

#include "base/file.h"
#include "report/csv.h"
#include "report/figure.h"
#include "report/result.h"
#include "report/text_table.h"

TEST(numbers_keep_three_digits_and_have_no_exponent)
{
    static const struct {
        double value;
        const char *text;
    } cases[] = {{0, "0"},
                 {0.000051234, "0.0000512"},
                 {4.8, "4.80"},
                 {9.996, "10.0"},
                 {17.46, "17.5"},
                 {999.7, "1,000"},
                 {-123456.7, "-123,457"},
                 {2e9, "2,000,000,000"}};
    for (size_t i = 0; i < KL_COUNT(cases); i++) {
        const kl_short_text rounded = kl_round_number(cases[i].value);
        assert_string_equal(rounded.text, cases[i].text);
    }
}

TEST(sentences_follow_each_other_without_a_semicolon)
{
    json_t *list = json_pack("[s, s, s, i]", "One note.", "Another.", "word", 3);
    char *text = kl_value_text(list);
    assert_string_equal(text, "One note. Another. word; 3");
    free(text);
    json_decref(list);
}

TEST(no_text_becomes_a_formula)
{
    static const char *const cases[][2] = {
        {"128/128", "128/128\n"},
        {"size=128 -o x", "size=128 -o x\n"},
        {"=1+1", "'=1+1\n"},
        {"+1", "'+1\n"},
        {"-1", "'-1\n"},
        {" @SUM(A1)", "' @SUM(A1)\n"},
        {"a;=1", "\"a;'=1\"\n"},
        {"a\n=1", "\"a\n'=1\"\n"},
        {"a,\"b\"", "\"a,\"\"b\"\"\"\n"},
    };
    for (size_t i = 0; i < KL_COUNT(cases); i++) {
        kl_text csv = {0};
        kl_csv_text(&csv, cases[i][0]);
        kl_csv_end_row(&csv);
        assert_string_equal(kl_text_string(&csv), cases[i][1]);
        kl_text_free(&csv);
    }
}

TEST(columns_align_by_characters_and_hide_escape_codes)
{
    kl_text_table table = {0};
    kl_text_table_column(&table, "µm²", KL_ALIGN_RIGHT);
    kl_text_table_column(&table, "name", KL_ALIGN_LEFT);
    kl_text_table_cell(&table, "%d", 12345);
    kl_text_table_cell(&table, "a\033");
    kl_text text = {0};
    kl_text_table_format(&table, &text);
    assert_string_equal(kl_text_string(&text), "  µm²  name\n12345  a?\n");
    kl_text_free(&text);
    kl_text_table_free(&table);
}

TEST(a_result_page_shows_every_member_as_text)
{
    json_t *result =
        json_pack("{s:s, s:f, s:{s:s}, s:[{s:s}, {s:i}]}", "command", "synth", "area_kge", 17.46,
                  "<u>", "top", "\"><u>&", "modules", "module", "first", "later", 7654321);
    json_object_set_new(result, "failure", json_string("too slow"));
    json_object_set_new(result, "peak_cycle_pj", json_real(2.5));
    kl_error error;
    REQUIRE_OK(kl_report_write_result(scratch_path("out"), result, &error), error);
    json_t *written = kl_json_read(scratch_path("out/result.json"), &error);
    assert_true(json_equal(written, result));
    kl_text page = {0};
    REQUIRE_OK(kl_read_file(scratch_path("out/report.html"), &page, &error), error);
    assert_contains(page.bytes, "17.5 kGE");
    assert_contains(page.bytes, "Failed:</strong> too slow");
    assert_contains(page.bytes, "<dt>Peak cycle</dt><dd>2.50 pJ");
    assert_contains(page.bytes, "<td>first</td><td></td>");
    assert_contains(page.bytes, "7,654,321");
    assert_contains(page.bytes, "&#34;&#62;&#60;u&#62;&#38;");
    assert_null(strstr(kl_text_string(&page), "<u>"));
    kl_text_free(&page);
    json_decref(written);
    json_decref(result);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(numbers_keep_three_digits_and_have_no_exponent),
        cmocka_unit_test(sentences_follow_each_other_without_a_semicolon),
        cmocka_unit_test(no_text_becomes_a_formula),
        cmocka_unit_test(columns_align_by_characters_and_hide_escape_codes),
        cmocka_unit_test(a_result_page_shows_every_member_as_text),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
