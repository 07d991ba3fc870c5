/* Shard files: what is written comes back, and no damage passes. */
#include "support/unit.h"

#include "base/file.h"
#include "shard/reader.h"
#include "shard/writer.h"

static kl_shard_header header_of(json_t *run)
{
    return (kl_shard_header){"tvla", "1.2.3", {2, 3}, .run = run};
}

static const char *write_example(json_t *run)
{
    const char *path = scratch_path("example.shard");
    const kl_shard_header header = header_of(run);
    kl_error error;
    kl_shard_writer *shard = kl_shard_writer_open(path, &header, &error);
    REQUIRE_OK(shard, error);
    kl_shard_put_u64(shard, 0x0102);
    kl_shard_put(shard, (const float[]){1}, 1, sizeof(float));
    kl_shard_put_json(shard, run);
    REQUIRE_OK(kl_shard_writer_commit(shard, &error), error);
    kl_shard_writer_close(shard);
    return path;
}

TEST(the_payload_comes_back_and_reading_stops_at_its_end)
{
    json_t *run = json_pack("{s:f}", "third", 1.0 / 3);
    kl_error error;
    kl_shard_reader *shard = kl_shard_reader_open(write_example(run), &error);
    REQUIRE_OK(shard, error);
    uint8_t bytes[12];
    REQUIRE_OK(kl_shard_get(shard, bytes, sizeof bytes, 1, &error), error);
    assert_memory_equal(bytes, "\x02\x01\0\0\0\0\0\0\0\0\x80\x3f", sizeof bytes);
    assert_false(kl_shard_get(shard, bytes, SIZE_MAX / 8 + 1, 8, &error));
    json_t *value = kl_shard_get_json(shard, &error);
    assert_true(json_equal(value, run));
    assert_false(kl_shard_get(shard, bytes, 1, 1, &error));
    assert_error(&error, KL_BAD_INPUT, "holds too little");
    kl_shard_reader_close(shard);
    json_decref(value);
    json_decref(run);
}

static void expect_refusal(const char *bytes, size_t length, const char *cause)
{
    const char *path = scratch_path("changed.shard");
    FILE *stream = fopen(path, "wb");
    REQUIRE(stream);
    fwrite(bytes, 1, length, stream);
    fclose(stream);
    kl_error error;
    assert_null(kl_shard_reader_open(path, &error));
    assert_error(&error, KL_BAD_INPUT, cause);
}

TEST(every_truncation_and_every_changed_byte_is_refused)
{
    json_t *run = json_object();
    kl_text whole = {0};
    kl_error error;
    REQUIRE_OK(kl_read_file(write_example(run), &whole, &error), error);
    const size_t first_line = sizeof KL_SHARD_MAGIC + 1;
    for (size_t i = 0; i < whole.length; i++) {
        expect_refusal(whole.bytes, i, "is truncated");
        whole.bytes[i] ^= 1;
        const bool is_inside = i >= first_line && i < whole.length - KL_SHARD_TRAILER_BYTES;
        expect_refusal(whole.bytes, whole.length, is_inside ? "is damaged" : "changed.shard");
        whole.bytes[i] ^= 1;
    }
    kl_text_free(&whole);
    json_decref(run);
}

TEST(an_unfinished_shard_leaves_no_file)
{
    json_t *run = json_object();
    const kl_shard_header header = header_of(run);
    const char *path = scratch_path("unfinished.shard");
    kl_error error;
    kl_shard_writer *shard = kl_shard_writer_open(path, &header, &error);
    REQUIRE_OK(shard, error);
    assert_false(kl_path_exists(path));
    kl_shard_writer_close(shard);
    assert_false(kl_path_exists(path));
    json_decref(run);
}

static void check_ranges(uint64_t total, uint32_t count)
{
    const uint64_t step = 256;
    uint64_t next = 0;
    for (uint32_t number = 1; number <= count; number++) {
        const kl_work_range range = kl_shard_range((kl_shard_place){number, count}, total, step);
        REQUIRE(range.first == next && range.end - range.first <= total / count + step);
        REQUIRE(range.end % step == 0 || range.end == total);
        REQUIRE(number > 1 || range.end > 0);
        next = range.end;
    }
    assert_int_equal(next, total);
}

TEST(ranges_cover_the_work_once_and_evenly)
{
    static const uint64_t totals[] = {1, 256, 257, 100001, INT64_MAX};
    static const uint32_t counts[] = {1, 2, 7, KL_MAX_SHARDS};
    for (size_t i = 0; i < KL_COUNT(totals) * KL_COUNT(counts); i++) {
        check_ranges(totals[i / KL_COUNT(counts)], counts[i % KL_COUNT(counts)]);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_payload_comes_back_and_reading_stops_at_its_end),
        cmocka_unit_test(every_truncation_and_every_changed_byte_is_refused),
        cmocka_unit_test(an_unfinished_shard_leaves_no_file),
        cmocka_unit_test(ranges_cover_the_work_once_and_evenly),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
