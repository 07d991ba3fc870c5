#include "cli/verify/firmware.h"

#include <stdio.h>

#include "assess/firmware/place.h"
#include "assess/firmware/verify.h"
#include "cli/firmware_subject.h"
#include "cli/flags/hex.h"
#include "report/figure.h"
#include "report/result.h"

const kl_flag kl_firmware_verify_flags[] = {
    {"key", 0, "HEX", "firmware: also run this key (default zero), and show the output"},
    {"data", 0, "HEX", "firmware: the input of that call (default zero)"},
    {"constant-time", 0, NULL,
     "firmware: fail if the entry's path, addresses or time depend on secrets"},
    {"unicorn", 0, NULL, "firmware: repeat every call in Unicorn, and not just three"},
    {0},
};

static void add_count(kl_text *text, const json_t *document, const char *label, const char *key,
                      const char *fewest_key, const char *rate_key)
{
    kl_text_printf(text, "%s: ", label);
    if (kl_json_number(document, fewest_key) != kl_json_number(document, key)) {
        kl_text_printf(text, "%.0f to ", kl_json_number(document, fewest_key));
    }
    kl_text_printf(text, "%.0f for %.0f bytes, %s a byte", kl_json_number(document, key),
                   kl_json_number(document, "bytes"),
                   kl_round_number(kl_json_number(document, rate_key)).text);
}

static void add_costs(kl_text *text, const json_t *document)
{
    add_count(text, document, "Instructions", "instructions", "fewest_instructions",
              "instructions_per_byte");
    add_count(text, document, "\nCycles", "cycles", "fewest_cycles", "cycles_per_byte");
    kl_text_printf(text, " (%s)\n", kl_json_string(document, "cycle_model"));
    if (kl_json_number(document, "random_words") > 0) {
        kl_text_printf(text, "Random words drawn, at a cost that the cycles include: %.0f\n",
                       kl_json_number(document, "random_words"));
    }
    if (kl_json_number(document, "random_bytes") > 0) {
        kl_text_printf(text, "Random bytes supplied, at a cost that the cycles leave out: %.0f\n",
                       kl_json_number(document, "random_bytes"));
    }
    kl_text_printf(text,
                   "Stack: %.0f bytes\nThe whole ELF file: %.0f bytes of code, %.0f of constants, "
                   "%.0f of data\n",
                   kl_json_number(document, "stack_bytes"), kl_json_number(document, "code_bytes"),
                   kl_json_number(document, "constant_bytes"),
                   kl_json_number(document, "data_bytes"));
}

static void add_dependences(kl_text *text, const json_t *call, const char *function)
{
    const json_t *rows = json_object_get(call, "dependences");
    if (rows && json_array_size(rows) == 0) {
        kl_text_printf(text,
                       "No path, address or duration of %s was found to depend on secrets, by "
                       "following them and in "
                       "%.0f trials.\n",
                       function, kl_json_number(call, "secret_trials"));
    }
    for (size_t i = 0; i < json_array_size(rows); i++) {
        const json_t *row = json_array_get(rows, i);
        kl_text_printf(text, "The %s %s on secrets, first in ", kl_json_string(row, "kind"),
                       json_is_true(json_object_get(row, "witnessed")) ? "depends" : "may depend");
        kl_add_code_place_text(text, row);
        kl_text_add(text, ".\n");
    }
}

static void add_other_calls(kl_text *text, const json_t *calls, const char *label)
{
    for (size_t i = 0; i < json_array_size(calls); i++) {
        const json_t *call = json_array_get(calls, i);
        kl_text_printf(text,
                       "\n%s, apart from these figures: %s, %.0f instructions, %.0f cycles, %.0f "
                       "bytes of stack\n",
                       label, kl_json_string(call, "function"),
                       kl_json_number(call, "instructions"), kl_json_number(call, "cycles"),
                       kl_json_number(call, "stack_bytes"));
        add_dependences(text, call, kl_json_string(call, "function"));
    }
}

static void add_runner(kl_text *text, const json_t *document)
{
    const double confirmed = kl_json_number(document, "unicorn_calls");
    if (confirmed > 0) {
        kl_text_printf(text,
                       "It ran in our interpreter, and %.0f of the calls ran alike in Unicorn.\n",
                       confirmed);
    } else if (!json_is_true(json_object_get(document, "exact_cycles"))) {
        kl_text_add(text, "It ran in our interpreter alone, without Unicorn's confirmation.\n");
    }
}

static void print_pass(const json_t *document)
{
    const double count = kl_json_number(document, "count");
    kl_text text = {0};
    kl_text_printf(&text,
                   "%s on %s agrees with the model of %s on %.0f random call%s, all zeros and all "
                   "ones.\n",
                   kl_json_string(document, "top"), kl_json_string(document, "cpu"),
                   kl_json_string(document, "algorithm"), count, count == 1 ? "" : "s");
    if (json_object_get(document, "output")) {
        kl_text_printf(&text, "Output: %s\n", kl_json_string(document, "output"));
    }
    add_runner(&text, document);
    add_costs(&text, document);
    if (json_is_null(json_object_get(document, "constant_time"))) {
        kl_text_add(&text, "No buffer is secret, so nothing was checked for constant time.\n");
    }
    add_dependences(&text, document, kl_json_string(document, "top"));
    add_other_calls(&text, json_object_get(document, "setup"), "Set-up");
    add_other_calls(&text, json_object_get(document, "finish"), "Finish");
    fputs(kl_text_string(&text), stdout);
    kl_text_free(&text);
}

static bool read_chosen_call(const kl_arguments *arguments, kl_firmware_subject *subject,
                             kl_firmware_check *check, kl_error *error)
{
    if (!kl_flag_given(arguments, "key") && !kl_flag_given(arguments, "data")) {
        return true;
    }
    const kl_target *target = &subject->target;
    uint8_t *key = kl_arena_alloc(&subject->arena, target->key_bytes, 1);
    uint8_t *input = kl_arena_alloc(&subject->arena, target->input_bytes, 1);
    check->key = key;
    check->input = input;
    return kl_flag_hex(arguments, "key", 8 * target->key_bytes, false, key, error) &&
           kl_flag_hex(arguments, "data", 8 * target->input_bytes, false, input, error);
}

static void demand_constant_time(json_t *document)
{
    const json_t *verdict = json_object_get(document, "constant_time");
    if (json_is_true(json_object_get(document, "passed")) && !json_is_true(verdict)) {
        json_object_set_new(document, "passed", json_false());
        json_object_set_new(document, "failure",
                            json_sprintf("%s was not shown to run in constant time",
                                         kl_json_string(document, "top")));
    }
}

static bool conclude(const kl_arguments *arguments, const kl_analysis_settings *analysis,
                     json_t *document, kl_error *error)
{
    if (!analysis->json && json_is_true(json_object_get(document, "passed"))) {
        print_pass(document);
    }
    if (kl_flag_given(arguments, "constant-time")) {
        demand_constant_time(document);
    }
    if (analysis->json) {
        kl_json_print(document);
    }
    const char *failure = kl_json_string(document, "failure");
    return (!analysis->output || kl_report_write_result(analysis->output, document, error)) &&
           (!*failure || KL_FAIL(error, KL_CHECK_FAILED, "%s", failure));
}

bool kl_verify_of_firmware(const kl_arguments *arguments, const kl_analysis_settings *analysis,
                           uint64_t count, kl_error *error)
{
    static const char *const flags[] = {"count", "key", "data", "constant-time", "unicorn", NULL};
    kl_firmware_subject subject;
    kl_firmware_check check = {&subject.target, count, analysis->seed, .threads = analysis->jobs,
                               .confirms_all = kl_flag_given(arguments, "unicorn")};
    const bool ok =
        kl_firmware_subject_open("verify", flags, arguments, analysis, &subject, error) &&
        read_chosen_call(arguments, &subject, &check, error) &&
        kl_verify_firmware(&check, subject.document, error) &&
        conclude(arguments, analysis, subject.document, error);
    kl_firmware_subject_close(&subject);
    return ok;
}
