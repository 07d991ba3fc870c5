#include "routines/build.h"

#include <stdlib.h>

#include "flow/compile.h"

static const char *const common_flags[] = {
    "-std=c11", "-O2", "-Wall", "-Wextra", "-ffunction-sections", "-fdata-sections", "-Isrc", NULL,
};

static void add_words(kl_command_words *words, const char *const *more)
{
    for (; *more; more++) {
        KL_PUSH(*words, *more);
    }
}

#define ADD_WORDS(words, ...) add_words(words, (const char *const[]){__VA_ARGS__, NULL})

kl_tool kl_compiler_of(const kl_cpu *cpu)
{
    static const kl_tool compilers[] = {[KL_CPU_RV32] = KL_TOOL_RISCV_GCC,
                                        [KL_CPU_CORTEX_M] = KL_TOOL_ARM_GCC,
                                        [KL_CPU_AVR] = KL_TOOL_AVR_GCC};
    return compilers[cpu->family];
}

static void choose_riscv(const kl_cpu *cpu, kl_compile_job *job)
{
    const char *base = cpu->features & KL_CPU_MULTIPLY ? "-march=rv32im" : "-march=rv32i";
    ADD_WORDS(&job->flags, cpu->features & KL_CPU_ZBB ? "-march=rv32i_zbb" : base, "-mabi=ilp32");
    /* Debian has no libgcc for Zbb. */
    ADD_WORDS(&job->link_flags, base, "-mabi=ilp32");
}

static void choose_arm(const kl_cpu *cpu, kl_compile_job *job)
{
    static const char *const m3[] = {"-mcpu=cortex-m3", "-mthumb", NULL};
    static const char *const m4[] = {"-mcpu=cortex-m4", "-mthumb", "-mfloat-abi=softfp",
                                     "-mfpu=fpv4-sp-d16", NULL};
    add_words(&job->flags, cpu->features & KL_CPU_DSP ? m4 : m3);
    add_words(&job->link_flags, cpu->features & KL_CPU_DSP ? m4 : m3);
}

static void choose_avr(kl_compile_job *job)
{
    /* Debian's compiler is older than the pragma with which the library unrolls loops. */
    ADD_WORDS(&job->flags, "-mmcu=atmega2560", "-gdwarf-2", "-Wa,-gdwarf-2",
              "-Wno-unknown-pragmas");
    /* At address 0, source lines cannot be told from those of the code that the linker drops. */
    ADD_WORDS(&job->link_flags, "-mmcu=atmega2560", "-nostartfiles", "-Wl,-Ttext=0x100");
}

/* Debian's RISC-V compiler has no C library, so both 32-bit families get a small one of ours. */
static bool choose_target(kl_routine_product *product, kl_compile_job *job, kl_error *error)
{
    if (product->cpu->family == KL_CPU_AVR) {
        choose_avr(job);
        return true;
    }
    if (product->cpu->family == KL_CPU_RV32) {
        choose_riscv(product->cpu, job);
    } else {
        choose_arm(product->cpu, job);
    }
    ADD_WORDS(&job->flags, "-g", "-ffreestanding", "-fbuiltin", "-Isupport");
    ADD_WORDS(&job->link_flags, "-nostdlib", "-Tsupport/memory.ld");
    return kl_routine_add_source(product, "support/string.h", error) &&
           kl_routine_add_source(product, "support/string.c", error) &&
           kl_routine_add_source(product, "support/memory.ld", error);
}

/* Only what these functions and variables reach is linked, so the file's size is the routine's. */
static void keep_roots(kl_routine_product *product, kl_compile_job *job)
{
    const kl_firmware *firmware = &product->firmware;
    kl_command_words roots = {0};
    for (size_t i = 0; i < KL_MAX_SETUPS; i++) {
        KL_PUSH(roots, firmware->setup[i].function);
    }
    KL_PUSH(roots, firmware->entry.function);
    KL_PUSH(roots, firmware->finish.function);
    for (const kl_firmware_buffer *buffer = firmware->buffers; buffer->name; buffer++) {
        KL_PUSH(roots, buffer->symbol);
    }
    ADD_WORDS(&job->link_flags, "-Wl,--gc-sections",
              kl_arena_format(&product->arena, "-Wl,--entry=%s", firmware->entry.function));
    for (size_t i = 0; i < roots.count; i++) {
        if (roots.items[i]) {
            KL_PUSH(job->link_flags,
                    kl_arena_format(&product->arena, "-Wl,--require-defined=%s", roots.items[i]));
        }
    }
    free(roots.items);
}

static void list_files(const kl_routine_product *product, kl_compile_job *job)
{
    bool uses_library = false;
    for (size_t i = 0; i < product->files.count; i++) {
        const kl_generated_file *file = &product->files.items[i];
        KL_PUSH(job->files, (kl_compiled_file){file->name, kl_text_string(&file->content)});
        uses_library |= kl_starts_with(file->name, "library/");
    }
    if (uses_library) {
        KL_PUSH(job->flags, "-Ilibrary");
    }
}

bool kl_routine_build_elf(kl_routine_product *product, kl_error *error)
{
    kl_compile_job job = {.compiler = kl_compiler_of(product->cpu),
                          .output = product->firmware.elf};
    kl_text elf = {0};
    bool ok = choose_target(product, &job, error);
    if (ok) {
        add_words(&job.flags, common_flags);
        list_files(product, &job);
        add_words(&job.flags, product->flags);
        keep_roots(product, &job);
        ok = kl_compile(&job, &elf, error);
    }
    if (ok) {
        kl_compile_add_makefile(&job, kl_file_set_add(&product->files, "Makefile"));
        kl_text_append(kl_file_set_add(&product->files, "%s", job.output), elf.bytes, elf.length);
    }
    kl_text_free(&elf);
    kl_compile_job_free(&job);
    return ok;
}
