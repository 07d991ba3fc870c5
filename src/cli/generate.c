#include <stdio.h>

#include "cli/commands.h"
#include "cores/generate.h"

static const kl_flag flags[] = {
    {"output", 'o', "DIR", "the design folder to write"},
    {"force", 'f', NULL, "overwrite files that you have changed"},
    {0},
};

static bool run(const kl_arguments *arguments, kl_error *error)
{
    kl_configuration configuration = {.core = kl_core_find(arguments->operands.items[0], error)};
    if (!configuration.core) {
        return false;
    }
    for (size_t i = 1; i < arguments->operands.count; i++) {
        if (!kl_configuration_assign(&configuration, arguments->operands.items[i], error)) {
            return false;
        }
    }
    if (!kl_configuration_complete(&configuration, error)) {
        return false;
    }
    const char *folder = kl_flag_text(arguments, "output");
    if (!folder) {
        return KL_FAIL(error, KL_BAD_INPUT, "say where to write the design folder, with -o DIR");
    }
    if (!kl_generate(&configuration, folder, kl_flag_given(arguments, "force"), error)) {
        return false;
    }
    fprintf(stderr, "Wrote the design folder %s; start with its datasheet.md.\n", folder);
    return true;
}

const kl_command kl_generate_command = {
    .name = "generate",
    .usage = "CORE [name=value ...] -o DIR",
    .summary = "write a core as a design folder",
    .details = "Writes Verilog, a self-checking testbench, timing constraints, a FuseSoC file, a\n"
               "datasheet and design.json. `keylathe list CORE` shows the options. Files that\n"
               "you have changed are never overwritten without --force.\n",
    .example = "keylathe generate kalyna size=128/256 function=unified arch=stored -o my_core",
    .min_operands = 1,
    .max_operands = SIZE_MAX,
    .flag_tables = {flags},
    .run = run,
};
