/* The outside programs that the flow runs. */
#ifndef KL_FLOW_TOOL_H
#define KL_FLOW_TOOL_H

#include "base/digest.h"
#include "flow/scratch.h"

typedef enum {
    KL_TOOL_YOSYS,
    KL_TOOL_ABC,
    KL_TOOL_OPENSTA,
    KL_TOOL_NEXTPNR,
    KL_TOOL_ICARUS,
    KL_TOOL_VERILATOR,
    KL_TOOL_RISCV_GCC,
    KL_TOOL_ARM_GCC,
    KL_TOOL_AVR_GCC,
    KL_TOOL_GRAYWOLF,
    KL_TOOL_QROUTER,
    KL_TOOL_MAGIC,
    KL_TOOL_NETGEN,
    KL_TOOL_COUNT,
} kl_tool;

typedef struct {
    const char *name; /* its key in JSON */
    const char *program;
    const char *package; /* Debian's */
    const char *purpose;
    bool essential;
    const char *version_arguments[4]; /* none for a tool that cannot be asked */
} kl_tool_facts;

extern const kl_tool_facts kl_tools[KL_TOOL_COUNT];

/* The path of any program, to free(). If PATH lacks it, the message names Debian's package. */
char *kl_require_program(const char *program, const char *package, kl_error *error);

bool kl_tool_is_installed(kl_tool tool, kl_error *error);

/* To free(). */
char *kl_tool_version(kl_tool tool, kl_error *error);

/* A cache key for what this version of the tool makes of the script and the input. */
bool kl_tool_digest(kl_tool tool, const char *script, const char *input, kl_digest *digest,
                    kl_error *error);

/* Runs the tool in the scratch folder and appends what it printed to `log`. `arguments` ends with
 * NULL. When the tool fails, the folder is kept and the message names the log. */
bool kl_tool_run(kl_tool tool, kl_scratch *scratch, const char *const *arguments, kl_text *log,
                 kl_error *error);

/* Fails as kl_tool_run() does, for a tool that went wrong and still exited with 0. */
bool kl_tool_failed(kl_tool tool, kl_scratch *scratch, const char *reason, kl_error *error);

/* Runs a Yosys script. An error that Yosys reports is taken for the design's, and is bad input. */
bool kl_yosys_run(kl_scratch *scratch, const char *script, kl_text *log, kl_error *error);

/* The first line of `text` that holds `part`, to free(), or NULL. */
char *kl_line_with(const char *text, const char *part);

#endif
