#include "flow/tool.h"

#include <stdlib.h>
#include <string.h>

#include "base/process.h"

enum {
    VERSION_SECONDS = 300
};

const kl_tool_facts kl_tools[KL_TOOL_COUNT] = {
    [KL_TOOL_YOSYS] = {"yosys", "yosys", "yosys", "reads Verilog, maps to FPGAs", true, {"-V"}},
    [KL_TOOL_ABC] =
        {"abc", "yosys-abc", "yosys", "maps logic to cells", true, {"-s", "-q", "version"}},
    [KL_TOOL_OPENSTA] =
        {"opensta", "sta", "opensta", "checks the timing of synth", false, {"-version"}},
    [KL_TOOL_NEXTPNR] =
        {"nextpnr", "nextpnr-ice40", "nextpnr-ice40", "routes --fpga ice40", false, {"--version"}},
    [KL_TOOL_ICARUS] =
        {"icarus", "iverilog", "iverilog", "runs the generated testbenches", false, {"-V"}},
    [KL_TOOL_VERILATOR] = {"verilator",
                           "verilator",
                           "verilator, with g++ and make",
                           "simulates a RISC-V system",
                           false,
                           {"--version"}},
    [KL_TOOL_RISCV_GCC] = {"riscv-gcc",
                           "riscv64-unknown-elf-gcc",
                           "gcc-riscv64-unknown-elf",
                           "compiles firmware for RV32",
                           false,
                           {"--version"}},
    [KL_TOOL_ARM_GCC] = {"arm-gcc",
                         "arm-none-eabi-gcc",
                         "gcc-arm-none-eabi",
                         "compiles firmware for Cortex-M",
                         false,
                         {"--version"}},
    [KL_TOOL_AVR_GCC] = {"avr-gcc",
                         "avr-gcc",
                         "gcc-avr, with avr-libc",
                         "compiles firmware for AVR",
                         false,
                         {"--version"}},
    [KL_TOOL_GRAYWOLF] = {"graywolf", "graywolf", "graywolf", "places a layout", false, {NULL}},
    [KL_TOOL_QROUTER] =
        {"qrouter", "qrouter", "qrouter", "routes a layout", false, {"-v", "0", "-h"}},
    [KL_TOOL_MAGIC] =
        {"magic", "magic", "magic", "checks a layout's design rules", false, {"--version"}},
    [KL_TOOL_NETGEN] =
        {"netgen", "netgen-lvs", "netgen-lvs", "compares layout and netlist", false, {"-batch"}},
};

char *kl_line_with(const char *text, const char *part)
{
    const char *start = strstr(text, part);
    if (!start) {
        return NULL;
    }
    while (start > text && start[-1] != '\n') {
        start--;
    }
    return kl_format("%.*s", (int)strcspn(start, "\n"), start);
}

static const char *log_path(kl_tool tool, kl_scratch *scratch)
{
    return kl_arena_format(&scratch->arena, "%s/%s.log", scratch->folder, kl_tools[tool].name);
}

bool kl_tool_failed(kl_tool tool, kl_scratch *scratch, const char *reason, kl_error *error)
{
    scratch->keep = true;
    return KL_FAIL(error, KL_SYSTEM_FAILED, "%s failed (%s); its log is kept as %s",
                   kl_tools[tool].program, reason, log_path(tool, scratch));
}

char *kl_require_program(const char *program, const char *package, kl_error *error)
{
    char *path = kl_find_program(program);
    if (!path) {
        kl_error_set(error, KL_SYSTEM_FAILED,
                     "%s was not found on PATH; install the Debian package %s", program, package);
    }
    return path;
}

static char *find_tool(kl_tool tool, kl_error *error)
{
    return kl_require_program(kl_tools[tool].program, kl_tools[tool].package, error);
}

bool kl_tool_is_installed(kl_tool tool, kl_error *error)
{
    char *program = find_tool(tool, error);
    const bool is_found = program != NULL;
    free(program);
    return is_found;
}

static bool run_within(double usual_seconds, kl_tool tool, kl_scratch *scratch,
                       const char *const *arguments, kl_text *log, kl_error *error)
{
    char *program = find_tool(tool, error);
    if (!program) {
        return false;
    }
    KL_LIST(const char *) words = {0};
    KL_PUSH(words, program);
    do {
        KL_PUSH(words, *arguments);
    } while (*arguments++);
    /* Yosys hands its temporary folder's path to a shell. */
    static const char *const environment[] = {"TMPDIR=.", "LC_ALL=C", NULL};
    const kl_process process = {words.items, scratch->folder, log_path(tool, scratch), environment};
    int exit_code = 0;
    const kl_process_ending ending =
        kl_process_supervise(&process, usual_seconds, &exit_code, error);
    scratch->keep |= ending == KL_PROCESS_TIMED_OUT;
    bool ok = ending == KL_PROCESS_ENDED &&
              kl_scratch_read(scratch, strrchr(process.log_path, '/') + 1, log, error);
    if (ok && exit_code != 0) {
        ok = kl_tool_failed(tool, scratch,
                            kl_arena_format(&scratch->arena, "exit status %d", exit_code), error);
    }
    free(words.items);
    free(program);
    return ok;
}

bool kl_tool_run(kl_tool tool, kl_scratch *scratch, const char *const *arguments, kl_text *log,
                 kl_error *error)
{
    return run_within(0, tool, scratch, arguments, log, error);
}

char *kl_tool_version(kl_tool tool, kl_error *error)
{
    if (!kl_tools[tool].version_arguments[0]) {
        return kl_tool_is_installed(tool, error) ? kl_format("of unknown version") : NULL;
    }
    kl_scratch scratch;
    kl_text log = {0};
    char *version = NULL;
    if (kl_scratch_open(&scratch, error) &&
        run_within(VERSION_SECONDS, tool, &scratch, kl_tools[tool].version_arguments, &log,
                   error)) {
        const char *output = kl_text_string(&log);
        output += strspn(output, " \n");
        version = kl_format("%.*s", (int)strcspn(output, "\n"), output);
    }
    kl_text_free(&log);
    kl_scratch_close(&scratch);
    return version;
}

bool kl_tool_digest(kl_tool tool, const char *script, const char *input, kl_digest *digest,
                    kl_error *error)
{
    char *version = kl_tool_version(tool, error);
    if (!version) {
        return false;
    }
    char *facts = kl_format("%s\n%s\n%s", version, script, input);
    *digest = kl_digest_of(facts, strlen(facts));
    free(facts);
    free(version);
    return true;
}

/* Failed assertions, a failed ABC and a full disk are no fault of the design. */
static bool is_own_failure(const char *message)
{
    return strstr(message, "ERROR: Assert") || strstr(message, "ERROR: ABC") ||
           strstr(message, "for writing") || strstr(message, "No space left") ||
           strstr(message, "No such command") || strstr(message, "Command syntax error");
}

bool kl_yosys_run(kl_scratch *scratch, const char *script, kl_text *log, kl_error *error)
{
    static const char *const arguments[] = {"-q", "-s", "script.ys", NULL};
    if (kl_scratch_write(scratch, "script.ys", script, error) &&
        kl_tool_run(KL_TOOL_YOSYS, scratch, arguments, log, error)) {
        return true;
    }
    char *message = kl_line_with(kl_text_string(log), "ERROR: ");
    if (message && !is_own_failure(message)) {
        const char *mark = strstr(message, "ERROR: ");
        kl_error_set(error, KL_BAD_INPUT, "%.*s%s", (int)(mark - message), message,
                     mark + strlen("ERROR: "));
        scratch->keep = false;
    }
    free(message);
    return false;
}
