/* Cross-compiles sources into an ELF file. The same job gives the same bytes. */
#ifndef KL_FLOW_COMPILE_H
#define KL_FLOW_COMPILE_H

#include "flow/tool.h"

typedef KL_LIST(const char *) kl_command_words;

typedef struct {
    const char *name; /* a relative path; those that end in .c or .S are compiled */
    const char *text;
} kl_compiled_file;

/* Its names and flags go into a Makefile as they are, so none may come from a user. */
typedef struct {
    kl_tool compiler;
    KL_LIST(kl_compiled_file) files;
    kl_command_words flags;
    kl_command_words link_flags;
    const char *output;
} kl_compile_job;

/* Appends the file's bytes to `elf`. What the compiler has to say becomes a warning. */
bool kl_compile(const kl_compile_job *job, kl_text *elf, kl_error *error);

/* Appends a Makefile that runs the same commands. */
void kl_compile_add_makefile(const kl_compile_job *job, kl_text *text);

void kl_compile_job_free(kl_compile_job *job);

#endif
