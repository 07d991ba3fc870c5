#include "soc/simulate.h"

#include <stdlib.h>

#include "base/file.h"
#include "base/process.h"

#define TEXT_FILE "text.txt"
#define CONSOLE_FILE "console.txt"

static const char text_argument[] = "+text=" TEXT_FILE;

static bool link_folder(kl_scratch *scratch, const char *folder, kl_error *error)
{
    static const char *const names[] = {"rtl", "core", "tb", "code.hex", "data.hex"};
    bool ok = true;
    for (size_t i = 0; ok && i < KL_COUNT(names); i++) {
        char *path = kl_path_join(folder, names[i]);
        char *target = realpath(path, NULL);
        ok = target
                 ? kl_scratch_link(scratch, names[i], target, error)
                 : KL_FAIL(error, KL_BAD_INPUT, "%s is missing; generate the system again", path);
        free(target);
        free(path);
    }
    return ok;
}

static bool is_installed(const char *program, const char *package, kl_error *error)
{
    char *path = kl_require_program(program, package, error);
    const bool found = path != NULL;
    free(path);
    return found;
}

/* Verilator would report a missing helper only in its log. */
static bool check_tools(kl_tool simulator, kl_error *error)
{
    if (!kl_tool_is_installed(simulator, error)) {
        return false;
    }
    return simulator == KL_TOOL_VERILATOR
               ? is_installed("make", "make", error) && is_installed("g++", "g++", error)
               : is_installed("vvp", "iverilog", error);
}

static bool build(kl_scratch *scratch, kl_tool simulator, kl_error *error)
{
    /* The runs are short, so all is set for a quick build: little C++, compiled as one file.
     * Without inlining, Verilator 5.006 gets a Kalyna core wrong unless its bit-op trees are off.
     */
    static const char make_flags[] = "VM_PARALLEL_BUILDS=0 OPT_FAST=-O0 OPT_GLOBAL=-O0";
    static const char *const verilator[] = {"--cc",        "--exe",
                                            "--build",     "-Wno-fatal",
                                            "-fno-inline", "-fno-const-bit-op-tree",
                                            "-MAKEFLAGS",  make_flags,
                                            "-y",          "rtl",
                                            "-y",          "core/rtl",
                                            "tb/soc_tb.v", "tb/soc_main.cpp",
                                            NULL};
    static const char *const icarus[] = {"-o", "soc.vvp",  "-y",          "rtl",
                                         "-y", "core/rtl", "tb/soc_tb.v", NULL};
    kl_text log = {0};
    const bool ok = check_tools(simulator, error) &&
                    kl_tool_run(simulator, scratch,
                                simulator == KL_TOOL_VERILATOR ? verilator : icarus, &log, error);
    kl_text_free(&log);
    return ok;
}

static bool run(kl_scratch *scratch, kl_tool simulator, kl_text *console, kl_error *error)
{
    const char *const verilator[] = {kl_scratch_path(scratch, "obj_dir/Vsoc_tb"), text_argument,
                                     NULL};
    const char *const icarus[] = {"vvp", "-n", "soc.vvp", text_argument, NULL};
    const kl_process process = {.arguments = simulator == KL_TOOL_VERILATOR ? verilator : icarus,
                                .folder = scratch->folder,
                                .log_path = kl_scratch_path(scratch, CONSOLE_FILE)};
    int exit_code = 0;
    const kl_process_ending ending = kl_process_supervise(&process, 0, &exit_code, error);
    if (ending != KL_PROCESS_ENDED) {
        scratch->keep = ending == KL_PROCESS_TIMED_OUT;
        return false;
    }
    if (exit_code != 0) {
        scratch->keep = true;
        return KL_FAIL(error, KL_SYSTEM_FAILED,
                       "the simulation ended with status %d; its output is kept as %s", exit_code,
                       process.log_path);
    }
    return kl_scratch_read(scratch, CONSOLE_FILE, console, error);
}

bool kl_soc_simulate(const char *folder, kl_tool simulator, const char *text, kl_text *console,
                     kl_error *error)
{
    kl_scratch scratch;
    const bool ok = kl_scratch_open(&scratch, error) && link_folder(&scratch, folder, error) &&
                    kl_scratch_write(&scratch, TEXT_FILE, text, error) &&
                    build(&scratch, simulator, error) && run(&scratch, simulator, console, error);
    kl_scratch_close(&scratch);
    return ok;
}
