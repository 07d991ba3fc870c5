#include "mcu/image.h"

#include <gelf.h>
#include <stdlib.h>
#include <string.h>

#include "base/arena.h"
#include "mcu/elf_file.h"
#include "mcu/layout.h"
#include "mcu/source_lines.h"

enum {
    LISTED_SYMBOLS = 12,
    MAX_MEMORY_MIB = 256,
    AVR_RAM_SIZE = 0x10000,
};

struct kl_image {
    kl_arena arena;
    const char *path;
    const kl_cpu *cpu;
    uint32_t flags;
    KL_LIST(kl_section) sections;
    uint64_t memory_bytes; /* of all sections */
    KL_LIST(kl_symbol) symbols;
    kl_source_lines lines;
};

/* AVR's files also give addresses to EEPROM and fuses, above the RAM. */
static bool takes_memory(const kl_image *image, const GElf_Shdr *header)
{
    const bool beyond_ram =
        image->cpu->family == KL_CPU_AVR && header->sh_addr >= KL_AVR_RAM + AVR_RAM_SIZE;
    return (header->sh_flags & SHF_ALLOC) && !(header->sh_flags & SHF_TLS) && header->sh_size > 0 &&
           !beyond_ram;
}

static bool read_section(kl_image *image, Elf *elf, Elf_Scn *scn, const GElf_Shdr *header,
                         kl_error *error)
{
    size_t names = 0;
    const char *name =
        elf_getshdrstrndx(elf, &names) == 0 ? elf_strptr(elf, names, header->sh_name) : NULL;
    kl_section section = {
        .name = kl_arena_string(&image->arena, name ? name : "a section"),
        .address = (uint32_t)header->sh_addr,
        .size = (uint32_t)header->sh_size,
        .writable = (header->sh_flags & SHF_WRITE) != 0,
        .executable = (header->sh_flags & SHF_EXECINSTR) != 0,
    };
    image->memory_bytes += header->sh_size;
    if (image->memory_bytes > MAX_MEMORY_MIB << 20 ||
        header->sh_addr + header->sh_size > UINT32_MAX) {
        return KL_FAIL(
            error, KL_BAD_INPUT,
            "%s: %s is too large for a microcontroller; the limit for all sections is %d "
            "MiB, at addresses of 32 bits",
            image->path, section.name, MAX_MEMORY_MIB);
    }
    if (header->sh_type != SHT_NOBITS) {
        const Elf_Data *data = elf_rawdata(scn, NULL);
        if (!data || data->d_size != section.size) {
            return KL_FAIL(error, KL_BAD_INPUT, "%s is damaged: %s is cut short", image->path,
                           section.name);
        }
        section.bytes = kl_arena_duplicate(&image->arena, data->d_buf, section.size, 1);
    }
    KL_PUSH(image->sections, section);
    return true;
}

static bool is_in_code(Elf *elf, const GElf_Sym *symbol)
{
    GElf_Shdr header;
    return symbol->st_shndx < SHN_LORESERVE &&
           gelf_getshdr(elf_getscn(elf, symbol->st_shndx), &header) &&
           (header.sh_flags & SHF_EXECINSTR) && GELF_ST_TYPE(symbol->st_info) != STT_OBJECT;
}

static void read_symbols(kl_image *image, Elf *elf, Elf_Scn *scn, const GElf_Shdr *header)
{
    Elf_Data *data = elf_getdata(scn, NULL);
    GElf_Sym entry;
    for (int i = 1; data && gelf_getsym(data, i, &entry); i++) {
        const char *name = elf_strptr(elf, header->sh_link, entry.st_name);
        const int type = GELF_ST_TYPE(entry.st_info);
        if (!name || !*name || *name == '$' || type > STT_FUNC || entry.st_shndx == SHN_UNDEF) {
            continue;
        }
        const bool is_code = is_in_code(elf, &entry);
        const kl_symbol symbol = {
            .name = kl_arena_string(&image->arena, name),
            .address = (uint32_t)entry.st_value & (is_code ? ~1U : ~0U),
            .size = (uint32_t)entry.st_size,
            .is_code = is_code,
            .is_function =
                is_code && (type == STT_FUNC || GELF_ST_BIND(entry.st_info) != STB_LOCAL),
        };
        KL_PUSH(image->symbols, symbol);
    }
}

static bool read_sections(kl_image *image, Elf *elf, kl_error *error)
{
    for (Elf_Scn *scn = elf_nextscn(elf, NULL); scn; scn = elf_nextscn(elf, scn)) {
        GElf_Shdr header;
        if (!gelf_getshdr(scn, &header)) {
            return KL_FAIL(error, KL_BAD_INPUT, "%s is damaged: %s", image->path, elf_errmsg(-1));
        }
        if (header.sh_type == SHT_SYMTAB) {
            read_symbols(image, elf, scn, &header);
        } else if (takes_memory(image, &header) && !read_section(image, elf, scn, &header, error)) {
            return false;
        }
    }
    if (kl_image_size(image).code_bytes == 0) {
        return KL_FAIL(error, KL_BAD_INPUT, "%s has no section of code; is it cut short?",
                       image->path);
    }
    return true;
}

kl_image *kl_image_read(const char *path, const kl_cpu *cpu, kl_error *error)
{
    kl_elf_file file;
    if (!kl_elf_open(&file, path, error)) {
        return NULL;
    }
    kl_image *image = kl_alloc(1, sizeof *image);
    image->path = kl_arena_string(&image->arena, path);
    image->cpu = cpu;
    image->flags = file.header.e_flags;
    if (kl_elf_check_cpu(&file, cpu, error) && read_sections(image, file.elf, error)) {
        kl_read_source_lines(&image->lines, file.elf, *kl_image_place(image, 0).function != '\0',
                             &image->arena);
    } else {
        kl_image_free(image);
        image = NULL;
    }
    kl_elf_close(&file);
    return image;
}

void kl_image_free(kl_image *image)
{
    if (image) {
        free(image->sections.items);
        free(image->symbols.items);
        free(image->lines.items);
        kl_arena_free(&image->arena);
        free(image);
    }
}

const kl_cpu *kl_image_cpu(const kl_image *image)
{
    return image->cpu;
}

const char *kl_image_path(const kl_image *image)
{
    return image->path;
}

uint32_t kl_image_flags(const kl_image *image)
{
    return image->flags;
}

kl_image_sizes kl_image_size(const kl_image *image)
{
    kl_image_sizes sizes = {0};
    for (size_t i = 0; i < image->sections.count; i++) {
        const kl_section *section = &image->sections.items[i];
        sizes.flash_bytes += section->bytes ? section->size : 0;
        if (section->executable) {
            sizes.code_bytes += section->size;
        } else if (section->writable) {
            sizes.data_bytes += section->size;
        } else {
            sizes.constant_bytes += section->size;
        }
    }
    return sizes;
}

const kl_section *kl_image_sections(const kl_image *image, size_t *count)
{
    *count = image->sections.count;
    return image->sections.items;
}

static void report_missing(const kl_image *image, const char *name, kl_error *error)
{
    kl_text names = {0};
    size_t count = 0;
    for (size_t i = 0; i < image->symbols.count; i++) {
        const kl_symbol *symbol = &image->symbols.items[i];
        if (symbol->is_function && count++ <= LISTED_SYMBOLS) {
            kl_text_add_item(&names, count > LISTED_SYMBOLS ? "..." : symbol->name);
        }
    }
    kl_error_set(error, KL_BAD_INPUT, "%s has no symbol \"%s\"; %s%s", image->path, name,
                 count > 0 ? "its functions are " : "it names no function, so link it without -s",
                 kl_text_string(&names));
    kl_text_free(&names);
}

const kl_symbol *kl_image_symbol(const kl_image *image, const char *name, kl_error *error)
{
    /* Global symbols stand last, and win over local ones of the same name. */
    for (size_t i = image->symbols.count; i-- > 0;) {
        if (strcmp(image->symbols.items[i].name, name) == 0) {
            return &image->symbols.items[i];
        }
    }
    report_missing(image, name, error);
    return NULL;
}

/* A linker leaves its own markers, such as __ctors_end, where a function of no size begins. */
static bool is_better_name(const kl_symbol *symbol, const kl_symbol *other)
{
    if (symbol->address != other->address) {
        return symbol->address > other->address;
    }
    if (symbol->size != other->size) {
        return symbol->size > other->size;
    }
    return strspn(symbol->name, "_") < strspn(other->name, "_");
}

static const kl_symbol *function_at(const kl_image *image, uint32_t address)
{
    const uint32_t count = (uint32_t)image->sections.count;
    const uint32_t section = kl_find_region(image->sections.items, count, address, 1);
    const kl_symbol *best = NULL;
    for (size_t i = 0; section < count && i < image->symbols.count; i++) {
        const kl_symbol *symbol = &image->symbols.items[i];
        const bool holds = symbol->is_function && symbol->address <= address &&
                           symbol->address >= image->sections.items[section].address &&
                           (symbol->size == 0 || address - symbol->address < symbol->size);
        if (holds && (!best || is_better_name(symbol, best))) {
            best = symbol;
        }
    }
    return best;
}

kl_code_place kl_image_place(const kl_image *image, uint32_t address)
{
    kl_code_place place = {.address = address, .function = "", .file = ""};
    const kl_symbol *function = function_at(image, address);
    if (function) {
        place.function = function->name;
        place.offset = address - function->address;
    }
    const kl_source_line *source = kl_source_line_at(&image->lines, address);
    if (source) {
        place.file = source->file;
        place.line = source->line;
    }
    return place;
}

void kl_image_add_place(kl_text *text, const kl_image *image, uint32_t address)
{
    const kl_code_place place = kl_image_place(image, address);
    kl_text_printf(text, "0x%x", address);
    if (*place.function) {
        kl_text_printf(text, " in %s+0x%x", place.function, place.offset);
    }
    if (place.line != 0) {
        const char *slash = strrchr(place.file, '/');
        kl_text_printf(text, " (%s:%u)", slash ? slash + 1 : place.file, place.line);
    }
}
