#include "support/unit.h"

#include <string.h>

#include "cores/table.h"
#include "explore/sweep.h"

/* No real core, so the sweep cannot get by on knowing one. */
static const kl_option options[] = {
    {.name = "bits",
     .values = (const char *const[]){"64", "128", NULL},
     .default_value = "64",
     .changes_function = true},
    {.name = "shape",
     .values = (const char *const[]){"wide", "thin", NULL},
     .default_value = "wide",
     .swept_by_default = true},
    {.name = "lanes",
     .values = (const char *const[]){"1", "2", NULL},
     .default_value = "1",
     .only_with = (const kl_condition[]){{"shape", "thin"}, {0}},
     .swept_by_default = true},
    {.name = "gated", .values = (const char *const[]){"off", "on", NULL}, .default_value = "off"},
    {.name = "table", .changes_function = true},
};
static const kl_core toy = {.name = "toy", .options = options, .option_count = KL_COUNT(options)};

static const kl_option rival_options[] = {
    {.name = "shape",
     .values = (const char *const[]){"wide", "round", NULL},
     .default_value = "wide",
     .swept_by_default = true},
    {.name = "shield",
     .values = (const char *const[]){"off", "on", NULL},
     .default_value = "off",
     .protects = true},
};
static const kl_core rival = {
    .name = "rival", .options = rival_options, .option_count = KL_COUNT(rival_options)};
static const kl_core *const known[] = {&toy, &rival, NULL};

/* `line` has the words with a bar between them. */
static bool expand_line(kl_sweep *sweep, const char *line, kl_error *error)
{
    char *copy = kl_format("%s", line);
    KL_LIST(const char *) words = {0};
    for (char *rest = copy; rest;) {
        KL_PUSH(words, strsep(&rest, "|"));
    }
    const bool ok =
        kl_sweep_expand(sweep, known, words.items, words.count, KL_GOAL_BALANCED, error);
    free(words.items);
    free(copy);
    return ok;
}

static bool expand(kl_sweep *sweep, const char *first, const char *second, kl_error *error)
{
    const char *const words[] = {"toy", first, second};
    return kl_sweep_expand(sweep, known, words, 1U + (first != NULL) + (second != NULL),
                           KL_GOAL_BALANCED, error);
}

static void assert_sweep_titles(kl_sweep *sweep, const char *wanted)
{
    kl_text titles = {0};
    for (size_t i = 0; i < sweep->points.count; i++) {
        kl_text_add_item(&titles, sweep->points.items[i].title);
    }
    assert_string_equal(kl_text_string(&titles), wanted);
    kl_text_free(&titles);
    kl_sweep_free(sweep);
}

static void assert_titles(const char *first, const char *second, const char *wanted)
{
    kl_sweep sweep;
    kl_error error;
    REQUIRE_OK(expand(&sweep, first, second, &error), error);
    assert_sweep_titles(&sweep, wanted);
}

TEST(cores_named_together_share_their_options)
{
    static const char *const cases[][2] = {
        {"toy|rival|shape=wide", "toy wide, rival wide"},
        {"toy,rival|shape=thin,round|lanes=2", "toy thin lanes=2, rival round"},
        {"toy|shape=wide|rival", "toy wide, rival wide, rival round"},
        {"toy|shape=wide|rival|shape=round|goal=area,speed",
         "toy wide goal=area, toy wide goal=speed, rival round goal=area, rival round goal=speed"},
        {"toy|rival|shape=wide|shield=all",
         "toy wide, rival wide shield=off, rival wide shield=on"},
    };
    for (size_t i = 0; i < KL_COUNT(cases); i++) {
        kl_sweep sweep;
        kl_error error;
        REQUIRE_OK(expand_line(&sweep, cases[i][0], &error), error);
        assert_string_not_equal(sweep.points.items[0].group,
                                sweep.points.items[sweep.points.count - 1].group);
        assert_sweep_titles(&sweep, cases[i][1]);
    }
}

TEST(no_core_falls_back_on_a_default_that_was_not_asked_for)
{
    static const char *const cases[][2] = {
        {"toy|rival|shape=thin", "rival has no such shape"},
        {"toy|rival|shield=on", "toy has no such shield"},
        {"toy|shape=wide|rival|lanes=2", "the options of rival are shape, shield, goal"},
        {"toy|rival|toy", "toy is named twice"},
        {"shape=wide", "the cores are toy, rival"},
    };
    for (size_t i = 0; i < KL_COUNT(cases); i++) {
        kl_sweep sweep;
        kl_error error;
        assert_false(expand_line(&sweep, cases[i][0], &error));
        assert_error(&error, KL_BAD_INPUT, cases[i][1]);
        kl_sweep_free(&sweep);
    }
}

TEST(choices_expand_without_duplicates)
{
    assert_titles(NULL, NULL, "wide, thin lanes=1, thin lanes=2");
    assert_titles("lanes=2", NULL, "wide, thin lanes=2");
    assert_titles("shape=wide, wide", "gated=on,all", "wide gated=on, wide gated=off");
    assert_titles("shape=wide", "bits=all", "wide bits=64, wide bits=128");
    assert_titles("shape=wide", "goal=all", "wide goal=area, wide goal=balanced, wide goal=speed");
    assert_titles("shape=thin", "shape=wide", "thin lanes=1, thin lanes=2, wide");
}

static void assert_kalyna_points(const char *first, const char *second, size_t points,
                                 size_t left_out)
{
    const char *const choices[] = {"kalyna", "width=8", first, second};
    kl_sweep sweep;
    kl_error error;
    REQUIRE_OK(
        kl_sweep_expand(&sweep, kl_cores, choices, KL_COUNT(choices), KL_GOAL_BALANCED, &error),
        error);
    assert_int_equal(sweep.points.count, points);
    assert_int_equal(sweep.left_out, left_out);
    kl_sweep_free(&sweep);
}

TEST(unprotected_and_senseless_combinations_are_left_out)
{
    assert_kalyna_points("arch=parallel,compact", "dup=spatial", 1, 1);
    assert_kalyna_points("arch=parallel,compact", "dup=off,spatial", 3, 0);
    assert_kalyna_points("arch=serial1col,compact", "mask=all", 5, 1);
}

TEST(files_are_values_and_may_have_commas_in_their_names)
{
    const char *with_comma = scratch_file("a,b", "");
    char *one = kl_format("table=%s", with_comma);
    char *two = kl_format("table=%s,%s", scratch_file("c", ""), scratch_file("d", ""));
    kl_sweep sweep;
    kl_error error;
    REQUIRE_OK(expand(&sweep, one, two, &error), error);
    assert_int_equal(sweep.points.count, 3 * 3);
    assert_string_equal(sweep.points.items[0].configuration.values[4], with_comma);
    assert_string_not_equal(sweep.points.items[0].group, sweep.points.items[1].group);
    assert_string_equal(sweep.points.items[0].group, sweep.points.items[3].group);
    kl_sweep_free(&sweep);
    free(two);
    free(one);
}

TEST(bad_choices_are_refused)
{
    static const char *const cases[][3] = {
        {"colour=red", NULL, "the options of toy are bits, shape, lanes, gated, table, goal"},
        {"shape", NULL, "expected name=a,b or name=all"},
        {"shape=wide,round", NULL, "wide, thin"},
        {"shape=", NULL, "wide, thin"},
        {"goal=fast", NULL, "area, balanced, speed"},
        {"table=all", NULL, "there is no file 'all'"},
        {"shape=wide", "lanes=2", "lanes applies to no point of this sweep"},
    };
    for (size_t i = 0; i < KL_COUNT(cases); i++) {
        kl_sweep sweep;
        kl_error error;
        assert_false(expand(&sweep, cases[i][0], cases[i][1], &error));
        assert_error(&error, KL_BAD_INPUT, cases[i][2]);
        kl_sweep_free(&sweep);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(choices_expand_without_duplicates),
        cmocka_unit_test(files_are_values_and_may_have_commas_in_their_names),
        cmocka_unit_test(cores_named_together_share_their_options),
        cmocka_unit_test(no_core_falls_back_on_a_default_that_was_not_asked_for),
        cmocka_unit_test(bad_choices_are_refused),
        cmocka_unit_test(unprotected_and_senseless_combinations_are_left_out),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
