#include "cli/command.h"

#include <errno.h>
#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/hex.h"
#include "cli/command_line.h"
#include "cli/earlier_result.h"

static void print_help(const kl_command *command)
{
    kl_flag_list flags = kl_flags_of(command);
    printf("Usage: keylathe %s %s\n\n%s\nFlags:\n", command->name, command->usage,
           command->details);
    for (size_t i = 0; i < flags.count; i++) {
        const kl_flag *flag = flags.items[i];
        char *spelling = kl_format("--%s %s", flag->name, flag->value_name ? flag->value_name : "");
        if (flag->letter) {
            printf("  -%c, %-18s %s\n", flag->letter, spelling, flag->help);
        } else {
            printf("      %-18s %s\n", spelling, flag->help);
        }
        free(spelling);
    }
    printf("\nExample:\n  %s\n", command->example);
    free(flags.items);
}

bool kl_command_run(const kl_command *command, char **words, kl_error *error)
{
    kl_arguments arguments = {0};
    bool ok = kl_parse_words(command, (const char *const *)words + 1, &arguments, error);
    if (ok && kl_flag_given(&arguments, "help")) {
        print_help(command);
    } else {
        ok = ok && kl_check_operands(command, &arguments, error) &&
             kl_run_minding_earlier_result(command, &arguments, kl_flag_text(&arguments, "output"),
                                           error);
    }
    if (!ok && command->takes_secrets) {
        kl_hide_long_hex(error->message);
    }
    kl_arguments_free(&arguments);
    return ok;
}

static const kl_given_flag *last_given(const kl_arguments *arguments, const char *name)
{
    for (size_t i = arguments->flags.count; i-- > 0;) {
        if (strcmp(arguments->flags.items[i].flag->name, name) == 0) {
            return &arguments->flags.items[i];
        }
    }
    return NULL;
}

bool kl_flag_given(const kl_arguments *arguments, const char *name)
{
    return last_given(arguments, name) != NULL;
}

bool kl_refuse_flags(const kl_arguments *arguments, const kl_flag *table, const char *reason,
                     kl_error *error)
{
    for (const kl_flag *flag = table; flag && flag->name; flag++) {
        if (kl_flag_given(arguments, flag->name)) {
            return KL_FAIL(error, KL_BAD_INPUT, "--%s %s", flag->name, reason);
        }
    }
    return true;
}

const char *kl_flag_text(const kl_arguments *arguments, const char *name)
{
    const kl_given_flag *given = last_given(arguments, name);
    return given ? given->value : NULL;
}

bool kl_flag_integer(const kl_arguments *arguments, const char *name, uint64_t lowest,
                     uint64_t highest, uint64_t *value, kl_error *error)
{
    const char *text = kl_flag_text(arguments, name);
    if (!text) {
        return true;
    }
    errno = 0;
    const uint64_t number = strtoull(text, NULL, 10);
    const bool only_digits = text[strspn(text, "0123456789")] == '\0';
    if (!only_digits || errno != 0 || number < lowest || number > highest) {
        return KL_FAIL(error, KL_BAD_INPUT,
                       "--%s takes a whole number from %" PRIu64 " to %" PRIu64 ", not '%s'", name,
                       lowest, highest, text);
    }
    *value = number;
    return true;
}

bool kl_flag_positive(const kl_arguments *arguments, const char *name, double *value,
                      kl_error *error)
{
    const char *text = kl_flag_text(arguments, name);
    if (!text) {
        return true;
    }
    char *end = NULL;
    const double number = strtod(text, &end);
    if (*end != '\0' || !isfinite(number) || number <= 0) {
        return KL_FAIL(error, KL_BAD_INPUT, "--%s takes a number above 0, such as 2.5, not '%s'",
                       name, text);
    }
    *value = number;
    return true;
}
