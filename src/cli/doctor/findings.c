#include "cli/doctor/findings.h"

#include <stdlib.h>

#include "base/process.h"
#include "flow/cache.h"
#include "flow/library_choice.h"
#include "flow/tool.h"
#include "mcu/mcu.h"

typedef struct {
    const char *name;
    const char *purpose;
    const char *needed_for;
    bool essential;
} dependency;

/* A program that is only looked for. Slurm's, when asked for a version, search for a cluster. */
typedef struct {
    const char *program;
    const char *package;
    const char *purpose;
    const char *needed_for;
} plain_program;

typedef struct {
    dependency about;
    const char *cpu;
    const char *package;
} runner;

static const char *const tool_uses[KL_TOOL_COUNT] = {
    [KL_TOOL_YOSYS] = "every command that reads or synthesises Verilog",
    [KL_TOOL_ABC] = "every command that synthesises Verilog",
    [KL_TOOL_OPENSTA] = "layout; synth without --no-opensta or --fpga",
    [KL_TOOL_NEXTPNR] = "--fpga ice40",
    [KL_TOOL_ICARUS] = "soc --simulator icarus",
    [KL_TOOL_VERILATOR] = "soc without --simulator icarus",
    [KL_TOOL_RISCV_GCC] = "generate and explore firmware for RV32; generate soc; soc without a DIR",
    [KL_TOOL_ARM_GCC] = "generate and explore firmware for Cortex-M",
    [KL_TOOL_AVR_GCC] = "generate and explore firmware for AVR",
    [KL_TOOL_GRAYWOLF] = "layout",
    [KL_TOOL_QROUTER] = "layout",
    [KL_TOOL_MAGIC] = "layout",
    [KL_TOOL_NETGEN] = "layout",
};

static const plain_program plain_programs[] = {
    {"vvp", "iverilog", "runs what Icarus compiles", "soc --simulator icarus"},
    {"make", "make", "builds Verilator's models", "soc without --simulator icarus"},
    {"g++", "g++", "compiles Verilator's models", "soc without --simulator icarus"},
    {"riscv64-unknown-elf-objdump", "binutils-riscv64-unknown-elf", "disassembles RV32",
     "only the text of RV32 instructions in reports"},
    {"arm-none-eabi-objdump", "binutils-arm-none-eabi", "disassembles Cortex-M",
     "only the text of Cortex-M instructions in reports"},
    {"avr-objdump", "binutils-avr", "disassembles AVR",
     "only the text of AVR instructions in reports"},
    {"sbatch", "slurm-client", "submits Slurm jobs", "--executor slurm"},
    {"squeue", "slurm-client", "watches Slurm jobs", "--executor slurm"},
    {"scancel", "slurm-client", "cancels Slurm jobs", "--executor slurm"},
};

static const runner runners[] = {
    {{"simavr", "runs firmware for AVR", "verify, tvla, cpa, fault and explore of AVR firmware",
      false},
     "avr",
     "libsimavr-dev"},
    {{"unicorn", "confirms RV32 and Cortex-M runs in verify", "verify --unicorn", false},
     "cortex-m4",
     "libunicorn-dev"},
};

/* `remedy` is NULL for something that was found and works. */
static json_t *finding(const dependency *about, const char *path, const char *remedy)
{
    return json_pack("{s:s, s:b, s:b, s:s, s:s?, s:o, s:o}", "name", about->name, "found", !remedy,
                     "essential", about->essential, "purpose", about->purpose, "needed_for",
                     about->needed_for, "path", kl_json_text_or_null(path), "remedy",
                     kl_json_text_or_null(remedy));
}

static json_t *examine_tool(kl_tool tool)
{
    const kl_tool_facts *facts = &kl_tools[tool];
    const dependency about = {facts->name, facts->purpose, tool_uses[tool], facts->essential};
    kl_error error;
    char *path = kl_find_program(facts->program);
    char *version = kl_tool_version(tool, &error);
    json_t *item = finding(&about, path, version ? NULL : error.message);
    json_object_set_new(item, "version", kl_json_text_or_null(version));
    free(version);
    free(path);
    return item;
}

static json_t *examine_plain_program(const plain_program *plain)
{
    const dependency about = {plain->program, plain->purpose, plain->needed_for, false};
    kl_error error;
    char *path = kl_require_program(plain->program, plain->package, &error);
    json_t *item = finding(&about, path, path ? NULL : error.message);
    json_object_set_new(item, "version", json_null());
    free(path);
    return item;
}

static json_t *examine_programs(void)
{
    json_t *list = json_array();
    for (int tool = 0; tool < KL_TOOL_COUNT; tool++) {
        json_array_append_new(list, examine_tool((kl_tool)tool));
    }
    for (size_t i = 0; i < KL_COUNT(plain_programs); i++) {
        json_array_append_new(list, examine_plain_program(&plain_programs[i]));
    }
    return list;
}

static json_t *examine_runners(void)
{
    json_t *list = json_array();
    for (const runner *each = runners; each < runners + KL_COUNT(runners); each++) {
        kl_error never;
        char *path = kl_mcu_runner_path(kl_cpu_named(each->cpu, &never));
        char *remedy = kl_format("the runner for %s was not found; install the package "
                                 "keylathe-runners, or %s and build Keylathe again",
                                 each->about.name, each->package);
        json_array_append_new(list, finding(&each->about, path, path ? NULL : remedy));
        free(remedy);
        free(path);
    }
    return list;
}

static json_t *examine_default_library(void)
{
    static const dependency about = {"osu018", "the default cell library",
                                     "layout; synthesis without --liberty, --pdk or --fpga", true};
    kl_error error;
    kl_library *library = kl_library_open(&(kl_library_choice){0}, &error);
    json_t *item =
        finding(&about, library ? KL_DEFAULT_LIBERTY : NULL, library ? NULL : error.message);
    kl_library_free(library);
    return item;
}

static json_t *examine_pdk(const char *name)
{
    kl_error error;
    char *path = kl_pdk_liberty(name, &error);
    char *flag = kl_format("--pdk %s", name);
    char *purpose = kl_format("the cell library of %s", flag);
    json_t *item =
        finding(&(dependency){name, purpose, flag, false}, path, path ? NULL : error.message);
    free(purpose);
    free(flag);
    free(path);
    return item;
}

json_t *kl_examine_installation(void)
{
    json_t *libraries = json_pack("[o]", examine_default_library());
    for (const char *const *name = kl_pdk_names; *name; name++) {
        json_array_append_new(libraries, examine_pdk(*name));
    }
    char *cache = kl_cache_folder();
    json_t *result = kl_json_result("doctor");
    json_object_set_new(result, "programs", examine_programs());
    json_object_set_new(result, "runners", examine_runners());
    json_object_set_new(result, "libraries", libraries);
    json_object_set_new(result, "cache", kl_json_text_or_null(cache));
    free(cache);
    return result;
}
