#include "soc/program.h"

#include <stdlib.h>
#include <string.h>

#include "base/file.h"
#include "cores/template.h"
#include "flow/compile.h"
#include "mcu/image.h"

#define ELF_NAME "program.elf"

enum {
    /* No address depends on the memories' sizes, so they are chosen after a link with room to
     * spare. */
    AMPLE_KIB = 4096
};

static const char *const flags[] = {
    "-march=rv32i", "-mabi=ilp32", "-std=c11",        "-O2",
    "-Wall",        "-Wextra",     "-fdata-sections", "-ffreestanding",
    "-fbuiltin",    "-Ifirmware",  "-Icore/driver",   "-ffunction-sections",
};
static const char *const link_flags[] = {
    "-march=rv32i", "-mabi=ilp32", "-nostdlib", "-Wl,--gc-sections", "-Tfirmware/memory.ld",
};

void kl_soc_write_linker_script(kl_text *text, uint32_t code_kib, uint32_t data_kib)
{
    char *code = kl_format("%u", code_kib);
    char *data = kl_format("%u", data_kib);
    const kl_field fields[] = {{"CODE_KIB", code}, {"DATA_KIB", data}, {0}};
    kl_fill_template(text, "soc/firmware/memory.ld", fields);
    free(data);
    free(code);
}

void kl_soc_write_memory(kl_text *text, const kl_text *contents, uint32_t kib)
{
    for (size_t at = 0; at < (size_t)1024 * kib; at += 4) {
        uint32_t word = 0;
        for (size_t i = 0; i < 4 && at + i < contents->length; i++) {
            word |= (uint32_t)(uint8_t)contents->bytes[at + i] << 8 * i;
        }
        kl_text_printf(text, "%08x\n", word);
    }
}

static void add_flags(const char *const *words, size_t count, kl_command_words *list,
                      kl_text *variable)
{
    for (size_t i = 0; i < count; i++) {
        KL_PUSH(*list, words[i]);
        kl_text_printf(variable, " \\\n\t%s", words[i]);
    }
}

static void add_files(const kl_file_set *files, kl_compile_job *job, kl_text *sources)
{
    for (size_t i = 0; i < files->count; i++) {
        const char *name = files->items[i].name;
        if (!kl_starts_with(name, "firmware/") && !kl_starts_with(name, "core/driver/")) {
            continue;
        }
        KL_PUSH(job->files, (kl_compiled_file){name, kl_text_string(&files->items[i].content)});
        const char *ending = strrchr(name, '.');
        if (strcmp(ending, ".c") == 0 || strcmp(ending, ".S") == 0) {
            kl_text_printf(sources, " \\\n\t%s", name);
        }
    }
}

static void append_zeros(kl_text *text, size_t length)
{
    while (text->length < length) {
        kl_text_append(text, "", 1);
    }
}

static void take_sections(const kl_image *image, kl_soc_program *program)
{
    /* Each memory starts at a multiple of this. */
    const uint32_t span = 1024 * AMPLE_KIB;
    size_t count = 0;
    const kl_section *sections = kl_image_sections(image, &count);
    for (const kl_section *section = sections; section < sections + count; section++) {
        kl_text *memory = section->executable ? &program->code : &program->data;
        const size_t offset = section->address % span;
        append_zeros(memory, offset + section->size);
        if (section->bytes) {
            memcpy(memory->bytes + offset, section->bytes, section->size);
        }
    }
}

static bool read_elf(const kl_text *elf, kl_soc_program *program, kl_error *error)
{
    kl_scratch scratch;
    kl_image *image = NULL;
    if (kl_scratch_open(&scratch, error) &&
        kl_write_text(kl_scratch_path(&scratch, ELF_NAME), elf, error)) {
        image = kl_image_read(kl_scratch_path(&scratch, ELF_NAME),
                              kl_cpu_named("rv32i-sneik", error), error);
    }
    const bool ok = image != NULL;
    if (ok) {
        take_sections(image, program);
        kl_image_free(image);
    }
    kl_scratch_close(&scratch);
    return ok;
}

bool kl_soc_compile(const kl_file_set *files, kl_soc_program *program, kl_error *error)
{
    *program = (kl_soc_program){0};
    kl_compile_job job = {.compiler = KL_TOOL_RISCV_GCC, .output = ELF_NAME};
    kl_text script = {0};
    kl_text elf = {0};
    kl_soc_write_linker_script(&script, AMPLE_KIB, AMPLE_KIB);
    KL_PUSH(job.files, (kl_compiled_file){"firmware/memory.ld", script.bytes});
    add_files(files, &job, &program->sources);
    add_flags(flags, KL_COUNT(flags), &job.flags, &program->flags);
    add_flags(link_flags, KL_COUNT(link_flags), &job.link_flags, &program->link_flags);
    const bool ok = kl_compile(&job, &elf, error) && read_elf(&elf, program, error);
    kl_text_free(&elf);
    kl_text_free(&script);
    kl_compile_job_free(&job);
    return ok;
}

void kl_soc_program_free(kl_soc_program *program)
{
    kl_text_free(&program->code);
    kl_text_free(&program->data);
    kl_text_free(&program->flags);
    kl_text_free(&program->link_flags);
    kl_text_free(&program->sources);
}
