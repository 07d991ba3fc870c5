#include "support/unit.h"

#include <string.h>
#include <unistd.h>
#include <zlib.h>

#include "base/digest.h"
#include "base/file.h"
#include "base/json.h"
#include "base/process.h"

static void assert_reads_as(const char *path, const char *wanted)
{
    kl_text content = {0};
    kl_error error;
    REQUIRE_OK(kl_read_text_file(path, &content, &error), error);
    assert_string_equal(kl_text_string(&content), wanted);
    kl_text_free(&content);
}

static void assert_refused(const char *path, const char *cause)
{
    kl_text content = {0};
    kl_error error;
    assert_false(kl_read_text_file(path, &content, &error));
    assert_error(&error, KL_BAD_INPUT, cause);
    kl_text_free(&content);
}

static const char *binary_file(const char *bytes, size_t length)
{
    kl_error error;
    REQUIRE_OK(kl_write_file(scratch_path("binary"), bytes, length, &error), error);
    return scratch_path("binary");
}

TEST(reads_text_however_it_was_saved)
{
    assert_reads_as(scratch_file("empty", ""), "");
    assert_reads_as(scratch_file("windows", "\xef\xbb\xbf"
                                            "a\r\nb\r\n"),
                    "a\nb\n");
    assert_reads_as(scratch_file("mac", "a\rb\r"), "a\nb\n");
    assert_reads_as(binary_file("\xff\xfe"
                                "a\0\r\0\n\0\x56\x04",
                                10),
                    "a\n\xd1\x96");
    assert_refused(binary_file("a\nb\0", 4), "binary:2: a NUL byte");
    assert_refused(scratch_path("missing"), "No such file");
    assert_refused(scratch_path(""), "Is a directory");
}

TEST(unpacks_gzip_and_notices_a_cut)
{
    const char *path = scratch_path("packed.gz");
    gzFile file = gzopen(path, "wb");
    REQUIRE(file);
    gzputs(file, "library (example) {}\n");
    gzclose(file);
    assert_reads_as(path, "library (example) {}\n");
    REQUIRE(truncate(path, 20) == 0);
    assert_refused(path, "damaged or cut short");
}

TEST(an_output_appears_only_when_committed)
{
    const char *path = scratch_file("new/folder/result", "old");
    kl_output_file file;
    kl_error error;
    REQUIRE_OK(kl_output_open(&file, path, &error), error);
    fputs("new", file.stream);
    fflush(file.stream);
    assert_reads_as(path, "old");
    REQUIRE_OK(kl_output_commit(&file, &error), error);
    assert_reads_as(path, "new");
    assert_false(kl_write_file(scratch_path("new/folder/result/below"), "", 0, &error));
    assert_error(&error, KL_BAD_INPUT, "is a file, but a folder is needed");
}

TEST(a_quoted_word_survives_a_real_shell)
{
    const char *word = "it's $(touch x) `a` \"b\" \\ *\n;";
    kl_text command = {0};
    kl_text_add(&command, "printf %s ");
    kl_text_add_shell_word(&command, word);
    kl_text_add(&command, "; exit $CODE");
    const kl_process shell = {
        .arguments = (const char *const[]){"sh", "-c", kl_text_string(&command), NULL},
        .folder = scratch_path(""),
        .log_path = scratch_path("log"),
        .environment = (const char *const[]){"CODE=7", NULL},
    };
    int exit_code = 0;
    kl_error error;
    REQUIRE_OK(kl_process_run(&shell, &exit_code, &error), error);
    assert_int_equal(exit_code, 7);
    assert_reads_as(shell.log_path, word);
    kl_text_free(&command);
}

TEST(any_path_becomes_valid_json_text)
{
    json_t *text = kl_json_text("\xd1\x96\xff.");
    assert_string_equal(json_string_value(text), "\xd1\x96\xef\xbf\xbd.");
    json_decref(text);
}

TEST(digests_are_sha256)
{
    const kl_digest digest = kl_digest_of("abc", 3);
    assert_string_equal(digest.hex,
                        "ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(reads_text_however_it_was_saved),
        cmocka_unit_test(unpacks_gzip_and_notices_a_cut),
        cmocka_unit_test(an_output_appears_only_when_committed),
        cmocka_unit_test(a_quoted_word_survives_a_real_shell),
        cmocka_unit_test(any_path_becomes_valid_json_text),
        cmocka_unit_test(digests_are_sha256),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
