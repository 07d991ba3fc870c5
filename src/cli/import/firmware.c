#include "cli/import/firmware.h"

#include <elf.h>
#include <errno.h>
#include <stdlib.h>
#include <string.h>

#include "base/file.h"
#include "base/temporary_folder.h"
#include "design/firmware/notation.h"
#include "drive/firmware/target.h"

const kl_flag kl_firmware_import_flags[] = {
    {"entry", 0, "CALL", "ELF: the function to assess, as in 'encrypt(out, in, keys)'"},
    {"setup", 0, "CALL", "ELF: one to run first, such as a key schedule; at most two"},
    {"finish", 0, "CALL", "ELF: one to run last, such as an unmasking"},
    {"buffer", 'b', "NAME=ROLE", "ELF: as key=key, in=input or keys=work:176; may be repeated"},
    {"cpu", 0, "CPU", "ELF: the processor (default: from the file)"},
    {"decrypt", 0, NULL, "ELF: the entry decrypts"},
    {"blocks", 0, "N", "ELF: how many blocks one call takes (default 1)"},
    {"random-source", 0, "ADDRESS", "ELF: each load from there gives a fresh random word"},
    {0},
};

bool kl_imports_firmware(const kl_arguments *arguments)
{
    char start[SELFMAG] = {0};
    FILE *file = fopen(arguments->operands.items[0], "rbe");
    const bool is_elf =
        file && fread(start, 1, SELFMAG, file) == SELFMAG && memcmp(start, ELFMAG, SELFMAG) == 0;
    if (file) {
        fclose(file);
    }
    kl_error given;
    return is_elf || !kl_refuse_flags(arguments, kl_firmware_import_flags, "", &given);
}

static bool check_usage(const kl_arguments *arguments, kl_error *error)
{
    static const kl_flag verilog_flags[] = {
        {.name = "top"}, {.name = "include"}, {.name = "define"}, {.name = "parameter"}, {0}};
    if (arguments->operands.count > 1) {
        return KL_FAIL(error, KL_BAD_INPUT, "firmware is one linked ELF file; '%s' is one too many",
                       arguments->operands.items[1]);
    }
    if (!kl_flag_given(arguments, "entry") || !kl_flag_given(arguments, "buffer")) {
        return KL_FAIL(error, KL_BAD_INPUT,
                       "an ELF file needs its entry and buffers, as in --entry 'encrypt(out, in, "
                       "key)' -b out=output -b in=input -b key=key");
    }
    return kl_refuse_flags(arguments, verilog_flags, "is for Verilog, not for an ELF file", error);
}

static bool read_flag(const kl_given_flag *given, kl_firmware *firmware, kl_arena *arena,
                      kl_error *error)
{
    const char *name = given->flag->name;
    bool is_long = false;
    if (strcmp(name, "buffer") == 0) {
        return kl_add_buffer_notation(firmware, given->value, arena, error);
    }
    if (strcmp(name, "setup") == 0) {
        kl_firmware_call *call = &firmware->setup[firmware->setup[0].function ? 1 : 0];
        return call->function ? KL_FAIL(error, KL_BAD_INPUT, "there is room for %d", KL_MAX_SETUPS)
                              : kl_parse_call_notation(call, given->value, arena, error);
    }
    if (strcmp(name, "entry") == 0 || strcmp(name, "finish") == 0) {
        return kl_parse_call_notation(*name == 'e' ? &firmware->entry : &firmware->finish,
                                      given->value, arena, error);
    }
    return strcmp(name, "random-source") != 0 ||
           (kl_parse_firmware_number(given->value, &firmware->random_address, &is_long) &&
            firmware->random_address != 0) ||
           KL_FAIL(error, KL_BAD_INPUT, "'%s' is no address, such as 0x50060808", given->value);
}

static bool read_firmware(const kl_arguments *arguments, kl_firmware *firmware, kl_arena *arena,
                          kl_error *error)
{
    for (size_t i = 0; i < arguments->flags.count; i++) {
        if (!read_flag(&arguments->flags.items[i], firmware, arena, error)) {
            kl_error_prefix(error, "--%s", arguments->flags.items[i].flag->name);
            return false;
        }
    }
    const char *name = kl_flag_text(arguments, "cpu");
    const kl_cpu *cpu =
        name ? kl_cpu_named(name, error) : kl_image_guess_cpu(arguments->operands.items[0], error);
    uint64_t blocks = 1;
    const bool ok = cpu && kl_flag_integer(arguments, "blocks", 1, INT32_MAX, &blocks, error);
    firmware->cpu = cpu ? cpu->name : NULL;
    firmware->blocks = (uint32_t)blocks;
    return ok;
}

/* Where the model lets a length vary, it is that of the buffers. */
static void add_lengths(const kl_model *model, const kl_firmware *firmware, json_t *draft)
{
    const uint32_t input = kl_firmware_value_bytes(firmware, KL_VALUE_INPUT);
    const uint32_t output = kl_firmware_value_bytes(firmware, KL_VALUE_OUTPUT);
    kl_add_lengths_json(model->input_varies ? input : 0, model->output_varies ? output : 0, draft);
}

static json_t *draft_of(const kl_arguments *arguments, const kl_firmware *firmware)
{
    kl_error checked_before;
    const char *algorithm = kl_flag_text(arguments, "algorithm");
    json_t *draft =
        json_pack("{s:i, s:s*, s:s*}", "format", KL_DESIGN_FORMAT, "algorithm", algorithm,
                  "direction", kl_flag_given(arguments, "decrypt") ? "decrypt" : NULL);
    if (algorithm) {
        add_lengths(kl_model_find(algorithm, &checked_before), firmware, draft);
    }
    kl_firmware_add_json(firmware, draft);
    return draft;
}

/* The file and line are of a draft that the user never sees. */
static void drop_place(const char *path, kl_error *error)
{
    const size_t length = strlen(path);
    if (strncmp(error->message, path, length) == 0) {
        const char *rest = error->message + length;
        rest += strspn(rest, ":0123456789");
        rest += *rest == ' ';
        memmove(error->message, rest, strlen(rest) + 1);
    }
}

static bool try_draft(const json_t *draft, kl_error *error)
{
    kl_temporary_folder folder;
    if (!kl_temporary_folder_open(&folder, NULL, error)) {
        return false;
    }
    char *path = kl_path_join(folder.path, "design.json");
    kl_target target = {0};
    const bool ok =
        kl_json_write(path, draft, error) && kl_target_open(&target, path, false, error);
    if (!ok) {
        drop_place(path, error);
    }
    kl_target_close(&target);
    kl_temporary_folder_remove(&folder);
    free(path);
    return ok;
}

/* The ELF file stays where it is, so that each new build of it counts. */
static bool write_draft(json_t *draft, const char *elf, const char *folder, const char *path,
                        kl_error *error)
{
    if (!kl_check_spares_source(path, elf, error) || !kl_make_folders(folder, error)) {
        return false;
    }
    char *absolute_folder = realpath(folder, NULL);
    char *relative = kl_path_from(absolute_folder ? absolute_folder : "/", elf);
    json_object_set_new(draft, "elf", kl_json_text(relative));
    free(relative);
    free(absolute_folder);
    return kl_json_write(path, draft, error);
}

static void report(const kl_arguments *arguments, const char *path, json_t *draft)
{
    json_t *doubts = json_array();
    if (!kl_flag_given(arguments, "cpu")) {
        kl_json_append_text(doubts,
                            "Of the simulated processors, %s suits the file best. All cycles and "
                            "leakage will be that one's; --cpu names another.",
                            kl_json_string(draft, "cpu"));
    }
    if (!kl_flag_given(arguments, "algorithm")) {
        kl_json_append_text(doubts, "Without --algorithm, only tvla and fault can run.");
    }
    json_t *result = kl_json_result("import");
    json_object_update_new(result, json_pack("{s:O, s:o}", "design", draft, "doubts", doubts));
    if (kl_flag_given(arguments, "json")) {
        kl_json_print(result);
    } else {
        printf("Wrote %s.\n", path);
        for (size_t i = 0; i < json_array_size(doubts); i++) {
            puts(json_string_value(json_array_get(doubts, i)));
        }
    }
    json_decref(result);
}

bool kl_import_firmware(const kl_arguments *arguments, const char *folder, const char *path,
                        kl_error *error)
{
    char *elf = realpath(arguments->operands.items[0], NULL);
    if (!elf) {
        return KL_FAIL(error, KL_BAD_INPUT, "cannot read %s: %s", arguments->operands.items[0],
                       strerror(errno));
    }
    kl_firmware firmware = {.elf = elf};
    kl_arena arena = {0};
    const bool understood =
        check_usage(arguments, error) && read_firmware(arguments, &firmware, &arena, error);
    json_t *draft = understood ? draft_of(arguments, &firmware) : NULL;
    const bool ok =
        draft && try_draft(draft, error) && write_draft(draft, elf, folder, path, error);
    if (ok) {
        report(arguments, path, draft);
    }
    json_decref(draft);
    kl_arena_free(&arena);
    free(elf);
    return ok;
}
