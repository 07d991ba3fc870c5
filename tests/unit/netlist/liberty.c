#include <string.h>

#include "base/file.h"
#include "netlist/library_writer.h"
#include "support/mapped_design.h"
#include "support/unit.h"

static char *text_of(const char *path)
{
    kl_text text = {0};
    kl_error error;
    REQUIRE_OK(kl_read_file(path, &text, &error), error);
    return text.bytes;
}

/* The tiny library with the first `from` replaced. */
static const char *edited_library(const char *from, const char *to)
{
    char *text = text_of(TINY_PATH);
    const char *at = strstr(text, from);
    REQUIRE(at);
    char *edited = kl_format("%.*s%s%s", (int)(at - text), text, to, at + strlen(from));
    const char *path = scratch_file("edited.lib", edited);
    free(text);
    free(edited);
    return path;
}

static void assert_refused(const char *first, const char *second, const char *message)
{
    kl_error error;
    assert_null(kl_library_read((const char *[]){first, second}, second ? 2 : 1, &error));
    assert_error(&error, KL_BAD_INPUT, message);
}

TEST(reads_functions_state_and_leakage)
{
    kl_library *library = read_library_file(TINY_PATH);
    const kl_cell *untimed = kl_library_cell(library, "UNTIMED");
    const kl_cell *flop = kl_library_cell(library, "DFFN");
    REQUIRE(untimed && flop && flop->kind == KL_CELL_FLOP && !flop->clock_inverted);
    for (uint32_t row = 0; row < 16; row++) {
        const bool a = row & 1;
        const bool b = row & 2;
        const bool c = row & 4;
        assert_int_equal(kl_truth_at(untimed->pins[3].function, row), (a && b != c) || (!a && !b));
        assert_int_equal(kl_truth_at(flop->next_state, row), b);
        assert_int_equal(kl_truth_at(flop->clear, row), !c);
        assert_int_equal(kl_truth_at(flop->pins[3].function, row), row < 8);
    }
    assert_true(untimed->dont_use);
    assert_near(library->inverter->leakage_mw, 3e-3, 1e-6);
    assert_near(kl_library_cell(library, "NAND")->leakage_mw, (10 / 4.0 + 2 * 3 / 4.0 + 1) * 1e-3,
                1e-6);
    assert_string_equal(library->tie_cells[1]->name, "TIE");
    assert_null(library->tie_cells[0]);
    const kl_clock_gate gate = library->clock_gate;
    assert_true(gate.cell && gate.test_pin == 0 && gate.clock_pin == 1 && gate.enable_pin == 2);
    kl_library_free(library);
}

TEST(names_the_line_of_any_damage)
{
    static const char *const cases[][3] = {
        {"1ps", "1 parsec", "edited.lib:5: time_unit needs"},
        {"capacitive_load_unit (1, ff);", "", "edited.lib:3: the library has no capacitive"},
        {"leakage_power_unit : \"1uW\";", "", "no leakage_power_unit"},
        {"nom_voltage : 2", "", "no supply voltage"},
        {"\"0, 10\"", "\"10, 0\"", "edited.lib:13: index_1 needs numbers in ascending"},
        {"area : 2;", "area : 2,5;", "edited.lib:27: area needs a number"},
        {"area : 2;", "area : -2;", "edited.lib:27: area cannot be negative"},
        {"area : 2;", "area 2;", "edited.lib:27: expected ':' or '('"},
        {"\"A'\"", "\"(A +\"", "edited.lib:32: the function"},
        {"\"30, 40\"", "\"30\"", "edited.lib:35: the table has 3 values"},
        {"\"30, 40\"", "\"30, nan\"", "edited.lib:35: values holds \"nan\""},
        {"cell_fall (load_first)", "cell_fall (lost)", "edited.lib:37: there is no lu_table"},
        {"cell (TIE)", "cell (INV)", "the cell INV is defined twice"},
        {"cell (TIE) {", "cell (TIE) { a () {", "a group that lacks its '}'"},
        {"cell (TIE)", "/* cell (TIE)", "this comment is never closed"},
        {"area : 4;", "area : 0;", "no usable two-input NAND"},
        {"library (tiny)", "module tiny", "edited.lib:3: expected a Liberty file"},
    };
    for (size_t i = 0; i < KL_COUNT(cases); i++) {
        assert_refused(edited_library(cases[i][0], cases[i][1]), NULL, cases[i][2]);
    }
    assert_refused(TINY_PATH, edited_library("1ps", "1ns"), "its units differ");
    assert_refused(TINY_PATH, edited_library("voltage : 2", "voltage : 1"), "of one corner");
}

TEST(refuses_a_file_cut_short_anywhere)
{
    char *text = text_of(TINY_PATH);
    for (size_t length = strlen(text) - 2; length > 13; length -= 13) {
        text[length] = '\0';
        assert_refused(scratch_file("cut.lib", text), NULL, "cut.lib:");
    }
    free(text);
}

TEST(limits_nesting)
{
    kl_text groups = {0};
    kl_text brackets = {0};
    for (size_t i = 0; i < 200000; i++) {
        kl_text_add(&groups, "a(){");
        kl_text_add(&brackets, "(");
    }
    assert_refused(edited_library("area : 2;", groups.bytes), NULL, "nested too deeply");
    assert_refused(edited_library("A'", brackets.bytes), NULL, "not a Boolean expression");
    kl_text_free(&groups);
    kl_text_free(&brackets);
}

TEST(keeps_odd_names_and_reserved_cells_from_the_tools)
{
    kl_library *library = read_library_file(TINY_PATH);
    assert_int_equal(kl_library_cell(library, "x; exit [y]")->kind, KL_CELL_UNSUPPORTED);
    for (int purpose = KL_LIBERTY_FOR_MAPPING; purpose <= KL_LIBERTY_FOR_TIMING; purpose++) {
        kl_error error;
        REQUIRE_OK(
            kl_library_write(library, (kl_liberty_purpose)purpose, scratch_path("out.lib"), &error),
            error);
        char *text = text_of(scratch_path("out.lib"));
        assert_contains(text, "clear : \"!RN\"");
        assert_null(strstr(text, "exit"));
        assert_null(strstr(text, "internal_power"));
        assert_int_equal(strstr(text, "cell (FREE)") == NULL, purpose == KL_LIBERTY_FOR_MAPPING);
        free(text);
    }
    kl_library_free(library);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(reads_functions_state_and_leakage),
        cmocka_unit_test(names_the_line_of_any_damage),
        cmocka_unit_test(refuses_a_file_cut_short_anywhere),
        cmocka_unit_test(limits_nesting),
        cmocka_unit_test(keeps_odd_names_and_reserved_cells_from_the_tools),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
