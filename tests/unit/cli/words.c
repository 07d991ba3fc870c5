/* Our parser of command lines against the C library's getopt_long(). */
#include <getopt.h>

#include "base/text.h"
#include "cli/command_line.h"
#include "support/unit.h"

static const kl_flag flags[] = {
    {"count", 'n', "N", ""}, {"counter", 0, "N", ""}, {"force", 'f', NULL, ""},
    {"json", 0, NULL, ""},   {"jobs", 'j', "N", ""},  {0},
};
static const kl_command command = {.flag_tables = {flags}, .may_be_empty = "count counter jobs"};

static const struct option options[] = {
    {"count", required_argument, NULL, 'n'},
    {"counter", required_argument, NULL, 'C'},
    {"force", no_argument, NULL, 'f'},
    {"json", no_argument, NULL, 'J'},
    {"jobs", required_argument, NULL, 'j'},
    {"help", no_argument, NULL, 'h'},
    {0},
};

static const char *name_of(int code)
{
    const struct option *option = options;
    while (option->name && option->val != code) {
        option++;
    }
    return option->name;
}

static bool parse_by_getopt(int count, const char **words, kl_text *given, kl_text *operands)
{
    int code = 0;
    optind = 0;
    while ((code = getopt_long(count, (char **)words, "-:n:fj:h", options, NULL)) != -1) {
        if (code == 1) {
            kl_text_printf(operands, "[%s]", optarg);
        } else if (name_of(code)) {
            kl_text_printf(given, "[%s %s]", name_of(code), optarg ? optarg : "none");
        } else {
            return false;
        }
    }
    for (int i = optind; i < count; i++) {
        kl_text_printf(operands, "[%s]", words[i]);
    }
    return true;
}

static bool parse_by_us(const char **words, kl_text *given, kl_text *operands)
{
    kl_arguments arguments = {0};
    kl_error error = {0};
    const bool ok = kl_parse_words(&command, words + 1, &arguments, &error);
    for (size_t i = 0; i < arguments.flags.count; i++) {
        const kl_given_flag *flag = &arguments.flags.items[i];
        kl_text_printf(given, "[%s %s]", flag->flag->name, flag->value ? flag->value : "none");
    }
    for (size_t i = 0; i < arguments.operands.count; i++) {
        kl_text_printf(operands, "[%s]", arguments.operands.items[i]);
    }
    kl_arguments_free(&arguments);
    return ok;
}

TEST(agrees_with_getopt_long)
{
    static const char *const choices[] = {
        "a",    "",         "-",         "--",       "-n",   "-n5",      "-fn",      "-fj=2",
        "-f",   "-fh",      "-x",        "--count",  "--co", "--count=", "--counte", "--j",
        "--js", "--jo=3=4", "--force=1", "--force=", "--=1", "---",      "--counts", "--f",
    };
    const size_t kinds = KL_COUNT(choices);
    size_t accepted = 0;
    for (size_t line = 0; line < kinds * kinds * kinds; line++) {
        const char *words[] = {"name", choices[line % kinds], choices[line / kinds % kinds],
                               choices[line / kinds / kinds], NULL};
        kl_text ours[2] = {{0}};
        kl_text theirs[2] = {{0}};
        const bool ok = parse_by_us(words, &ours[0], &ours[1]);
        assert_int_equal(ok, parse_by_getopt(4, words, &theirs[0], &theirs[1]));
        for (size_t i = 0; i < 2; i++) {
            if (ok) {
                assert_string_equal(kl_text_string(&ours[i]), kl_text_string(&theirs[i]));
            }
            kl_text_free(&ours[i]);
            kl_text_free(&theirs[i]);
        }
        accepted += ok;
    }
    assert_in_range(accepted, 1000, kinds * kinds * kinds - 1000);
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(agrees_with_getopt_long)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
