#include "base/json_lines.h"

#include <stdlib.h>
#include <string.h>

typedef struct {
    const char *at;
    uint32_t line;
    kl_json_lines lines;
} walk;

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

/* Moves past the first token of the next value. */
static void pass_value(walk *text)
{
    while (*text->at) {
        if (strchr(" \t\r\n,:]}", *text->at)) {
            text->line += *text->at++ == '\n';
            continue;
        }
        text->at = skip_token(text->at);
        const bool is_key = text->at[strspn(text->at, " \t\r\n")] == ':';
        if (!is_key) {
            return;
        }
    }
}

/* Jansson keeps members in the order of the text. */
static void add_places(walk *text, json_t *value)
{
    pass_value(text);
    KL_PUSH(text->lines, (kl_json_place){value, text->line});
    for (size_t i = 0; i < json_array_size(value); i++) {
        add_places(text, json_array_get(value, i));
    }
    for (void *at = json_object_iter(value); at; at = json_object_iter_next(value, at)) {
        add_places(text, json_object_iter_value(at));
    }
}

static int compare_values(const void *left, const void *right)
{
    const uintptr_t first = (uintptr_t)((const kl_json_place *)left)->value;
    const uintptr_t second = (uintptr_t)((const kl_json_place *)right)->value;
    return (first > second) - (first < second);
}

kl_json_lines kl_json_lines_of(const char *text, json_t *root)
{
    walk reading = {.at = text, .line = 1};
    add_places(&reading, root);
    kl_json_place *places = reading.lines.items;
    qsort(places, reading.lines.count, sizeof *places, compare_values);
    size_t last = 0;
    for (size_t i = 1; i < reading.lines.count; i++) {
        if (places[i].value != places[last].value) {
            places[++last] = places[i];
        }
        places[last].line = KL_MIN(places[last].line, places[i].line);
    }
    reading.lines.count = last + 1;
    return reading.lines;
}

uint32_t kl_json_line(const kl_json_lines *lines, const json_t *value)
{
    const kl_json_place wanted = {.value = value};
    const kl_json_place *found =
        bsearch(&wanted, lines->items, lines->count, sizeof wanted, compare_values);
    return found ? found->line : 1;
}
