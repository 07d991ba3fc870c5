#include <stdio.h>
#include <string.h>

#include "cli/commands.h"
#include "cli/soc/summary.h"
#include "cores/generate.h"
#include "soc/measure.h"
#include "soc/system.h"

static const kl_flag flags[] = {
    {"text", 0, "TEXT", "the line to encrypt, of up to 256 bytes"},
    {"mhz", 0, "MHZ", "the system's clock, for stating times (default 50)"},
    {"simulator", 0, "verilator|icarus", "what runs the system (default verilator)"},
    {"json", 0, NULL, "print the result as JSON"},
    {0},
};

/* What runs when no folder is named. */
static const char *const usual_systems[] = {
    "core=aes,arch=round",
    "core=aes,arch=round,variant=v1",
    "core=aes,arch=round,variant=v2",
    "core=kalyna",
};

static bool read_text(const kl_arguments *arguments, kl_soc_trial *trial, kl_error *error)
{
    const char *text = kl_flag_text(arguments, "text");
    trial->text = text ? text : "A processor of our own encrypts these four blocks, sixteen each.";
    if (strpbrk(trial->text, "\r\n")) {
        return KL_FAIL(error, KL_BAD_INPUT, "--text must be one line");
    }
    return strlen(trial->text) <= KL_SOC_MOST_TEXT_BYTES ||
           KL_FAIL(error, KL_BAD_INPUT, "--text has %zu bytes; the program takes up to %d",
                   strlen(trial->text), KL_SOC_MOST_TEXT_BYTES);
}

static bool read_trial(const kl_arguments *arguments, kl_soc_trial *trial, kl_error *error)
{
    const char *simulator = kl_flag_text(arguments, "simulator");
    const bool is_icarus = simulator && strcmp(simulator, "icarus") == 0;
    if (simulator && !is_icarus && strcmp(simulator, "verilator") != 0) {
        return KL_FAIL(error, KL_BAD_INPUT, "--simulator cannot be '%s'; it is verilator or icarus",
                       simulator);
    }
    *trial = (kl_soc_trial){.simulator = is_icarus ? KL_TOOL_ICARUS : KL_TOOL_VERILATOR,
                            .clock_mhz = 50};
    return read_text(arguments, trial, error) &&
           kl_flag_positive(arguments, "mhz", &trial->clock_mhz, error);
}

static json_t *measure_usual(const char *assignment, const kl_soc_trial *trial, kl_error *error)
{
    kl_configuration configuration = {.core = &kl_soc_system};
    kl_scratch scratch;
    json_t *system = NULL;
    if (kl_scratch_open(&scratch, error) &&
        kl_configuration_assign(&configuration, assignment, error) &&
        kl_configuration_complete(&configuration, error) &&
        kl_generate(&configuration, kl_scratch_path(&scratch, "soc"), false, error)) {
        system = kl_soc_measure(kl_scratch_path(&scratch, "soc"), trial, error);
    }
    kl_scratch_close(&scratch);
    return system;
}

static bool measure_all(const kl_arguments *arguments, const kl_soc_trial *trial, json_t *systems,
                        kl_error *error)
{
    const bool has_folders = arguments->operands.count > 0;
    const char *const *names = has_folders ? arguments->operands.items : usual_systems;
    const size_t count = has_folders ? arguments->operands.count : KL_COUNT(usual_systems);
    for (size_t i = 0; i < count; i++) {
        fprintf(stderr, "Simulating system %zu of %zu.\n", i + 1, count);
        json_t *system = has_folders ? kl_soc_measure(names[i], trial, error)
                                     : measure_usual(names[i], trial, error);
        if (!system) {
            kl_error_prefix(error, "%s", names[i]);
            return false;
        }
        json_array_append_new(systems, system);
    }
    return true;
}

static bool run(const kl_arguments *arguments, kl_error *error)
{
    kl_soc_trial trial;
    if (!read_trial(arguments, &trial, error)) {
        return false;
    }
    json_t *result = kl_json_result("soc");
    json_t *systems = json_array();
    json_object_set_new(result, "text", kl_json_text(trial.text));
    json_object_set_new(result, "simulator", json_string(kl_tools[trial.simulator].name));
    json_object_set_new(result, "clock_mhz", json_real(trial.clock_mhz));
    json_object_set_new(result, "systems", systems);
    const bool ok = measure_all(arguments, &trial, systems, error);
    if (ok && kl_flag_given(arguments, "json")) {
        kl_json_print(result);
    } else if (ok) {
        kl_print_soc_summary(result);
    }
    json_decref(result);
    return ok;
}

const kl_command kl_soc_command = {
    .name = "soc",
    .usage = "[DIR...] [FLAG...]",
    .summary = "run RISC-V systems, and compare their cores with software",
    .details = "Simulates each folder of `generate soc`, types a text into its UART, and checks\n"
               "what it prints against the C model. It reports the cycles through the driver,\n"
               "those of our software on the same processor, and the time of our library here.\n"
               "Without a folder it does so for AES, its two variants and Kalyna, which takes\n"
               "four builds by Verilator. It exits with 1 when a result is wrong.\n",
    .example = "keylathe soc --text 'Attack at dawn' --mhz 100",
    .max_operands = SIZE_MAX,
    .flag_tables = {flags},
    .run = run,
};
