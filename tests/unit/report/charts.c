#include "support/unit.h"

#include <math.h>
#include <string.h>

#include "base/random.h"
#include "report/bars.h"
#include "report/labels.h"
#include "report/log_scale.h"
#include "report/scatter.h"

TEST(any_range_gets_a_few_ticks_within_it)
{
    for (int step = 0; step < 400; step++) {
        const double low = 0.0137 * pow(1.07, step);
        const kl_log_scale scale = {low, low * 1.3 * pow(1.5, step % 40), 0, 100};
        const kl_ticks ticks = kl_scale_ticks(&scale, 7);
        assert_in_range(ticks.count, 2, 7);
        assert_true(kl_scale_position(&scale, ticks.values[0]) > -0.01);
        assert_true(kl_scale_position(&scale, ticks.values[ticks.count - 1]) < 100.01);
    }
}

TEST(labels_in_a_crowd_cover_neither_marks_nor_each_other)
{
    kl_label_space space = {.bounds = {0, 0, 300, 300}, .mark_count = 60};
    kl_random random = kl_random_start(1, 0);
    KL_LIST(kl_box) boxes = {0};
    for (size_t i = 0; i < space.mark_count; i++) {
        const double x = 300 * kl_random_fraction(&random);
        const double y = 300 * kl_random_fraction(&random);
        KL_PUSH(space.taken, (kl_box){x - 4, y - 4, x + 4, y + 4});
        KL_PUSH(boxes, space.taken.items[i]);
    }
    for (size_t i = 0; i < space.mark_count; i++) {
        kl_label_place place;
        if (!kl_place_label(&space, boxes.items[i].left + 4, boxes.items[i].top + 4, "serial",
                            &place)) {
            continue;
        }
        const kl_box *label = &place.box;
        assert_true(label->left >= 0 && label->top >= 0 && label->right <= 300 &&
                    label->bottom <= 300);
        for (const kl_box *other = boxes.items; other < boxes.items + boxes.count; other++) {
            assert_true(label->left >= other->right || label->right <= other->left ||
                        label->top >= other->bottom || label->bottom <= other->top);
        }
        KL_PUSH(boxes, *label);
    }
    assert_true(boxes.count > space.mark_count + 30);
    free(boxes.items);
    free(space.taken.items);
}

static double number_after(const char **cursor, const char *prefix)
{
    *cursor = strstr(*cursor, prefix);
    REQUIRE(*cursor);
    *cursor += strlen(prefix);
    return strtod(*cursor, NULL);
}

TEST(bars_grow_by_the_same_length_each_decade)
{
    const kl_bar bars[] = {
        {2, "", "a", 1, false}, {20, "", "b", 2, true}, {2000, "", "c", 3, false}};
    const kl_figure area = kl_figure_of("area_kge");
    kl_text page = {0};
    kl_bars_add(&page, &area, bars, KL_COUNT(bars));
    const char *cursor = kl_text_string(&page);
    double widths[KL_COUNT(bars)];
    for (size_t i = 0; i < KL_COUNT(bars); i++) {
        widths[i] = number_after(&cursor, " width=\"");
    }
    assert_true(widths[0] > 5);
    assert_true(fabs(widths[2] - widths[1] - 2 * (widths[1] - widths[0])) < 0.3);
    kl_text_free(&page);
}

/* The staircase has one V for each step after its first point. */
static size_t steps_of(const kl_mark *marks, size_t count, const char *y_key)
{
    kl_text page = {0};
    kl_scatter_add(&page, &(kl_scatter){marks, count, kl_figure_of("area_kge"), kl_figure_of(y_key),
                                        380, 380, ""});
    assert_null(strstr(kl_text_string(&page), "nan"));
    const char *path = strstr(kl_text_string(&page), "\"staircase\"");
    REQUIRE(path);
    size_t steps = 1;
    for (; *path != '>'; path++) {
        steps += *path == 'V';
    }
    kl_text_free(&page);
    return steps;
}

TEST(the_staircase_knows_which_way_is_better)
{
    const kl_mark marks[] = {{1, 50, "a", 1, true},
                             {2, 40, "b", 2, true},
                             {3, 60, "c", 3, false},
                             {4, 10, "d", 4, true}};
    assert_int_equal(steps_of(marks, 4, "latency_ns"), 3);
    assert_int_equal(steps_of(marks, 4, "throughput_mbps"), 2);
    assert_int_equal(steps_of(marks, 1, "latency_ns"), 1);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(any_range_gets_a_few_ticks_within_it),
        cmocka_unit_test(labels_in_a_crowd_cover_neither_marks_nor_each_other),
        cmocka_unit_test(bars_grow_by_the_same_length_each_decade),
        cmocka_unit_test(the_staircase_knows_which_way_is_better),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
