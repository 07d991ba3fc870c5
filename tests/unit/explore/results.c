/* Result documents and their reports, from made-up measurements. */
#include "support/unit.h"

#include <string.h>

#include "base/file.h"
#include "explore/results.h"
#include "report/exploration.h"

static const kl_option options[] = {
    {.name = "bits",
     .values = (const char *const[]){"64", "128", NULL},
     .changes_function = true,
     .swept_by_default = true},
    {.name = "shape",
     .values = (const char *const[]){"small", "quick", "piped", NULL},
     .swept_by_default = true},
};
static const kl_core toy = {.name = "toy", .options = options, .option_count = KL_COUNT(options)};

/* The pipeline is largest and has no better latency. The wider core is worse in everything. */
static json_t *measurement_of(size_t point, bool routed)
{
    static const int luts[] = {100, 200, 900};
    static const int cycles[] = {40, 10, 10};
    static const int intervals[] = {40, 10, 1};
    const size_t shape = point % 3;
    const int factor = point < 3 ? 1 : 10;
    json_t *measurement =
        json_pack("{s:b, s:i, s:i, s:i}", "verified", true, "luts", factor * luts[shape], "cycles",
                  factor * cycles[shape], "interval_cycles", factor * intervals[shape]);
    json_object_set_new(measurement, "latency_ns",
                        routed ? json_real(5.0 * factor * cycles[shape]) : json_null());
    json_object_set_new(measurement, "throughput_mbps",
                        routed ? json_real(900.0 / factor / intervals[shape]) : json_null());
    return measurement;
}

static json_t *document_for(const char *family, bool routed)
{
    kl_sweep sweep;
    kl_error error;
    REQUIRE_OK(kl_sweep_expand(&sweep, (const kl_core *const[]){&toy, NULL}, &toy.name, 1,
                               KL_GOAL_BALANCED, &error),
               error);
    kl_sweep_run run = {
        .conditions = json_pack("{s:{s:s}}", "settings", "fpga", family),
        .outcomes = kl_alloc(sweep.points.count, sizeof(kl_point_outcome)),
        .point_count = sweep.points.count,
    };
    for (size_t i = 0; i < run.point_count; i++) {
        run.outcomes[i].measurement = measurement_of(i, routed);
    }
    json_t *document = kl_results_document(&sweep, &(kl_measure_settings){.fpga = family}, &run,
                                           &(kl_budget){0}, "");
    kl_sweep_run_free(&run);
    kl_sweep_free(&sweep);
    return document;
}

static void assert_marks(const json_t *document, const char *key, const char *wanted)
{
    const json_t *points = json_object_get(document, "points");
    assert_int_equal(json_array_size(points), strlen(wanted));
    for (size_t i = 0; wanted[i]; i++) {
        assert_int_equal(json_is_true(json_object_get(json_array_get(points, i), key)),
                         wanted[i] == '*');
    }
}

static void assert_reported(const json_t *document, const char *file, const char *part, bool wanted)
{
    kl_error error;
    kl_text content = {0};
    REQUIRE_OK(kl_report_write_exploration(scratch_path(""), document, &error), error);
    REQUIRE_OK(kl_read_file(scratch_path(file), &content, &error), error);
    assert_int_equal(strstr(kl_text_string(&content), part) != NULL, wanted);
    kl_text_free(&content);
}

TEST(a_routed_fpga_has_fronts_of_luts_and_time_in_each_group)
{
    json_t *document = document_for("ice40", true);
    assert_marks(document, "pareto", "**.**.");
    assert_marks(document, "pareto_throughput", "******");
    const json_t *pipeline = json_array_get(json_object_get(document, "points"), 2);
    assert_true(kl_json_number(pipeline, "throughput_per_lut") == 1);
    assert_reported(document, "report.html", "Latency against area", true);
    assert_reported(document, "report.html", "Energy against area", false);
    json_decref(document);
}

TEST(without_a_router_cycles_stand_in_for_time)
{
    json_t *document = document_for("xc7", false);
    assert_marks(document, "pareto", "**.**.");
    assert_marks(document, "pareto_throughput", "******");
    assert_reported(document, "report.html", "Cycles against area", true);
    assert_reported(document, "report.html", "Latency", false);
    assert_reported(document, "results.csv", "\n3,piped,64,piped,ok,true,false,true,900,", true);
    json_decref(document);
}

TEST(the_csv_shows_what_a_key_load_costs)
{
    json_t *document = document_for("xc7", false);
    assert_reported(document, "results.csv", "key_load", false);
    json_t *pipeline = json_array_get(json_object_get(document, "points"), 2);
    json_object_set_new(pipeline, "key_load_cycles", json_integer(28));
    assert_reported(document, "results.csv", ",key_load_cycles,generate", true);
    assert_reported(document, "results.csv", ",28,keylathe generate", true);
    json_decref(document);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_routed_fpga_has_fronts_of_luts_and_time_in_each_group),
        cmocka_unit_test(without_a_router_cycles_stand_in_for_time),
        cmocka_unit_test(the_csv_shows_what_a_key_load_costs),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
