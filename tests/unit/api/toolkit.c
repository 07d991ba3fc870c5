#include "keylathe/toolkit.h"

#include <fcntl.h>
#include <locale.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/file.h"
#include "base/json.h"
#include "base/parallel.h"
#include "base/process.h"
#include "support/unit.h"

#define WORDS(...) ((const char *const[]){__VA_ARGS__, NULL})

static const char gadget[] = KL_SOURCE_DIR "/examples/dom-and";

/* Returns the exit status. What the program prints is in the scratch file "log". */
static int run_program(const char *const *words)
{
    kl_error error = {0};
    int status = -1;
    const kl_process process = {.arguments = words, .log_path = scratch_path("log")};
    REQUIRE_OK(kl_process_run(&process, &status, &error), error);
    return status;
}

/* Frees the result. The command's words end with NULL. */
static void assert_same_as_command(kl_toolkit_result *result, const char *const *words)
{
    const char *line[16] = {getenv("KEYLATHE"), words[0], "--json"};
    for (size_t i = 1; words[i]; i++) {
        line[i + 2] = words[i];
    }
    assert_int_equal(kl_toolkit_status_of(result), run_program(line));
    kl_error error = {0};
    kl_text printed = {0};
    REQUIRE_OK(kl_read_file(scratch_path("log"), &printed, &error), error);
    assert_contains(kl_toolkit_json(result), "\"format\": 1");
    assert_contains(kl_text_string(&printed), kl_toolkit_json(result));
    assert_contains(kl_text_string(&printed), kl_toolkit_reason(result));
    kl_text_free(&printed);
    kl_toolkit_free(result);
}

static void assert_refused(kl_toolkit_result *result, const char *reason)
{
    bool leaks = true;
    assert_int_equal(kl_toolkit_status_of(result), KL_TOOLKIT_BAD_INPUT);
    assert_contains(kl_toolkit_reason(result), reason);
    assert_string_equal(kl_toolkit_json(result), "");
    assert_false(kl_toolkit_boolean(result, "leaks", &leaks));
    assert_true(leaks);
    kl_toolkit_free(result);
}

static const char *generated_core(void)
{
    const char *folder = scratch_path("a core");
    kl_toolkit_result *result = kl_toolkit_generate("aes", folder, WORDS("width=8"));
    assert_int_equal(kl_toolkit_status_of(result), KL_TOOLKIT_PASSED);
    assert_string_equal(kl_toolkit_reason(result), "");
    assert_contains(kl_toolkit_messages(result), "Wrote the design folder");
    kl_toolkit_free(result);
    return folder;
}

TEST(calls_give_what_the_commands_give)
{
    const char *core = generated_core();
    const char *traces = scratch_path("traces.trs");
    assert_same_as_command(kl_toolkit_verify(core, WORDS("-n4")), WORDS("verify", core, "-n4"));
    assert_same_as_command(kl_toolkit_fault(core, WORDS("-n50")), WORDS("fault", core, "-n50"));
    assert_same_as_command(kl_toolkit_synth(gadget, NULL), WORDS("synth", gadget));
    assert_same_as_command(kl_toolkit_probe(gadget, NULL), WORDS("probe", gadget));
    assert_same_as_command(kl_toolkit_tvla(gadget, WORDS("--no-masks")),
                           WORDS("tvla", gadget, "--no-masks"));
    kl_toolkit_free(kl_toolkit_tvla(core, WORDS("-n64", "--test=random", "--no-glitches",
                                                "--cycles=0:3", "--save-traces", traces)));
    assert_same_as_command(kl_toolkit_cpa(NULL, WORDS("--traces", traces, "--algorithm=aes-128")),
                           WORDS("cpa", "--traces", traces, "--algorithm=aes-128"));
}

TEST(members_are_read_by_path_and_type)
{
    kl_toolkit_result *result = kl_toolkit_tvla(gadget, WORDS("--no-masks", "-n", "3000"));
    bool leaks = false;
    double number = 0;
    const char *text = NULL;
    size_t length = 0;
    assert_int_equal(kl_toolkit_status_of(result), KL_TOOLKIT_CHECK_FAILED);
    assert_true(kl_toolkit_boolean(result, "leaks", &leaks) && leaks);
    assert_true(kl_toolkit_number(result, "traces", &number) && number == 3000);
    assert_true(kl_toolkit_string(result, "tools/keylathe", &text));
    assert_string_equal(text, kl_toolkit_version());
    assert_true(kl_toolkit_list_length(result, "groups", &length) && length == 2);
    assert_true(kl_toolkit_number(result, "groups/1/traces", &number) && number < 3000);

    const char *const *absent = WORDS("", "leaks", "tools", "traces/", "groups/2/traces", "trace",
                                      "groups//traces", "groups/-1/traces", "groups/1x/traces");
    for (; *absent; absent++) {
        assert_false(kl_toolkit_number(result, *absent, &number));
    }
    assert_false(kl_toolkit_boolean(result, "traces", &leaks));
    assert_false(kl_toolkit_string(result, "traces", &text));
    assert_false(kl_toolkit_list_length(result, "tools", &length));
    kl_toolkit_free(result);
    kl_toolkit_free(NULL);
}

TEST(bad_input_gives_no_verdict)
{
    assert_refused(kl_toolkit_generate("des", scratch_path("des"), NULL), "'des'");
    assert_refused(kl_toolkit_generate("aes", NULL, NULL), "--output needs a value");
    assert_refused(kl_toolkit_verify(NULL, NULL), "an argument is missing");
    assert_refused(kl_toolkit_tvla("--no-masks", NULL), "--no-masks");
    assert_refused(kl_toolkit_tvla(gadget, WORDS("--order=9")), "--order takes a whole number");
    assert_refused(kl_toolkit_tvla(gadget, WORDS("-o")), "--output needs a value");
    assert_refused(kl_toolkit_tvla(gadget, WORDS("--help")), "only for the keylathe command");
}

TEST(calls_print_nothing)
{
    const char *path = scratch_path("printed");
    const int file = open(path, O_WRONLY | O_CREAT, 0600);
    const int kept[] = {dup(STDOUT_FILENO), dup(STDERR_FILENO)};
    fflush(NULL);
    REQUIRE(dup2(file, STDOUT_FILENO) >= 0 && dup2(file, STDERR_FILENO) >= 0);
    kl_toolkit_free(kl_toolkit_generate("aes", scratch_path("quiet"), WORDS("--export=vivado")));
    kl_toolkit_free(kl_toolkit_tvla(gadget, WORDS("--no-masks", "-o", scratch_path("report"))));
    fflush(NULL);
    REQUIRE(dup2(kept[0], STDOUT_FILENO) >= 0 && dup2(kept[1], STDERR_FILENO) >= 0);
    struct stat printed;
    REQUIRE(fstat(file, &printed) == 0);
    assert_int_equal(printed.st_size, 0);
    assert_true(kl_path_exists(scratch_path("quiet/design.json")));
    assert_true(kl_path_exists(scratch_path("report/report.html")));
    close(file);
    close(kept[0]);
    close(kept[1]);
}

static const char *const seeds[] = {"--seed=1", "--seed=2", "--seed=3"};

static void test_with_seed(void *results, size_t index, uint32_t worker)
{
    (void)worker;
    ((kl_toolkit_result **)results)[index] = kl_toolkit_tvla(gadget, WORDS(seeds[index], "-j2"));
}

TEST(threads_keep_their_results_apart)
{
    kl_toolkit_result *results[KL_COUNT(seeds)];
    kl_parallel_for(KL_COUNT(seeds), KL_COUNT(seeds), test_with_seed, results);
    for (size_t i = 0; i < KL_COUNT(seeds); i++) {
        assert_same_as_command(results[i], WORDS("tvla", gadget, seeds[i]));
    }
}

static void print_half(void *texts, size_t index, uint32_t worker)
{
    (void)worker;
    usleep(2000); /* so that the other threads get a turn */
    ((char **)texts)[index] = kl_format("%g", 0.5);
}

TEST(a_decimal_comma_changes_nothing)
{
    assert_int_equal(
        run_program(WORDS("localedef", "-i", "de_DE", "-f", "ISO-8859-1", scratch_path("comma"))),
        0);
    setenv("LOCPATH", scratch_path(""), 1);
    REQUIRE(setlocale(LC_ALL, "comma"));
    unsetenv("LOCPATH");
    kl_toolkit_result *result = kl_toolkit_synth(gadget, WORDS("--period=2.5"));
    assert_string_equal(localeconv()->decimal_point, ",");

    const locale_t plain = newlocale(LC_ALL_MASK, "C", (locale_t)0);
    char *texts[16];
    uselocale(plain);
    kl_parallel_for(4, KL_COUNT(texts), print_half, texts);
    uselocale(LC_GLOBAL_LOCALE);
    freelocale(plain);
    setlocale(LC_ALL, "C");
    for (size_t i = 0; i < KL_COUNT(texts); i++) {
        assert_string_equal(texts[i], "0.5");
        free(texts[i]);
    }
    assert_same_as_command(result, WORDS("synth", gadget, "--period=2.5"));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(calls_give_what_the_commands_give),
        cmocka_unit_test(members_are_read_by_path_and_type),
        cmocka_unit_test(bad_input_gives_no_verdict),
        cmocka_unit_test(calls_print_nothing),
        cmocka_unit_test(threads_keep_their_results_apart),
        cmocka_unit_test(a_decimal_comma_changes_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
