#include "mcu/listing.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "base/arena.h"
#include "base/file.h"
#include "base/process.h"
#include "base/temporary_folder.h"
#include "mcu/decode/op.h"

typedef struct {
    uint32_t address;
    const char *text;
} entry;

struct kl_listing {
    kl_arena arena;
    KL_LIST(entry) entries;
};

/* A listing is an ornament, so nothing fails for want of one. */
static bool run_objdump(const kl_image *image, kl_text *output)
{
    kl_error error;
    kl_temporary_folder folder;
    if (!kl_temporary_folder_open(&folder, NULL, &error)) {
        return false;
    }
    char *program = kl_format("%sobjdump", kl_image_cpu(image)->tool_prefix);
    char *log_path = kl_path_join(folder.path, "listing.txt");
    const char *const arguments[] = {program, "-dz", "--", kl_image_path(image), NULL};
    const kl_process process = {.arguments = arguments, .log_path = log_path};
    int exit_code = 0;
    const kl_process_ending ending = kl_process_supervise(&process, 0, &exit_code, &error);
    const bool ok =
        ending == KL_PROCESS_ENDED && exit_code == 0 && kl_read_file(log_path, output, &error);
    if (ending == KL_PROCESS_TIMED_OUT) {
        kl_warn("instructions are not listed: %s", error.message);
        kl_temporary_folder_keep(&folder);
    }
    kl_temporary_folder_remove(&folder);
    free(log_path);
    free(program);
    return ok;
}

/* Drops the comment, and leaves single spaces. */
static void tidy(char *text, kl_cpu_family family)
{
    text[strcspn(text, family == KL_CPU_RV32 ? "#" : ";@")] = '\0';
    char *end = text;
    for (const char *next = text; *next; next++) {
        if (!isspace((unsigned char)*next)) {
            *end++ = *next;
        } else if (next[1] && !isspace((unsigned char)next[1])) {
            *end++ = ' ';
        }
    }
    *end = '\0';
}

/* objdump does not know our two instructions. */
static const char *name_custom(kl_listing *listing, const kl_cpu *cpu, uint32_t bits)
{
    kl_instruction instruction;
    kl_decode_rv32(&instruction, bits, 0, cpu->features);
    const kl_op *op = &instruction.ops[0];
    if (op->kind != KL_OP_SNEIK_P && op->kind != KL_OP_SNEIK_Q) {
        return NULL;
    }
    const uint32_t target = op->target == KL_NO_TARGET ? 0 : op->target;
    return kl_arena_format(
        &listing->arena, "sneik.%c %s,%s,%s", op->kind == KL_OP_SNEIK_P ? 'p' : 'q',
        kl_cpu_register_name(cpu, target).text, kl_cpu_register_name(cpu, op->a).text,
        kl_cpu_register_name(cpu, op->b).text);
}

/* An instruction's line is "ADDRESS:", its bits and its text, with tabs between them. */
static void read_line(kl_listing *listing, const kl_cpu *cpu, char *line)
{
    char *rest = NULL;
    entry found = {.address = (uint32_t)strtoul(line, &rest, 16)};
    char *text = rest > line && kl_starts_with(rest, ":\t") ? strchr(rest + 2, '\t') : NULL;
    if (!text) {
        return;
    }
    if (cpu->features & KL_CPU_SNEIK) {
        found.text = name_custom(listing, cpu, (uint32_t)strtoul(rest + 2, NULL, 16));
    }
    if (!found.text) {
        tidy(text + 1, cpu->family);
        found.text = kl_arena_string(&listing->arena, text + 1);
    }
    KL_PUSH(listing->entries, found);
}

static int compare_entries(const void *left, const void *right)
{
    const entry *a = left;
    const entry *b = right;
    return (a->address > b->address) - (a->address < b->address);
}

kl_listing *kl_listing_new(const kl_image *image)
{
    kl_listing *listing = kl_alloc(1, sizeof *listing);
    kl_text output = {0};
    for (char *rest = run_objdump(image, &output) ? output.bytes : NULL; rest;) {
        read_line(listing, kl_image_cpu(image), strsep(&rest, "\n"));
    }
    kl_text_free(&output);
    if (listing->entries.count > 0) {
        qsort(listing->entries.items, listing->entries.count, sizeof(entry), compare_entries);
    }
    return listing;
}

void kl_listing_free(kl_listing *listing)
{
    if (listing) {
        free(listing->entries.items);
        kl_arena_free(&listing->arena);
        free(listing);
    }
}

const char *kl_listing_text(const kl_listing *listing, uint32_t address)
{
    const entry wanted = {.address = address};
    const entry *found = listing->entries.count == 0
                             ? NULL
                             : bsearch(&wanted, listing->entries.items, listing->entries.count,
                                       sizeof(entry), compare_entries);
    return found ? found->text : "";
}
