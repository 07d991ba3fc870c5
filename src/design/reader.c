#include "design/reader.h"

#include <ctype.h>
#include <string.h>

enum {
    MAX_CONSTANT_LENGTH = 300 * 1000
};

uint32_t kl_reader_line(const kl_design_reader *reader, const json_t *value)
{
    return kl_json_line(&reader->lines, value);
}

void kl_reader_refuse(const kl_design_reader *reader, const json_t *value, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    kl_error_at_line(reader->error, reader->design->path, kl_reader_line(reader, value), format,
                     arguments);
    va_end(arguments);
}

static const char *type_in_words(json_type type)
{
    switch (type) {
    case JSON_OBJECT:
        return "an object in braces";
    case JSON_ARRAY:
        return "a list in brackets";
    case JSON_STRING:
        return "a string in quotes";
    case JSON_INTEGER:
        return "a whole number";
    default:
        return "true or false";
    }
}

bool kl_reader_member(const kl_design_reader *reader, const json_t *object, const char *key,
                      json_type type, bool required, json_t **member)
{
    *member = json_object_get(object, key);
    if (!*member || json_is_null(*member)) {
        *member = NULL;
        return !required ||
               KL_REFUSE(reader, object, "\"%s\" is missing; it is %s", key, type_in_words(type));
    }
    const json_type found = json_is_boolean(*member) ? JSON_TRUE : json_typeof(*member);
    return found == type ||
           KL_REFUSE(reader, *member, "\"%s\" must be %s", key, type_in_words(type));
}

bool kl_reader_list(const kl_design_reader *reader, const char *key, bool required, uint32_t most,
                    json_t **list)
{
    return kl_reader_member(reader, reader->root, key, JSON_ARRAY, required, list) &&
           (json_array_size(*list) <= most ||
            KL_REFUSE(reader, *list, "\"%s\" has %zu entries, and the limit is %u", key,
                      json_array_size(*list), most));
}

/* Any Verilog identifier, escaped ones too, is printable ASCII without spaces. */
static bool is_verilog_name(const char *name)
{
    for (const char *c = name; *c; c++) {
        if (!isgraph((unsigned char)*c)) {
            return false;
        }
    }
    return *name != '\0';
}

bool kl_reader_name(const kl_design_reader *reader, const json_t *object, const char *key,
                    bool required, const char **name)
{
    json_t *member = NULL;
    if (!kl_reader_member(reader, object, key, JSON_STRING, required, &member)) {
        return false;
    }
    if (member && !is_verilog_name(json_string_value(member))) {
        return KL_REFUSE(reader, member, "\"%s\" must be a Verilog name, not '%s'", key,
                         json_string_value(member));
    }
    if (member) {
        *name = kl_arena_string(&reader->design->arena, json_string_value(member));
    }
    return true;
}

bool kl_reader_text(const kl_design_reader *reader, const json_t *object, const char *key,
                    bool required, const char **text)
{
    json_t *member = NULL;
    if (!kl_reader_member(reader, object, key, JSON_STRING, required, &member)) {
        return false;
    }
    if (member) {
        *text = kl_arena_string(&reader->design->arena, json_string_value(member));
    }
    return !member || **text != '\0' || KL_REFUSE(reader, member, "\"%s\" is empty", key);
}

bool kl_reader_count(const kl_design_reader *reader, const json_t *object, const char *key,
                     uint32_t lowest, uint32_t highest, uint32_t *count)
{
    json_t *member = NULL;
    if (!kl_reader_member(reader, object, key, JSON_INTEGER, false, &member)) {
        return false;
    }
    const json_int_t number = json_integer_value(member);
    if (member && (number < lowest || number > highest)) {
        return KL_REFUSE(reader, member, "\"%s\" must be from %u to %u", key, lowest, highest);
    }
    *count = member ? (uint32_t)number : *count;
    return true;
}

bool kl_reader_constant(const kl_design_reader *reader, const json_t *object, const char *key,
                        kl_bit_string *constant)
{
    kl_arena *arena = &reader->design->arena;
    const json_t *member = json_object_get(object, key);
    const char *text = json_is_integer(member) ? kl_arena_format(arena, "%" JSON_INTEGER_FORMAT,
                                                                 json_integer_value(member))
                                               : kl_json_string(object, key);
    if (strlen(text) > MAX_CONSTANT_LENGTH) {
        return KL_REFUSE(reader, member, "\"%s\" is longer than the limit of %d characters", key,
                         MAX_CONSTANT_LENGTH);
    }
    return !member || kl_parse_constant(arena, text, constant) ||
           KL_REFUSE(reader, member, "\"%s\" must be a number such as 12, \"0x0c\" or \"4'b1100\"",
                     key);
}

void kl_reader_check_keys(const kl_design_reader *reader, json_t *object, const char *const *known)
{
    for (void *at = json_object_iter(object); at; at = json_object_iter_next(object, at)) {
        const char *key = json_object_iter_key(at);
        kl_text names = {0};
        bool is_known = strcmp(key, "comment") == 0;
        for (const char *const *name = known; *name; name++) {
            is_known |= strcmp(*name, key) == 0;
            kl_text_add_item(&names, *name);
        }
        if (!is_known) {
            kl_warn("%s:%u: \"%s\" is ignored; the keys here are %s", reader->design->path,
                    kl_reader_line(reader, json_object_iter_value(at)), key,
                    kl_text_string(&names));
        }
        kl_text_free(&names);
    }
}
