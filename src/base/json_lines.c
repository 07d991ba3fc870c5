#include "base/json_lines.h"

#include <stdbool.h>
#include <string.h>

/* Counts the values that come before `wanted` in the text. Jansson keeps members in that order. */
static bool count_before(json_t *value, const json_t *wanted, size_t *count)
{
    if (value == wanted) {
        return true;
    }
    (*count)++;
    for (size_t i = 0; i < json_array_size(value); i++) {
        if (count_before(json_array_get(value, i), wanted, count)) {
            return true;
        }
    }
    for (void *at = json_object_iter(value); at; at = json_object_iter_next(value, at)) {
        if (count_before(json_object_iter_value(at), wanted, count)) {
            return true;
        }
    }
    return false;
}

static const char *skip_token(const char *at)
{
    if (*at == '{' || *at == '[') {
        return at + 1;
    }
    if (*at != '"') {
        return at + strcspn(at, " \t\r\n,]}");
    }
    for (at++; *at != '"'; at++) {
        at += *at == '\\';
    }
    return at + 1;
}

uint32_t kl_json_line(const char *text, json_t *root, const json_t *value)
{
    size_t earlier = 0;
    if (!count_before(root, value, &earlier)) {
        return 1;
    }
    uint32_t line = 1;
    for (const char *at = text; *at;) {
        if (strchr(" \t\r\n,:]}", *at)) {
            line += *at++ == '\n';
            continue;
        }
        at = skip_token(at);
        const bool is_key = at[strspn(at, " \t\r\n")] == ':';
        if (!is_key && earlier-- == 0) {
            break;
        }
    }
    return line;
}
