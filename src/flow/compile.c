#include "flow/compile.h"

#include <stdlib.h>
#include <string.h>

static bool is_source(const char *name)
{
    const char *ending = strrchr(name, '.');
    return ending && (strcmp(ending, ".c") == 0 || strcmp(ending, ".S") == 0);
}

static void add_all(kl_command_words *words, const kl_command_words *more)
{
    for (size_t i = 0; i < more->count; i++) {
        KL_PUSH(*words, more->items[i]);
    }
}

/* Ends the command with its output, runs it, and frees it. */
static bool run(const kl_compile_job *job, kl_scratch *scratch, kl_command_words *command,
                const char *output, kl_error *error)
{
    KL_PUSH(*command, "-o");
    KL_PUSH(*command, output);
    KL_PUSH(*command, NULL);
    kl_text log = {0};
    const bool ok = kl_tool_run(job->compiler, scratch, command->items, &log, error);
    if (log.length > 0) {
        kl_warn("%s says:\n%.4000s", kl_tools[job->compiler].program, log.bytes);
    }
    kl_text_free(&log);
    free(command->items);
    return ok;
}

/* One file at a time, since the random names of temporary objects would enter the ELF file. */
static bool compile_file(const kl_compile_job *job, kl_scratch *scratch, const char *name,
                         kl_command_words *objects, kl_error *error)
{
    const char *object = kl_arena_format(&scratch->arena, "%s.o", name);
    KL_PUSH(*objects, object);
    kl_command_words command = {0};
    add_all(&command, &job->flags);
    KL_PUSH(command, kl_arena_format(&scratch->arena, "-fdebug-prefix-map=%s=.", scratch->folder));
    KL_PUSH(command, "-c");
    KL_PUSH(command, name);
    return run(job, scratch, &command, object, error);
}

static bool link_objects(const kl_compile_job *job, kl_scratch *scratch,
                         const kl_command_words *objects, kl_error *error)
{
    kl_command_words command = {0};
    add_all(&command, &job->link_flags);
    add_all(&command, objects);
    KL_PUSH(command, "-lgcc");
    return run(job, scratch, &command, job->output, error);
}

bool kl_compile(const kl_compile_job *job, kl_text *elf, kl_error *error)
{
    kl_scratch scratch;
    kl_command_words objects = {0};
    const kl_compiled_file *files = job->files.items;
    bool ok = kl_scratch_open(&scratch, error);
    for (size_t i = 0; ok && i < job->files.count; i++) {
        ok = kl_scratch_write(&scratch, files[i].name, files[i].text, error);
    }
    for (size_t i = 0; ok && i < job->files.count; i++) {
        ok = !is_source(files[i].name) ||
             compile_file(job, &scratch, files[i].name, &objects, error);
    }
    ok = ok && link_objects(job, &scratch, &objects, error) &&
         kl_scratch_read(&scratch, job->output, elf, error);
    free(objects.items);
    kl_scratch_close(&scratch);
    return ok;
}

static void add_variable(kl_text *text, const char *name, const kl_command_words *words)
{
    kl_text_printf(text, "%s =", name);
    for (size_t i = 0; i < words->count; i++) {
        kl_text_printf(text, " \\\n\t%s", words->items[i]);
    }
    kl_text_add(text, "\n\n");
}

void kl_compile_add_makefile(const kl_compile_job *job, kl_text *text)
{
    kl_command_words sources = {0};
    kl_command_words others = {0};
    for (size_t i = 0; i < job->files.count; i++) {
        kl_command_words *list = is_source(job->files.items[i].name) ? &sources : &others;
        KL_PUSH(*list, job->files.items[i].name);
    }
    kl_text_printf(text, "# Run make after changing a source: Keylathe reads only %s.\n\n",
                   job->output);
    kl_text_printf(text, "CC = %s\n\n", kl_tools[job->compiler].program);
    add_variable(text, "CFLAGS", &job->flags);
    add_variable(text, "LDFLAGS", &job->link_flags);
    add_variable(text, "SOURCES", &sources);
    add_variable(text, "INCLUDED", &others);
    kl_text_printf(text, "%s: $(SOURCES:=.o)\n\t$(CC) $(LDFLAGS) $^ -lgcc -o $@\n\n", job->output);
    kl_text_add(text, "$(SOURCES:=.o): %.o: % $(INCLUDED) Makefile\n"
                      "\t$(CC) $(CFLAGS) -fdebug-prefix-map=\"$$PWD\"=. -c $< -o $@\n");
    free(others.items);
    free(sources.items);
}

void kl_compile_job_free(kl_compile_job *job)
{
    free(job->files.items);
    free(job->flags.items);
    free(job->link_flags.items);
}
