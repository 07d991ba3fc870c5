/* The "buffers" of a firmware's design.json. Declared in design/reader.h. */
#include <string.h>

#include "base/hex.h"
#include "design/reader.h"

enum {
    MAX_BUFFER_BYTES = 1024 * 1024,
    MAX_SHARES = 32
};

static bool read_name(const kl_design_reader *reader, const kl_firmware *firmware,
                      const json_t *entry, kl_firmware_buffer *buffer)
{
    if (!kl_reader_text(reader, entry, "name", true, &buffer->name)) {
        return false;
    }
    if (!kl_is_simple_identifier(buffer->name)) {
        return KL_REFUSE(reader, entry, "a buffer's name is a C identifier, and '%s' is none",
                         buffer->name);
    }
    return !kl_firmware_buffer_named(firmware, buffer->name) ||
           KL_REFUSE(reader, entry, "two buffers are called '%s'", buffer->name);
}

static bool may_be_shared(const kl_firmware_buffer *buffer)
{
    return buffer->role == KL_BUFFER_KEY || kl_buffer_holds_input(buffer) ||
           kl_buffer_holds_output(buffer);
}

static bool read_share(const kl_design_reader *reader, const kl_firmware *firmware,
                       const json_t *entry, kl_firmware_buffer *buffer)
{
    const kl_firmware_buffer *first = kl_firmware_buffer_named(firmware, buffer->share_of);
    if (!first || first->share_of || !may_be_shared(first)) {
        return KL_REFUSE(reader, entry,
                         "\"share_of\" must name an earlier key, input, output or state that has "
                         "a \"role\", and '%s' is none",
                         buffer->share_of);
    }
    buffer->role = first->role;
    buffer->is_public = first->is_public;
    return (!json_object_get(entry, "role") && buffer->bytes == 0) ||
           KL_REFUSE(reader, entry,
                     "a share has the \"role\" and \"bytes\" of '%s'; leave them out", first->name);
}

static bool read_role(const kl_design_reader *reader, const json_t *entry,
                      kl_firmware_buffer *buffer)
{
    const char *name = NULL;
    if (!kl_reader_text(reader, entry, "role", true, &name)) {
        return false;
    }
    if (!kl_buffer_role_find(name, &buffer->role, reader->error)) {
        return KL_REFUSE(reader, entry, "%s", reader->error->message);
    }
    return buffer->shares == 1 || may_be_shared(buffer) ||
           KL_REFUSE(reader, entry, "only a key, an input, an output or a state has \"shares\"");
}

/* Leaves the value as plain digits. */
static bool read_value(const kl_design_reader *reader, const json_t *entry,
                       kl_firmware_buffer *buffer)
{
    const bool is_constant = buffer->role == KL_BUFFER_CONSTANT;
    if (!kl_reader_text(reader, entry, "value", is_constant, &buffer->value)) {
        return false;
    }
    if (!is_constant) {
        return !buffer->value || KL_REFUSE(reader, entry, "only a constant has a \"value\"");
    }
    const size_t length = strlen(buffer->value);
    uint8_t *bytes = kl_arena_alloc(&reader->design->arena, length, 1);
    size_t count = 0;
    if (!kl_hex_decode(buffer->value, length, bytes, length, &count, reader->error)) {
        return KL_REFUSE(reader, entry, "\"value\": %s", reader->error->message);
    }
    if (buffer->bytes != 0 && buffer->bytes != count) {
        return KL_REFUSE(reader, entry, "\"value\" has %zu bytes, not %u", count, buffer->bytes);
    }
    kl_text digits = {0};
    kl_text_add_hex(&digits, bytes, count);
    buffer->value = kl_arena_string(&reader->design->arena, kl_text_string(&digits));
    buffer->bytes = (uint32_t)count;
    kl_text_free(&digits);
    return true;
}

static bool read_buffer(const kl_design_reader *reader, const kl_firmware *firmware, json_t *entry,
                        kl_firmware_buffer *buffer)
{
    static const char *const keys[] = {"name",   "role",  "bytes",  "shares", "share_of",
                                       "symbol", "value", "public", NULL};
    if (!json_is_object(entry)) {
        return KL_REFUSE(reader, entry, "a buffer is an object with a \"name\" and a \"role\"");
    }
    kl_reader_check_keys(reader, entry, keys);
    json_t *is_public = NULL;
    if (!read_name(reader, firmware, entry, buffer) ||
        !kl_reader_count(reader, entry, "bytes", 1, MAX_BUFFER_BYTES, &buffer->bytes) ||
        !kl_reader_count(reader, entry, "shares", 1, MAX_SHARES, &buffer->shares) ||
        !kl_reader_text(reader, entry, "share_of", false, &buffer->share_of) ||
        !kl_reader_text(reader, entry, "symbol", false, &buffer->symbol) ||
        !kl_reader_member(reader, entry, "public", JSON_TRUE, false, &is_public)) {
        return false;
    }
    buffer->is_public = json_is_true(is_public);
    return (buffer->share_of ? read_share(reader, firmware, entry, buffer)
                             : read_role(reader, entry, buffer)) &&
           read_value(reader, entry, buffer);
}

static uint32_t model_bytes(const kl_model *model, const kl_firmware *firmware, kl_value_kind kind)
{
    if (kind == KL_VALUE_KEY) {
        return model->key_bytes;
    }
    return firmware->blocks *
           (kind == KL_VALUE_INPUT ? model->block_bytes : kl_model_output_bytes(model));
}

static bool complete_size(const kl_design_reader *reader, const kl_firmware *firmware,
                          const json_t *entry, kl_firmware_buffer *buffer)
{
    const kl_model *model = reader->design->model;
    if (buffer->share_of) {
        buffer->bytes = kl_firmware_buffer_named(firmware, buffer->share_of)->bytes;
    }
    for (int kind = 0; model && buffer->bytes == 0 && kind < KL_VALUE_KIND_COUNT; kind++) {
        if (kl_buffer_holds(buffer, (kl_value_kind)kind)) {
            buffer->bytes = model_bytes(model, firmware, (kl_value_kind)kind);
        }
    }
    return buffer->bytes > 0 ||
           KL_REFUSE(reader, entry, "the buffer '%s' needs its size, as \"bytes\"", buffer->name);
}

static bool check_totals(const kl_design_reader *reader, const kl_firmware *firmware,
                         const json_t *list)
{
    static const char *const names[KL_VALUE_KIND_COUNT] = {"key", "input", "output"};
    const kl_model *model = reader->design->model;
    for (int kind = 0; model && kind < KL_VALUE_KIND_COUNT; kind++) {
        const uint32_t total = kl_firmware_value_bytes(firmware, (kl_value_kind)kind);
        const uint32_t wanted = model_bytes(model, firmware, (kl_value_kind)kind);
        if (total != wanted) {
            return KL_REFUSE(reader, list,
                             "the buffers hold %u bytes of %s, and %s has %u; check their roles "
                             "and sizes%s",
                             total, names[kind], model->name, wanted,
                             kind == KL_VALUE_KEY         ? ""
                             : kl_is_message_model(model) ? ", and \"lengths\""
                                                          : ", and \"blocks\"");
        }
    }
    return true;
}

bool kl_reader_buffers(const kl_design_reader *reader, kl_firmware *firmware)
{
    json_t *list = NULL;
    if (!kl_reader_member(reader, reader->root, "buffers", JSON_ARRAY, true, &list)) {
        return false;
    }
    if (json_array_size(list) == 0 || json_array_size(list) > KL_MAX_BUFFERS) {
        return KL_REFUSE(reader, list, "there must be from 1 to %d buffers", KL_MAX_BUFFERS);
    }
    for (size_t i = 0; i < json_array_size(list); i++) {
        json_t *entry = json_array_get(list, i);
        kl_firmware_buffer buffer = {.shares = 1};
        if (!read_buffer(reader, firmware, entry, &buffer) ||
            !complete_size(reader, firmware, entry, &buffer)) {
            return false;
        }
        firmware->buffers[i] = buffer;
    }
    return check_totals(reader, firmware, list);
}
