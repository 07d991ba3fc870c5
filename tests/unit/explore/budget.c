#include "support/unit.h"

#include "explore/budget.h"

static const char *const keys[] = {"area_kge", "cycles", "energy_pj", NULL};

static size_t misses_of(const char *expression)
{
    kl_budget budget = {0};
    kl_error error;
    REQUIRE_OK(kl_budget_add(&budget, expression, keys, &error), error);
    json_t *point = json_pack("{s:f, s:i, s:n}", "area_kge", 9.5, "cycles", 80, "energy_pj");
    json_t *misses = kl_budget_misses(&budget, point);
    const size_t count = json_array_size(misses);
    json_decref(misses);
    json_decref(point);
    free(budget.items);
    return count;
}

TEST(each_comparison_holds_below_at_and_above_its_bound)
{
    static const struct {
        const char *symbol;
        const char *misses; /* for bounds of 79, 80 and 81 */
    } cases[] = {{"<", "110"},  {"<=", "100"}, {">", "011"},
                 {">=", "001"}, {"==", "101"}, {"!=", "010"}};
    for (size_t i = 0; i < KL_COUNT(cases); i++) {
        for (int j = 0; j < 3; j++) {
            char *expression = kl_format("cycles%s%d", cases[i].symbol, 79 + j);
            assert_int_equal(misses_of(expression), cases[i].misses[j] - '0');
            free(expression);
        }
    }
}

TEST(every_joined_comparison_counts)
{
    assert_int_equal(misses_of(" area_kge < 1e1 and cycles<=80 "), 0);
    assert_int_equal(misses_of("area_kge<9,cycles<80&&cycles>90 AND area_kge>.95e1"), 4);
}

TEST(a_figure_that_was_not_measured_meets_no_limit)
{
    assert_int_equal(misses_of("energy_pj<1000"), 1);
}

TEST(bad_expressions_say_what_is_wrong)
{
    static const char *const cases[][2] = {
        {"area<10", "unknown key 'area'; the keys of this sweep are area_kge, cycles, energy_pj"},
        {"area_kge", "expected one of < <= > >= == != at the end"},
        {"area_kge=10", "at '=10'"},
        {"area_kge<", "expected a number at the end"},
        {"area_kge<nan", "expected a number at 'nan'"},
        {"area_kge<9,5", "without commas"},
        {"area_kge<10kGE", "the unit is part of the key"},
        {"area_kge<10 or cycles<5", "at 'or cycles<5'"},
        {"area_kge<10,", "expected a key at the end"},
    };
    for (size_t i = 0; i < KL_COUNT(cases); i++) {
        kl_budget budget = {0};
        kl_error error;
        assert_false(kl_budget_add(&budget, cases[i][0], keys, &error));
        assert_error(&error, KL_BAD_INPUT, cases[i][1]);
        free(budget.items);
    }
}

TEST(distance_is_relative_and_so_has_no_unit)
{
    kl_budget budget = {0};
    kl_error error;
    REQUIRE_OK(kl_budget_add(&budget, "area_kge<5, energy_pj<10000", keys, &error), error);
    json_t *twice_the_area = json_pack("{s:i, s:i}", "area_kge", 10, "energy_pj", 1);
    json_t *a_tenth_more_energy = json_pack("{s:i, s:i}", "area_kge", 4, "energy_pj", 11000);
    assert_true(kl_budget_distance(&budget, a_tenth_more_energy) <
                kl_budget_distance(&budget, twice_the_area));
    json_decref(a_tenth_more_energy);
    json_decref(twice_the_area);
    free(budget.items);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_comparison_holds_below_at_and_above_its_bound),
        cmocka_unit_test(every_joined_comparison_counts),
        cmocka_unit_test(a_figure_that_was_not_measured_meets_no_limit),
        cmocka_unit_test(bad_expressions_say_what_is_wrong),
        cmocka_unit_test(distance_is_relative_and_so_has_no_unit),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
