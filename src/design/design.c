#include "design/design.h"

#include <stdlib.h>
#include <string.h>

#include "base/bounded_file.h"
#include "base/file.h"
#include "design/reader.h"

enum {
    MAX_FILE_MIB = 16,
    MAX_CYCLES = 100 * 1000 * 1000
};

static const char *const top_level_keys[] = {
    "format",    "top",          "sources",   "algorithm",       "sboxes",  "direction",
    "clock",     "reset",        "pipelined", "byte_order",      "cycles",  "inputs",
    "outputs",   "include_dirs", "defines",   "parameters",      "buses",   "steps",
    "key_steps", "reset_steps",  "generator", "generators",      "lengths", "stalls",
    "fixed_key", "paths",        "reload",    "key_load_cycles", NULL,
};

static const char *const firmware_keys[] = {
    "format",        "elf",       "cpu",    "algorithm",     "sboxes",
    "direction",     "lengths",   "blocks", "bytes",         "buffers",
    "setup",         "entry",     "finish", "random_source", "instruction_limit",
    "returns_alarm", "generator", NULL,
};

static bool describes_firmware(const json_t *root)
{
    return json_object_get(root, "elf") || json_object_get(root, "cpu");
}

static bool read_format(const kl_design_reader *reader)
{
    json_t *format = NULL;
    if (!json_is_object(reader->root)) {
        return KL_REFUSE(reader, reader->root, "the file must hold one object in braces");
    }
    if (!kl_reader_member(reader, reader->root, "format", JSON_INTEGER, true, &format)) {
        return false;
    }
    if (json_integer_value(format) != KL_DESIGN_FORMAT) {
        return KL_REFUSE(reader, format,
                         "this Keylathe reads format %d, not format %" JSON_INTEGER_FORMAT,
                         KL_DESIGN_FORMAT, json_integer_value(format));
    }
    kl_reader_check_keys(reader, reader->root,
                         describes_firmware(reader->root) ? firmware_keys : top_level_keys);
    return true;
}

static bool read_generators(const kl_design_reader *reader)
{
    kl_design *design = reader->design;
    json_t *list = NULL;
    if (!kl_reader_member(reader, reader->root, "generators", JSON_ARRAY, false, &list)) {
        return false;
    }
    design->generator_count = (uint32_t)json_array_size(list);
    const char **paths = kl_arena_alloc(&design->arena, design->generator_count, sizeof *paths);
    design->generators = paths;
    for (uint32_t i = 0; i < design->generator_count; i++) {
        const json_t *path = json_array_get(list, i);
        if (!json_is_string(path)) {
            return KL_REFUSE(reader, path, "a generator is the path of an instance, in quotes");
        }
        paths[i] = kl_arena_string(&design->arena, json_string_value(path));
    }
    return true;
}

static bool read_reset(const kl_design_reader *reader)
{
    static const char *const keys[] = {"port", "active", NULL};
    json_t *reset = NULL;
    json_t *active = NULL;
    if (!kl_reader_member(reader, reader->root, "reset", JSON_OBJECT, false, &reset)) {
        return false;
    }
    if (!reset) {
        return true;
    }
    kl_reader_check_keys(reader, reset, keys);
    if (!kl_reader_name(reader, reset, "port", true, &reader->design->reset) ||
        !kl_reader_member(reader, reset, "active", JSON_INTEGER, true, &active)) {
        return false;
    }
    const json_int_t level = json_integer_value(active);
    reader->design->reset_active_high = level == 1;
    return level == 0 || level == 1 || KL_REFUSE(reader, active, "\"active\" must be 0 or 1");
}

static bool is_permutation(const uint8_t *sbox)
{
    for (uint32_t value = 0; value < KL_MODEL_SBOX_BYTES; value++) {
        if (!memchr(sbox, (int)value, KL_MODEL_SBOX_BYTES)) {
            return false;
        }
    }
    return true;
}

static bool read_sboxes(const kl_design_reader *reader, const json_t *list, kl_model *model)
{
    if (json_array_size(list) != model->sbox_count) {
        return KL_REFUSE(reader, list, "%s takes %u S-boxes", model->name, model->sbox_count);
    }
    uint8_t *sboxes =
        kl_arena_alloc(&reader->design->arena, model->sbox_count, KL_MODEL_SBOX_BYTES);
    for (size_t i = 0; i < model->sbox_count; i++) {
        const json_t *digits = json_array_get(list, i);
        uint8_t *sbox = &sboxes[i * KL_MODEL_SBOX_BYTES];
        if (!json_is_string(digits) ||
            !kl_parse_hex(json_string_value(digits), sbox, KL_MODEL_SBOX_BYTES)) {
            return KL_REFUSE(reader, digits, "an S-box is a string of 512 hex digits");
        }
        if (!is_permutation(sbox)) {
            return KL_REFUSE(reader, digits, "S-box %zu is not a permutation", i);
        }
    }
    model->sboxes = sboxes;
    return true;
}

static bool read_model(const kl_design_reader *reader)
{
    json_t *name = NULL;
    json_t *sboxes = NULL;
    if (!kl_reader_member(reader, reader->root, "algorithm", JSON_STRING, false, &name) ||
        !kl_reader_member(reader, reader->root, "sboxes", JSON_ARRAY, false, &sboxes)) {
        return false;
    }
    if (!name) {
        return sboxes ? KL_REFUSE(reader, sboxes, "\"sboxes\" needs an \"algorithm\"")
                      : kl_reader_messages(reader, NULL);
    }
    const kl_model *standard = kl_model_find(json_string_value(name), reader->error);
    if (!standard) {
        return KL_REFUSE(reader, name, "%s", reader->error->message);
    }
    kl_model *model = kl_arena_duplicate(&reader->design->arena, standard, 1, sizeof *model);
    reader->design->model = model;
    return kl_reader_messages(reader, model) && (!sboxes || read_sboxes(reader, sboxes, model));
}

/* A member that is one of two words, the first of which is the default. */
static bool read_either(const kl_design_reader *reader, const char *key, const char *usual,
                        const char *other, bool *is_other)
{
    json_t *member = NULL;
    if (!kl_reader_member(reader, reader->root, key, JSON_STRING, false, &member)) {
        return false;
    }
    const char *word = member ? json_string_value(member) : usual;
    *is_other = strcmp(word, other) == 0;
    return *is_other || strcmp(word, usual) == 0 ||
           KL_REFUSE(reader, member, "\"%s\" is \"%s\" or \"%s\", not '%s'", key, usual, other,
                     word);
}

static bool read_timing(const kl_design_reader *reader)
{
    json_t *pipelined = NULL;
    const bool ok =
        kl_reader_member(reader, reader->root, "pipelined", JSON_TRUE, false, &pipelined) &&
        kl_reader_count(reader, reader->root, "cycles", 0, MAX_CYCLES, &reader->design->cycles);
    reader->design->pipelined = json_is_true(pipelined);
    return ok;
}

static void note_lines(const kl_design_reader *reader)
{
    kl_design *design = reader->design;
    design->lines.algorithm = kl_reader_line(reader, json_object_get(reader->root, "algorithm"));
    design->lines.clock = kl_reader_line(reader, json_object_get(reader->root, "clock"));
    design->lines.reset = kl_reader_line(reader, json_object_get(reader->root, "reset"));
    design->lines.inputs = kl_reader_line(reader, json_object_get(reader->root, "inputs"));
    design->lines.outputs = kl_reader_line(reader, json_object_get(reader->root, "outputs"));
}

static bool check_direction(const kl_design_reader *reader)
{
    const kl_design *design = reader->design;
    const bool decrypts = design->decrypts || kl_find_signal(&design->inputs, KL_ROLE_DECRYPT);
    return !decrypts || !design->model || !design->model->has_no_inverse ||
           KL_REFUSE(reader, json_object_get(reader->root, "algorithm"),
                     "%s has no decryption; leave out \"direction\" and the role decrypt",
                     design->model->name);
}

static bool read_hardware(const kl_design_reader *reader)
{
    kl_design *design = reader->design;
    if (describes_firmware(reader->root)) {
        return KL_FAIL(reader->error, KL_BAD_INPUT,
                       "%s describes firmware, which has no gates; the commands for firmware are "
                       "verify, tvla, cpa and fault",
                       design->path);
    }
    note_lines(reader);
    return read_format(reader) && kl_reader_name(reader, reader->root, "top", true, &design->top) &&
           kl_reader_sources(reader) && read_model(reader) && kl_reader_keying(reader) &&
           kl_reader_name(reader, reader->root, "clock", false, &design->clock) &&
           read_reset(reader) && read_timing(reader) && read_generators(reader) &&
           read_either(reader, "direction", "encrypt", "decrypt", &design->decrypts) &&
           read_either(reader, "byte_order", "big", "little", &design->little_endian) &&
           kl_reader_signals(reader, false, &design->inputs) &&
           kl_reader_signals(reader, true, &design->outputs) && kl_reader_reload(reader) &&
           kl_reader_buses(reader) && kl_reader_steps(reader) && check_direction(reader);
}

static bool read_firmware(const kl_design_reader *reader)
{
    return read_format(reader) && read_model(reader) &&
           read_either(reader, "direction", "encrypt", "decrypt", &reader->design->decrypts) &&
           check_direction(reader) && kl_reader_firmware(reader);
}

typedef bool members_reader(const kl_design_reader *reader);

static bool read_file(kl_design *design, members_reader *read_members, kl_error *error)
{
    if (!kl_path_exists(design->path)) {
        return KL_FAIL(error, KL_BAD_INPUT,
                       "%s does not exist; name a design folder, such as one that `keylathe "
                       "generate` wrote",
                       design->path);
    }
    kl_text text = {0};
    kl_design_reader reader = {.design = design, .error = error};
    if (kl_read_bounded_text(design->path, MAX_FILE_MIB, &text, error)) {
        reader.root = kl_json_parse(text.bytes, design->path, error);
    }
    if (reader.root) {
        reader.lines = kl_json_lines_of(text.bytes, reader.root);
    }
    const bool ok = reader.root && read_members(&reader);
    free(reader.lines.items);
    json_decref(reader.root);
    kl_text_free(&text);
    return ok;
}

static kl_design *read_design(const char *path, members_reader *read_members, kl_error *error)
{
    kl_design *design = kl_alloc(1, sizeof *design);
    char *in_folder = kl_path_join(path, "design.json");
    design->path = kl_arena_string(&design->arena, kl_is_folder(path) ? in_folder : path);
    free(in_folder);
    if (!read_file(design, read_members, error)) {
        kl_design_free(design);
        return NULL;
    }
    return design;
}

kl_design *kl_design_read(const char *path, kl_error *error)
{
    return read_design(path, read_hardware, error);
}

kl_design *kl_firmware_design_read(const char *path, kl_error *error)
{
    return read_design(path, read_firmware, error);
}

static bool only_looks(const kl_design_reader *reader)
{
    return describes_firmware(reader->root);
}

bool kl_is_firmware_design(const char *path)
{
    kl_error ignored;
    kl_design *design = read_design(path, only_looks, &ignored);
    const bool is_firmware = design != NULL;
    kl_design_free(design);
    return is_firmware;
}

void kl_design_free(kl_design *design)
{
    if (design) {
        kl_arena_free(&design->arena);
        free(design);
    }
}
