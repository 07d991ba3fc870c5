/* Opens an ELF executable, and finds which processor it is for. */
#ifndef KL_MCU_ELF_FILE_H
#define KL_MCU_ELF_FILE_H

#include <gelf.h>

#include "base/text.h"
#include "mcu/cpu.h"

enum {
    KL_MAX_ELF_MIB = 256
};

typedef struct {
    const char *path;
    kl_text content;
    Elf *elf;
    GElf_Ehdr header;
} kl_elf_file;

bool kl_elf_open(kl_elf_file *file, const char *path, kl_error *error);
void kl_elf_close(kl_elf_file *file);

bool kl_elf_check_cpu(const kl_elf_file *file, const kl_cpu *cpu, kl_error *error);

#endif
