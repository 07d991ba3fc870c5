/* The members of a firmware's design.json, but for its buffers. Declared in design/reader.h. */
#include <stdlib.h>
#include <string.h>

#include "base/file.h"
#include "design/reader.h"

enum {
    MAX_BLOCKS = 256,
    MAX_RANDOM_CYCLES = 1000 * 1000
};

static bool read_argument(const kl_design_reader *reader, const kl_firmware *firmware,
                          const json_t *list, size_t index, const char **word)
{
    kl_arena *arena = &reader->design->arena;
    const json_t *value = json_array_get(list, index);
    *word = json_is_integer(value)
                ? kl_arena_format(arena, "%" JSON_INTEGER_FORMAT, json_integer_value(value))
                : kl_arena_string(arena, json_is_string(value) ? json_string_value(value) : "");
    uint32_t number = 0;
    bool is_long = false;
    if (kl_parse_firmware_number(*word, &number, &is_long)) {
        return number <= UINT16_MAX || is_long || strcmp(firmware->cpu, "avr") != 0 ||
               KL_REFUSE(reader, list, "on AVR a number has 16 bits; write \"%sL\" for 32", *word);
    }
    return kl_firmware_buffer_named(firmware, *word) ||
           KL_REFUSE(reader, list,
                     "argument %zu, '%s', is neither a buffer's name nor a number from 0 to "
                     "2^32 - 1",
                     index + 1, *word);
}

static bool read_call(const kl_design_reader *reader, const kl_firmware *firmware, json_t *object,
                      kl_firmware_call *call)
{
    static const char *const keys[] = {"function", "arguments", NULL};
    json_t *list = NULL;
    if (!json_is_object(object)) {
        return KL_REFUSE(reader, object,
                         "a call is an object with a \"function\" and its \"arguments\"");
    }
    kl_reader_check_keys(reader, object, keys);
    if (!kl_reader_text(reader, object, "function", true, &call->function) ||
        !kl_reader_member(reader, object, "arguments", JSON_ARRAY, false, &list)) {
        return false;
    }
    if (json_array_size(list) > KL_MAX_ARGUMENTS) {
        return KL_REFUSE(reader, list, "a call has at most %d arguments", KL_MAX_ARGUMENTS);
    }
    bool ok = true;
    for (size_t i = 0; ok && i < json_array_size(list); i++) {
        ok = read_argument(reader, firmware, list, i, &call->arguments[i]);
    }
    return ok;
}

static bool read_setup(const kl_design_reader *reader, kl_firmware *firmware)
{
    json_t *setup = json_object_get(reader->root, "setup");
    if (!json_is_array(setup)) {
        return !setup || json_is_null(setup) || read_call(reader, firmware, setup, firmware->setup);
    }
    bool ok = json_array_size(setup) <= KL_MAX_SETUPS ||
              KL_REFUSE(reader, setup, "\"setup\" has at most %d calls", KL_MAX_SETUPS);
    for (size_t i = 0; ok && i < json_array_size(setup); i++) {
        ok = read_call(reader, firmware, json_array_get(setup, i), &firmware->setup[i]);
    }
    return ok;
}

static bool read_calls(const kl_design_reader *reader, kl_firmware *firmware)
{
    json_t *entry = NULL;
    json_t *finish = NULL;
    json_t *alarm = NULL;
    if (!kl_reader_member(reader, reader->root, "returns_alarm", JSON_TRUE, false, &alarm)) {
        return false;
    }
    firmware->returns_alarm = json_is_true(alarm);
    return read_setup(reader, firmware) &&
           kl_reader_member(reader, reader->root, "entry", JSON_OBJECT, true, &entry) &&
           read_call(reader, firmware, entry, &firmware->entry) &&
           kl_reader_member(reader, reader->root, "finish", JSON_OBJECT, false, &finish) &&
           (!finish || read_call(reader, firmware, finish, &firmware->finish));
}

static bool takes(const kl_firmware_call *call, const char *name)
{
    for (const char *const *word = call->arguments; *word; word++) {
        if (strcmp(*word, name) == 0) {
            return true;
        }
    }
    return false;
}

/* A secret that never reaches the code would pass every assessment. */
static bool check_all_reached(const kl_design_reader *reader, const kl_firmware *firmware)
{
    const json_t *list = json_object_get(reader->root, "buffers");
    for (size_t i = 0; firmware->buffers[i].name; i++) {
        const char *name = firmware->buffers[i].name;
        bool reached = firmware->buffers[i].symbol || takes(&firmware->entry, name) ||
                       takes(&firmware->finish, name);
        for (size_t call = 0; call < KL_MAX_SETUPS; call++) {
            reached |= takes(&firmware->setup[call], name);
        }
        if (!reached) {
            return KL_REFUSE(reader, json_array_get(list, i),
                             "no call takes the buffer '%s'; add it to some \"arguments\", or name "
                             "the variable that holds it as its \"symbol\"",
                             name);
        }
    }
    return true;
}

static bool read_random_source(const kl_design_reader *reader, kl_firmware *firmware)
{
    static const char *const keys[] = {"address", "cycles", NULL};
    json_t *source = NULL;
    if (!kl_reader_member(reader, reader->root, "random_source", JSON_OBJECT, false, &source)) {
        return false;
    }
    if (!source) {
        return true;
    }
    kl_reader_check_keys(reader, source, keys);
    const json_t *address = json_object_get(source, "address");
    bool is_long = false;
    const bool has_address =
        json_is_integer(address)
            ? kl_reader_count(reader, source, "address", 1, UINT32_MAX, &firmware->random_address)
            : kl_parse_firmware_number(kl_json_string(source, "address"), &firmware->random_address,
                                       &is_long);
    if (!has_address || firmware->random_address == 0) {
        return KL_REFUSE(reader, source,
                         "\"random_source\" needs an \"address\", such as \"0x50060808\"");
    }
    return kl_reader_count(reader, source, "cycles", 0, MAX_RANDOM_CYCLES,
                           &firmware->random_cycles);
}

static bool read_sizes(const kl_design_reader *reader, kl_firmware *firmware)
{
    const json_t *root = reader->root;
    const kl_model *model = reader->design->model;
    firmware->blocks = 1;
    return kl_reader_count(reader, root, "blocks", 1, MAX_BLOCKS, &firmware->blocks) &&
           kl_reader_count(reader, root, "bytes", 1, INT32_MAX, &firmware->bytes) &&
           kl_reader_count(reader, root, "instruction_limit", 1, UINT32_MAX,
                           &firmware->instruction_limit) &&
           (firmware->blocks == 1 || (model && !kl_is_message_model(model)) ||
            KL_REFUSE(reader, json_object_get(root, "blocks"),
                      "\"blocks\" needs a block cipher as the \"algorithm\""));
}

static bool read_elf(const kl_design_reader *reader, kl_firmware *firmware)
{
    if (!kl_reader_text(reader, reader->root, "elf", true, &firmware->elf)) {
        return false;
    }
    char *folder = kl_path_folder(reader->design->path);
    char *path = kl_path_join(folder, firmware->elf);
    firmware->elf = kl_arena_string(&reader->design->arena, path);
    free(path);
    free(folder);
    return true;
}

bool kl_reader_firmware(const kl_design_reader *reader)
{
    kl_design *design = reader->design;
    kl_firmware *firmware = kl_arena_alloc(&design->arena, 1, sizeof *firmware);
    design->firmware = firmware;
    const bool ok = read_elf(reader, firmware) &&
                    kl_reader_text(reader, reader->root, "cpu", true, &firmware->cpu) &&
                    read_sizes(reader, firmware) && kl_reader_buffers(reader, firmware) &&
                    read_calls(reader, firmware) && check_all_reached(reader, firmware) &&
                    read_random_source(reader, firmware);
    design->top = firmware->entry.function;
    design->lines.cpu = kl_reader_line(reader, json_object_get(reader->root, "cpu"));
    return ok;
}
