#include "base/json.h"

#include <stdlib.h>
#include <string.h>

#include "base/bounded_file.h"
#include "base/console.h"
#include "base/file.h"

enum {
    MAX_FILE_MIB = 256
};

json_t *kl_json_result(const char *command)
{
    return json_pack("{s:i, s:s, s:{s:s}}", "format", 1, "command", command, "tools", "keylathe",
                     KL_VERSION);
}

/* The length of the valid UTF-8 character at `text`, as Jansson judges it, or 0. */
static size_t character_length(const char *text)
{
    for (size_t length = 1; length <= strnlen(text, 4); length++) {
        json_t *character = json_stringn(text, length);
        if (character) {
            json_decref(character);
            return length;
        }
    }
    return 0;
}

json_t *kl_json_text(const char *text)
{
    json_t *string = json_string(text);
    if (string) {
        return string;
    }
    kl_text mended = {0};
    while (*text) {
        const size_t length = character_length(text);
        if (length > 0) {
            kl_text_append(&mended, text, length);
        } else {
            kl_text_add(&mended, "\xef\xbf\xbd");
        }
        text += length > 0 ? length : 1;
    }
    string = json_string(kl_text_string(&mended));
    kl_text_free(&mended);
    return string;
}

json_t *kl_json_text_or_null(const char *text)
{
    return text ? kl_json_text(text) : json_null();
}

json_t *kl_json_count(uint64_t count)
{
    return json_integer((json_int_t)count);
}

json_t *kl_json_hex(const uint8_t *bytes, size_t count)
{
    kl_text text = {0};
    kl_text_add_hex(&text, bytes, count);
    json_t *string = json_string(kl_text_string(&text));
    kl_text_free(&text);
    return string;
}

void kl_json_append_text(json_t *list, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    char *text = kl_vformat(format, arguments);
    va_end(arguments);
    json_array_append_new(list, kl_json_text(text));
    free(text);
}

double kl_json_number(const json_t *object, const char *key)
{
    return json_number_value(json_object_get(object, key));
}

const char *kl_json_string(const json_t *object, const char *key)
{
    const char *value = json_string_value(json_object_get(object, key));
    return value ? value : "";
}

json_t *kl_json_parse(const char *text, const char *name, kl_error *error)
{
    json_error_t fault;
    json_t *value = json_loads(text, JSON_REJECT_DUPLICATES, &fault);
    if (!value && json_error_code(&fault) == json_error_stack_overflow) {
        kl_error_set(error, KL_BAD_INPUT, "%s:%d:%d: values are nested deeper than the limit of %d",
                     name, fault.line, fault.column, JSON_PARSER_MAX_DEPTH);
    } else if (!value) {
        kl_error_set(error, KL_BAD_INPUT, "%s:%d:%d: not valid JSON: %s", name, fault.line,
                     fault.column, fault.text);
    }
    return value;
}

json_t *kl_json_read(const char *path, kl_error *error)
{
    kl_text content = {0};
    json_t *value = NULL;
    if (kl_read_bounded_text(path, MAX_FILE_MIB, &content, error)) {
        value = kl_json_parse(kl_text_string(&content), path, error);
    }
    kl_text_free(&content);
    return value;
}

static int append_chunk(const char *chunk, size_t length, void *text)
{
    kl_text_append(text, chunk, length);
    return 0;
}

void kl_json_format(kl_text *text, const json_t *value)
{
    /* Ten digits are more than any figure means, and survive being read and written again. */
    json_dump_callback(value, append_chunk, text, JSON_INDENT(2) | JSON_REAL_PRECISION(10));
    kl_text_add(text, "\n");
}

bool kl_json_write(const char *path, const json_t *value, kl_error *error)
{
    kl_text text = {0};
    kl_json_format(&text, value);
    const bool ok = kl_write_text(path, &text, error);
    kl_text_free(&text);
    return ok;
}

void kl_json_print(const json_t *value)
{
    kl_text text = {0};
    kl_json_format(&text, value);
    fputs(kl_text_string(&text), kl_current_console().results);
    kl_text_free(&text);
}

json_t *kl_notes_of(json_t *document)
{
    if (!json_object_get(document, "notes")) {
        json_object_set_new(document, "notes", json_array());
    }
    return json_object_get(document, "notes");
}
