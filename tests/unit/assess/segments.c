/* A t-test in shards: even parts, and the bits of a whole test even where segments are long. */
#include "support/unit.h"

#include <math.h>

#include "assess/tvla/segments.h"
#include "assess/tvla/stored_segments.h"

enum {
    TRACES = 4300 * 1000, /* more than 1,024 blocks */
    PERIOD = 1000,
    SHARDS = 3
};

static void check_division(uint64_t traces, uint32_t count)
{
    uint64_t next = 0;
    for (uint32_t number = 1; number <= count; number++) {
        const kl_work_range range = kl_segments_of_shard(traces, (kl_shard_place){number, count});
        REQUIRE(range.first == next && kl_segment_at(traces, next).first == next);
        REQUIRE(range.end - range.first <= traces / count + 1 + kl_longest_segment(traces));
        next = range.end;
    }
    assert_int_equal(next, traces);
}

TEST(shards_get_even_runs_of_whole_segments)
{
    static const uint64_t totals[] = {4, 21, 8192, 20000, TRACES, UINT64_C(1000000000000)};
    for (size_t i = 0; i < KL_COUNT(totals); i++) {
        check_division(totals[i], 1);
        check_division(totals[i], 7);
        check_division(totals[i], 3000);
        assert_in_range(kl_segment_count(totals[i]), 2, 1100);
    }
}

static kl_ttest *new_test(void)
{
    kl_error error;
    kl_ttest *test =
        kl_ttest_new(&(kl_ttest_settings){.order = 1, .threads = 1}, 1, TRACES, &error);
    REQUIRE_OK(test, error);
    return test;
}

/* Trace i is of group i % 2, with the sample i % PERIOD / 7. */
static void add_traces(kl_ttest *test, kl_work_range traces)
{
    double samples[2 * PERIOD];
    uint8_t groups[2 * PERIOD];
    for (size_t i = 0; i < KL_COUNT(samples); i++) {
        samples[i] = (double)(i % PERIOD) / 7;
        groups[i] = i % 2;
    }
    const kl_trace_chunk pool = {{KL_SAMPLE_FLOAT64, 1, {[KL_TRACE_GROUP] = 1}},
                                 KL_COUNT(samples),
                                 samples,
                                 {[KL_TRACE_GROUP] = groups}};
    for (uint64_t first = traces.first; first < traces.end; first += PERIOD) {
        const kl_trace_chunk chunk =
            kl_chunk_part(&pool, first % PERIOD, KL_MIN(traces.end - first, PERIOD));
        kl_ttest_add(test, &chunk);
    }
}

static void pass_through_shard(kl_ttest *merged, kl_shard_place place)
{
    const char *path = scratch_path("part.shard");
    const kl_trace_intake intake = {.traces = kl_segments_of_shard(TRACES, place)};
    const kl_shard_header header = {"tvla", "1", place, .run = json_object()};
    kl_error error;
    kl_ttest *part = new_test();
    kl_shard_writer *writer = kl_shard_writer_open(path, &header, &error);
    REQUIRE_OK(writer, error);
    kl_begin_storing(part, &intake, writer);
    add_traces(part, intake.traces);
    kl_end_storing(&intake, writer);
    REQUIRE_OK(kl_shard_writer_commit(writer, &error), error);
    kl_shard_reader *reader = kl_shard_reader_open(path, &error);
    REQUIRE_OK(reader && kl_take_stored(merged, &intake, reader, &error), error);
    kl_shard_reader_close(reader);
    kl_shard_writer_close(writer);
    kl_ttest_free(part);
    json_decref(header.run);
}

TEST(long_segments_give_the_same_bits_and_the_exact_t)
{
    kl_ttest *whole = new_test();
    kl_ttest *merged = new_test();
    add_traces(whole, (kl_work_range){0, TRACES});
    for (uint32_t number = 1; number <= SHARDS; number++) {
        pass_through_shard(merged, (kl_shard_place){number, SHARDS});
    }
    kl_error error;
    const kl_ttest_result *one = kl_ttest_finish(whole, &error);
    const kl_ttest_result *other = kl_ttest_finish(merged, &error);
    REQUIRE_OK(one && other, error);
    assert_memory_equal(one->groups[1].tiles, other->groups[1].tiles, sizeof(kl_moment_tile));
    assert_memory_equal(one->halves[1].t, other->halves[1].t, sizeof(double));
    assert_int_equal(one->growth.count, other->growth.count);
    assert_memory_equal(one->growth.items, other->growth.items,
                        one->growth.count * sizeof(kl_checkpoint));

    /* In sevenths, each group is uniform on 500 numbers that are 2 apart, and the means 1 apart. */
    const double variance = 4 * (500.0 * 500 - 1) / 12;
    const double exact = -1 / sqrt(2 * variance / (TRACES / 2.0 - 1));
    assert_true(fabs(other->tested.t[0] / exact - 1) < 1e-9);
    kl_ttest_free(whole);
    kl_ttest_free(merged);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(shards_get_even_runs_of_whole_segments),
        cmocka_unit_test(long_segments_give_the_same_bits_and_the_exact_t),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
