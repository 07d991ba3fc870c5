/* The project's conventions for JSON, on top of Jansson. */
#ifndef KL_BASE_JSON_H
#define KL_BASE_JSON_H

#include <jansson.h>

#include "base/text.h"

/* A new result document: {"format": 1, "command": ..., "tools": {"keylathe": ...}}. */
json_t *kl_json_result(const char *command);

/* A JSON string from any bytes, such as a path. Invalid UTF-8 becomes U+FFFD. */
json_t *kl_json_text(const char *text);
json_t *kl_json_text_or_null(const char *text);

json_t *kl_json_count(uint64_t count);

/* A string of two lower-case digits a byte. */
json_t *kl_json_hex(const uint8_t *bytes, size_t count);

/* Appends a formatted string to a list. */
void kl_json_append_text(json_t *list, const char *format, ...) KL_PRINTF(2);

/* The member's value, or 0 and "" when it is missing or of another type. */
double kl_json_number(const json_t *object, const char *key);
const char *kl_json_string(const json_t *object, const char *key) KL_NEVER_NULL;

/* Syntax errors and repeated keys are bad input, reported as NAME:LINE:COLUMN. */
json_t *kl_json_parse(const char *text, const char *name, kl_error *error);
json_t *kl_json_read(const char *path, kl_error *error);

/* Indented, with a final newline. */
void kl_json_format(kl_text *text, const json_t *value);
bool kl_json_write(const char *path, const json_t *value, kl_error *error);
void kl_json_print(const json_t *value);

/* A result's `notes`, which it makes if need be. */
json_t *kl_notes_of(json_t *document);

#endif
