#include "mcu/elf_file.h"

#include <string.h>

#include "base/bounded_file.h"
#include "mcu/image.h"

enum {
    ATTRIBUTES_SECTION = SHT_LOPROC + 3, /* for Arm and RISC-V alike */
    ARM_TAG_ARCHITECTURE = 6,
    ARM_TAG_PROFILE = 7,
    ARM_V7E_M = 13,
    ARM_V8_M_MAINLINE = 17,
    ARM_V8_1_M_MAINLINE = 21,
};

static const char *other_format(const kl_text *content)
{
    const char *start = kl_text_string(content);
    if (*start == ':') {
        return "; it looks like Intel HEX, which has no symbols";
    }
    return kl_starts_with(start, "!<arch>") ? "; it is a library, so link it first" : "";
}

static bool read_header(kl_elf_file *file, kl_error *error)
{
    elf_version(EV_CURRENT);
    file->elf = elf_memory(file->content.bytes, file->content.length);
    if (!file->elf || elf_kind(file->elf) != ELF_K_ELF || !gelf_getehdr(file->elf, &file->header)) {
        return KL_FAIL(error, KL_BAD_INPUT, "%s is not an ELF file%s", file->path,
                       other_format(&file->content));
    }
    if (file->header.e_type == ET_REL) {
        return KL_FAIL(error, KL_BAD_INPUT,
                       "%s is an object file; link it first, as with gcc -nostartfiles -e FUNCTION",
                       file->path);
    }
    return true;
}

bool kl_elf_open(kl_elf_file *file, const char *path, kl_error *error)
{
    *file = (kl_elf_file){.path = path};
    if (kl_read_bounded_file(path, KL_MAX_ELF_MIB, &file->content, error) &&
        read_header(file, error)) {
        return true;
    }
    kl_elf_close(file);
    return false;
}

void kl_elf_close(kl_elf_file *file)
{
    elf_end(file->elf);
    kl_text_free(&file->content);
}

/* Whether the build attributes hold these bytes. */
static bool has_attribute(const kl_elf_file *file, const void *pattern, size_t size)
{
    for (Elf_Scn *scn = elf_nextscn(file->elf, NULL); scn; scn = elf_nextscn(file->elf, scn)) {
        GElf_Shdr header;
        if (gelf_getshdr(scn, &header) && header.sh_type == ATTRIBUTES_SECTION) {
            const Elf_Data *data = elf_rawdata(scn, NULL);
            return data && data->d_buf && memmem(data->d_buf, data->d_size, pattern, size);
        }
    }
    return false;
}

static bool has_arm_profile(const kl_elf_file *file, char profile)
{
    const uint8_t pattern[2] = {ARM_TAG_PROFILE, (uint8_t)profile};
    return has_attribute(file, pattern, sizeof pattern);
}

static bool may_use_dsp(const kl_elf_file *file)
{
    static const uint8_t architectures[] = {ARM_V7E_M, ARM_V8_M_MAINLINE, ARM_V8_1_M_MAINLINE};
    for (size_t i = 0; i < sizeof architectures; i++) {
        const uint8_t pattern[] = {ARM_TAG_ARCHITECTURE, architectures[i], ARM_TAG_PROFILE};
        if (has_attribute(file, pattern, sizeof pattern)) {
            return true;
        }
    }
    return false;
}

static const char *foreign_machine(const GElf_Ehdr *header)
{
    switch (header->e_machine) {
    case EM_X86_64:
    case EM_386:
        return "x86";
    case EM_AARCH64:
        return "AArch64";
    case EM_RISCV:
        return "64-bit RISC-V";
    case EM_ARM:
        return "big-endian Arm";
    default:
        return "another processor";
    }
}

/* The name of the cpu that suits the file, or else NULL and a description in `foreign`. */
static const char *suitable_cpu(const kl_elf_file *file, const char **foreign)
{
    const GElf_Ehdr *header = &file->header;
    *foreign = foreign_machine(header);
    if (header->e_ident[EI_CLASS] != ELFCLASS32 || header->e_ident[EI_DATA] != ELFDATA2LSB) {
        return NULL;
    }
    if (header->e_machine == EM_ARM) {
        *foreign = "an Arm processor that is no Cortex-M";
        if (has_arm_profile(file, 'A') || has_arm_profile(file, 'R')) {
            return NULL;
        }
        return may_use_dsp(file) ? "cortex-m4" : "cortex-m3";
    }
    if (header->e_machine == EM_RISCV) {
        *foreign = "RISC-V with compressed instructions (the c of -march)";
        if (header->e_flags & EF_RISCV_RVC) {
            return NULL;
        }
        if (has_attribute(file, "_zbb", 4)) {
            return "rv32i-zbb";
        }
        return has_attribute(file, "_m2", 3) ? "rv32im" : "rv32i";
    }
    return header->e_machine == EM_AVR ? "avr" : NULL;
}

static const kl_cpu *cpu_of(const kl_elf_file *file, kl_error *error)
{
    const char *foreign = NULL;
    const char *name = suitable_cpu(file, &foreign);
    if (!name) {
        kl_error_set(error, KL_BAD_INPUT,
                     "%s is for %s; build it for RV32I, RV32IM, Cortex-M3, Cortex-M4 or AVR",
                     file->path, foreign);
        return NULL;
    }
    return kl_cpu_named(name, error);
}

/* Extensions are judged as instructions run, since a function may do without those of its file. */
bool kl_elf_check_cpu(const kl_elf_file *file, const kl_cpu *cpu, kl_error *error)
{
    const kl_cpu *wanted = cpu_of(file, error);
    if (wanted && wanted->family != cpu->family) {
        return KL_FAIL(error, KL_BAD_INPUT, "%s is for %s, but the cpu is %s", file->path,
                       wanted->name, cpu->name);
    }
    return wanted != NULL;
}

const kl_cpu *kl_image_guess_cpu(const char *path, kl_error *error)
{
    kl_elf_file file;
    if (!kl_elf_open(&file, path, error)) {
        return NULL;
    }
    const kl_cpu *cpu = cpu_of(&file, error);
    kl_elf_close(&file);
    return cpu;
}
