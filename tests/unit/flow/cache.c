/* The cache under damage, contention and its size limit. */
#include "support/unit.h"

#include <fcntl.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/file.h"
#include "base/time_limit.h"
#include "flow/cache.h"
#include "flow/cache_size.h"

enum {
    ENTRY_BYTES = 4096, /* as the cache counts one of ours */
    LINES = 300
};

static const char *cache_folder;

static int use_empty_cache(void **state)
{
    (void)state;
    setenv("XDG_CACHE_HOME", scratch_path("cache"), 1);
    unsetenv(KL_CACHE_SIZE_VARIABLE);
    cache_folder = scratch_path("cache/keylathe");
    kl_remove_tree(cache_folder);
    return 0;
}

static kl_cache_key key_of(uint32_t number)
{
    return (kl_cache_key){"things", kl_digest_of(&number, sizeof number)};
}

static const char *name_of(uint32_t number, const char *ending)
{
    static char name[128];
    const kl_cache_key key = key_of(number);
    snprintf(name, sizeof name, "cache/keylathe/" KL_VERSION "/things/%s%s", key.digest.hex,
             ending);
    return name;
}

static const char *path_of(uint32_t number)
{
    return scratch_path(name_of(number, ""));
}

typedef struct {
    uint32_t number;
    bool was_produced;
} request;

static bool produce(void *context, kl_text *content, kl_error *error)
{
    (void)error;
    request *asked = context;
    asked->was_produced = true;
    for (int line = 0; line < LINES; line++) {
        kl_text_printf(content, "%u\n", asked->number);
    }
    return true;
}

static bool obtain_rightly(request *asked)
{
    const kl_cache_key key = key_of(asked->number);
    kl_text content = {0};
    kl_text wanted = {0};
    kl_error error;
    produce(&(request){asked->number, false}, &wanted, &error);
    const bool ok = kl_cache_obtain(&key, produce, asked, &content, &error) &&
                    strcmp(kl_text_string(&content), kl_text_string(&wanted)) == 0;
    kl_text_free(&content);
    kl_text_free(&wanted);
    return ok;
}

static bool is_hit(uint32_t number)
{
    request asked = {number, false};
    REQUIRE(obtain_rightly(&asked));
    return !asked.was_produced;
}

static void assert_remade(uint32_t number)
{
    assert_false(is_hit(number));
    assert_true(is_hit(number));
}

TEST(a_damaged_entry_is_remade)
{
    assert_remade(1);
    const char *path = path_of(1);
    kl_text sound = {0};
    kl_error error;
    REQUIRE_OK(kl_read_file(path, &sound, &error), error);
    for (size_t at = 0; at < sound.length; at += 7) {
        REQUIRE(truncate(path, (off_t)at) == 0);
        assert_remade(1);
        sound.bytes[at] ^= 1;
        REQUIRE_OK(kl_write_text(path, &sound, &error), error);
        sound.bytes[at] ^= 1;
        assert_remade(1);
    }
    REQUIRE(truncate(path, (off_t)sound.length + 1) == 0);
    assert_remade(1);
    kl_text_free(&sound);
}

TEST(something_else_in_an_entrys_place_is_replaced)
{
    assert_remade(2);
    const char *path = path_of(1);
    REQUIRE(rename(path_of(2), path) == 0);
    assert_remade(1);
    REQUIRE(unlink(path) == 0 && mkfifo(path, 0600) == 0);
    assert_remade(1);
    REQUIRE(unlink(path) == 0 && symlink("nowhere", path) == 0);
    assert_remade(1);
    REQUIRE(unlink(path) == 0 && mkdir(path, 0700) == 0);
    assert_remade(1);
    REQUIRE(unlink(path) == 0);
    scratch_file(name_of(1, "/notes"), "mine");
    assert_remade(1);
}

TEST(the_least_recently_used_go_first)
{
    for (uint32_t number = 0; number < 4; number++) {
        assert_remade(number);
        const struct timespec long_ago = {.tv_sec = 1000 + number};
        utimensat(AT_FDCWD, path_of(number), (const struct timespec[]){long_ago, long_ago}, 0);
    }
    assert_true(is_hit(0));
    assert_int_equal(kl_cache_shrink(cache_folder, (uint64_t)2 * ENTRY_BYTES).entries, 2);
    assert_true(is_hit(0) && is_hit(3));
}

TEST(writing_keeps_the_cache_under_its_limit)
{
    setenv(KL_CACHE_SIZE_VARIABLE, "1M", 1);
    for (uint32_t number = 0; number < 800; number++) {
        assert_false(is_hit(number));
        if (number >= 256 && number % 8 == 0) {
            assert_in_range(kl_cache_measure(cache_folder).bytes, 3 << 18, 1 << 20);
        }
    }
    assert_true(is_hit(799));
}

TEST(clearing_spares_all_that_is_not_an_entry)
{
    assert_remade(1);
    const kl_cache_key key = key_of(1);
    char *in_backup = kl_format("cache/keylathe/backup/things/%s", key.digest.hex);
    char *outside = kl_format("elsewhere/%s", key.digest.hex);
    const char *others[] = {
        scratch_file("cache/keylathe/notes", ""),
        scratch_file("cache/keylathe/" KL_VERSION "/things/abc", ""),
        scratch_file(name_of(1, ".bak"), ""),
        scratch_file(name_of(2, "/notes"), ""),
        scratch_file(in_backup, ""),
        scratch_file(outside, ""),
    };
    REQUIRE(symlink(scratch_path("elsewhere"),
                    scratch_path("cache/keylathe/" KL_VERSION "/linked")) == 0);
    assert_int_equal(kl_cache_measure(cache_folder).entries, 1);
    assert_int_equal(kl_cache_shrink(cache_folder, 0).entries, 0);
    assert_false(kl_path_exists(path_of(1)));
    for (size_t i = 0; i < KL_COUNT(others); i++) {
        assert_true(kl_path_exists(others[i]));
    }
    free(outside);
    free(in_backup);
}

TEST(sizes_are_read_as_people_write_them)
{
    const struct {
        const char *text;
        uint64_t bytes;
    } sizes[] = {{"0", 0}, {"500M", 500 << 20}, {"1.5 GB", 3 << 29}, {"2kib", 2048}};
    uint64_t bytes = 0;
    kl_error error;
    for (size_t i = 0; i < KL_COUNT(sizes); i++) {
        setenv(KL_CACHE_SIZE_VARIABLE, sizes[i].text, 1);
        REQUIRE_OK(kl_cache_limit(&bytes, &error), error);
        assert_int_equal(bytes, sizes[i].bytes);
    }
    const char *const refused[] = {"500", "G", "-1G", "1,5G", "2Gx"};
    for (size_t i = 0; i < KL_COUNT(refused); i++) {
        setenv(KL_CACHE_SIZE_VARIABLE, refused[i], 1);
        assert_false(kl_cache_limit(&bytes, &error));
        assert_error(&error, KL_BAD_INPUT, refused[i]);
    }
}

TEST(a_holder_that_never_finishes_is_not_awaited_for_ever)
{
    const int holder = open(scratch_file(name_of(1, KL_CACHE_LOCK_ENDING), ""), O_RDWR);
    REQUIRE(flock(holder, LOCK_EX) == 0);
    const kl_cache_key key = key_of(1);
    kl_text content = {0};
    kl_error error;
    assert_false(kl_cache_obtain_unless_busy(&key, produce, &(request){0}, &content, &error));
    setenv(KL_TIME_LIMIT_VARIABLE, "1", 1);
    assert_remade(1);
    unsetenv(KL_TIME_LIMIT_VARIABLE);
    close(holder);
}

/* The limit holds three of the eight entries, so each write also trims under the others' feet. */
TEST(runs_that_read_write_and_trim_at_once_all_get_right_content)
{
    enum {
        RUNS = 4
    };
    setenv(KL_CACHE_SIZE_VARIABLE, "16K", 1);
    for (uint32_t run = 0; run < RUNS; run++) {
        if (fork() == 0) {
            bool ok = true;
            for (uint32_t i = 0; ok && i < 200; i++) {
                ok = obtain_rightly(&(request){i * (2 * run + 1) / 2 % 8, false});
            }
            _exit(!ok);
        }
    }
    for (uint32_t run = 0; run < RUNS; run++) {
        int status = 0;
        REQUIRE(wait(&status) > 0);
        assert_int_equal(status, 0);
    }
    assert_in_range(kl_cache_measure(cache_folder).entries, 0, 4);
}

#define CACHE_TEST(name) cmocka_unit_test_setup(name, use_empty_cache)

int main(void)
{
    const struct CMUnitTest tests[] = {
        CACHE_TEST(a_damaged_entry_is_remade),
        CACHE_TEST(something_else_in_an_entrys_place_is_replaced),
        CACHE_TEST(the_least_recently_used_go_first),
        CACHE_TEST(writing_keeps_the_cache_under_its_limit),
        CACHE_TEST(clearing_spares_all_that_is_not_an_entry),
        CACHE_TEST(sizes_are_read_as_people_write_them),
        CACHE_TEST(a_holder_that_never_finishes_is_not_awaited_for_ever),
        CACHE_TEST(runs_that_read_write_and_trim_at_once_all_get_right_content),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
