#include <string.h>

#include "base/console.h"
#include "cli/commands.h"
#include "cli/generate/export.h"
#include "cli/systems.h"
#include "cores/generate.h"
#include "routines/catalogue.h"
#include "routines/generate.h"

static const kl_flag flags[] = {
    {"output", 'o', "DIR", "the design folder to write"},
    {"force", 'f', NULL, "overwrite files that you have changed"},
    {0},
};

static bool configure_core(const kl_arguments *arguments, kl_configuration *configuration,
                           kl_error *error)
{
    configuration->core = kl_core_or_system_find(arguments->operands.items[0], error);
    bool ok = configuration->core != NULL;
    for (size_t i = 1; ok && i < arguments->operands.count; i++) {
        ok = kl_configuration_assign(configuration, arguments->operands.items[i], error);
    }
    return ok && kl_configuration_complete(configuration, error);
}

static bool write_folder(const kl_arguments *arguments, const kl_configuration *configuration,
                         bool is_firmware, const char *folder, kl_error *error)
{
    const bool force = kl_flag_given(arguments, "force");
    if (is_firmware) {
        return kl_refuse_flags(arguments, kl_export_flags, "is for hardware, not firmware",
                               error) &&
               kl_generate_firmware(configuration, folder, force, error);
    }
    if (kl_flag_given(arguments, "export")) {
        return kl_generate_with_exports(arguments, configuration, folder, force, error);
    }
    return kl_refuse_flags(arguments, kl_export_flags, "needs --export", error) &&
           kl_generate(configuration, folder, force, error);
}

static bool run(const kl_arguments *arguments, kl_error *error)
{
    const char *const *words = arguments->operands.items;
    const char *folder = kl_flag_text(arguments, "output");
    const bool is_firmware = strcmp(words[0], KL_FIRMWARE_WORD) == 0;
    kl_configuration configuration = {0};
    kl_arena arena = {0};
    bool ok = is_firmware ? kl_routine_configure(&configuration, words + 1,
                                                 arguments->operands.count - 1, &arena, error)
                          : configure_core(arguments, &configuration, error);
    ok = ok && (folder ||
                KL_FAIL(error, KL_BAD_INPUT, "say where to write the design folder, with -o DIR"));
    ok = ok && write_folder(arguments, &configuration, is_firmware, folder, error);
    if (ok) {
        kl_tell("Wrote the design folder %s; start with its datasheet.md.", folder);
    }
    kl_arena_free(&arena);
    return ok;
}

const kl_command kl_generate_command = {
    .name = "generate",
    .usage = "CORE [name=value ...] -o DIR",
    .summary = "write a core or a firmware routine as a design folder",
    .details = "Writes Verilog, a self-checking testbench, timing constraints, a FuseSoC file, a\n"
               "datasheet and design.json. `keylathe list CORE` shows the options. Files that\n"
               "you have changed are never overwritten without --force.\n"
               "\n"
               "--export adds a folder with the configuration and constraints for another flow.\n"
               "None of those flows has been run on them; see docs/exports.md.\n"
               "\n"
               "`generate soc` writes a RISC-V system around a core; `keylathe soc` runs it.\n"
               "\n"
               "`generate firmware routine=R cpu=C` writes a routine for a microcontroller: its\n"
               "sources, a Makefile, an ELF file, a datasheet and design.json. See\n"
               "`keylathe list firmware`.\n",
    .example = "keylathe generate kalyna size=128/256 function=unified arch=stored -o my_core",
    .min_operands = 1,
    .max_operands = SIZE_MAX,
    .flag_tables = {flags, kl_export_flags},
    .run = run,
};
