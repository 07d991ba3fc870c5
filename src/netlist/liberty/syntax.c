#include "netlist/liberty/syntax.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "base/text.h"

enum {
    MAX_NESTING = 32
};

typedef struct {
    const char *at;
    uint32_t line;
    const char *path;
    kl_arena *arena;
    KL_LIST(kl_liberty_value) values;
    kl_error *error;
} parser;

static bool fail(const parser *input, uint32_t line, const char *problem)
{
    return KL_FAIL(input->error, KL_BAD_INPUT, "%s:%u: %s", input->path, line, problem);
}

static bool fail_expecting(const parser *input, const char *expected)
{
    const int shown = (int)KL_MIN(strcspn(input->at, "\n"), (size_t)24);
    if (!*input->at) {
        return KL_FAIL(input->error, KL_BAD_INPUT, "%s:%u: expected %s, but the file ends",
                       input->path, input->line, expected);
    }
    return KL_FAIL(input->error, KL_BAD_INPUT, "%s:%u: expected %s, but found \"%.*s\"",
                   input->path, input->line, expected, shown, input->at);
}

/* The length of a backslash with the line end that it hides, or 0. */
static size_t continuation_length(const char *at)
{
    if (*at != '\\') {
        return 0;
    }
    const size_t length = 1 + strspn(at + 1, " \t");
    return at[length] == '\n' ? length + 1 : 0;
}

static bool starts_comment(const char *at)
{
    return at[0] == '/' && (at[1] == '*' || at[1] == '/');
}

static void advance_to(parser *input, const char *end)
{
    for (; input->at < end; input->at++) {
        input->line += *input->at == '\n';
    }
}

/* Not strstr(), which under AddressSanitizer measures the rest of the file at every comment. */
static const char *comment_end(const char *text)
{
    const char *star = strchr(text, '*');
    while (star && star[1] != '/') {
        star = strchr(star + 1, '*');
    }
    return star;
}

static bool skip_space(parser *input)
{
    for (;;) {
        const char *at = input->at;
        const char *end = at + strspn(at, " \t\n\f\v");
        end += continuation_length(end);
        if (end == at && !starts_comment(at)) {
            return true;
        }
        if (end == at && at[1] == '/') {
            end = at + strcspn(at, "\n");
        } else if (end == at) {
            end = comment_end(at + 2);
            if (!end) {
                return fail(input, input->line, "this comment is never closed");
            }
            end += 2;
        }
        advance_to(input, end);
    }
}

static bool read_string(parser *input)
{
    const char *start = input->at + 1;
    const char *end = start + strcspn(start, "\"\\");
    while (*end == '\\') {
        end += end[1] ? 2 : 1;
        end += strcspn(end, "\"\\");
    }
    if (!*end) {
        return fail(input, input->line, "this string is never closed");
    }
    char *text = kl_arena_alloc(input->arena, (size_t)(end - start) + 1, 1);
    KL_PUSH(input->values, (kl_liberty_value){text, true});
    for (const char *at = start; at < end;) {
        const size_t hidden = continuation_length(at);
        if (hidden == 0) {
            *text++ = *at;
        }
        at += KL_MAX(hidden, (size_t)1);
    }
    advance_to(input, end + 1);
    return true;
}

/* Reads a string, or bare text up to one of `stops` or a comment. */
static bool read_value(parser *input, const char *stops, const char *expected)
{
    if (*input->at == '"') {
        return read_string(input);
    }
    size_t length = 0;
    while (!strchr(stops, input->at[length]) && !starts_comment(input->at + length) &&
           continuation_length(input->at + length) == 0) {
        length++;
    }
    while (length > 0 && isspace((unsigned char)input->at[length - 1])) {
        length--;
    }
    if (length == 0) {
        return fail_expecting(input, expected);
    }
    const char *text = kl_arena_substring(input->arena, input->at, length);
    KL_PUSH(input->values, (kl_liberty_value){text, false});
    input->at += length;
    return true;
}

static bool accept(parser *input, char symbol)
{
    const bool found = *input->at == symbol;
    input->at += found;
    return found;
}

static bool read_arguments(parser *input)
{
    while (skip_space(input)) {
        if (accept(input, ')')) {
            return true;
        }
        if (!accept(input, ',') && !read_value(input, " \t\n,;(){}\"", "a value or ')'")) {
            return false;
        }
    }
    return false;
}

static bool read_children(parser *input, kl_liberty_node *group, uint32_t depth);

static kl_liberty_node *read_statement(parser *input, uint32_t depth)
{
    size_t length = 0;
    while (isalnum((unsigned char)input->at[length]) || input->at[length] == '_' ||
           input->at[length] == '.') {
        length++;
    }
    if (length == 0) {
        fail_expecting(input, "the name of a Liberty attribute or group");
        return NULL;
    }
    kl_liberty_node *node = kl_arena_alloc(input->arena, 1, sizeof *node);
    node->name = kl_arena_substring(input->arena, input->at, length);
    node->path = input->path;
    node->line = input->line;
    input->at += length;
    input->values.count = 0;

    bool ok = skip_space(input);
    if (ok && accept(input, '(')) {
        node->form = KL_LIBERTY_COMPLEX;
        ok = read_arguments(input);
    } else if (ok) {
        ok = (accept(input, ':') || fail_expecting(input, "':' or '('")) && skip_space(input) &&
             read_value(input, "\n;{}\"", "a value");
    }
    node->value_count = (uint32_t)input->values.count;
    node->values = kl_arena_duplicate(input->arena, input->values.items, input->values.count,
                                      sizeof *node->values);
    ok = ok && skip_space(input);
    if (ok && node->form == KL_LIBERTY_COMPLEX && accept(input, '{')) {
        node->form = KL_LIBERTY_GROUP;
        ok = read_children(input, node, depth + 1);
    }
    return ok ? node : NULL;
}

static bool read_children(parser *input, kl_liberty_node *group, uint32_t depth)
{
    if (depth > MAX_NESTING) {
        return KL_FAIL(input->error, KL_BAD_INPUT,
                       "%s:%u: groups are nested too deeply, beyond the limit of %d; a '}' may be "
                       "missing",
                       input->path, group->line, MAX_NESTING);
    }
    kl_liberty_node **link = &group->children;
    while (skip_space(input)) {
        if (accept(input, '}')) {
            return true;
        }
        if (accept(input, ';')) {
            continue;
        }
        if (!*input->at) {
            return fail(input, group->line,
                        "this group is never closed; the file is cut short or lacks a '}'");
        }
        *link = read_statement(input, depth);
        if (!*link) {
            return false;
        }
        if (depth > 1 && (*link)->form == KL_LIBERTY_GROUP && kl_liberty_is(*link, "cell")) {
            return fail(input, (*link)->line, "a cell starts inside a group that lacks its '}'");
        }
        link = &(*link)->next;
    }
    return false;
}

static kl_liberty_node *read_library(parser *input)
{
    if (!skip_space(input)) {
        return NULL;
    }
    if (!kl_starts_with(input->at, "library")) {
        fail_expecting(input, "a Liberty file's \"library (NAME) {\"");
        return NULL;
    }
    kl_liberty_node *library = read_statement(input, 0);
    bool ok = library && (library->form == KL_LIBERTY_GROUP || fail_expecting(input, "'{'"));
    do {
        ok = ok && skip_space(input);
    } while (ok && accept(input, ';'));
    ok = ok && (!*input->at || fail_expecting(input, "nothing after the library's last '}'"));
    return ok ? library : NULL;
}

kl_liberty_node *kl_liberty_parse(const char *text, const char *path, kl_arena *arena,
                                  kl_error *error)
{
    parser input = {
        .at = text,
        .line = 1,
        .path = kl_arena_string(arena, path),
        .arena = arena,
        .error = error,
    };
    kl_liberty_node *library = read_library(&input);
    free(input.values.items);
    return library;
}

bool kl_liberty_is(const kl_liberty_node *node, const char *name)
{
    return node->name[0] == name[0] && strcmp(node->name, name) == 0;
}

const kl_liberty_node *kl_liberty_find(const kl_liberty_node *node, const char *name)
{
    while (node && !kl_liberty_is(node, name)) {
        node = node->next;
    }
    return node;
}

const kl_liberty_node *kl_liberty_child(const kl_liberty_node *group, const char *name)
{
    return group ? kl_liberty_find(group->children, name) : NULL;
}

const char *kl_liberty_text(const kl_liberty_node *node)
{
    return node && node->value_count > 0 ? node->values[0].text : "";
}

const char *kl_liberty_attribute(const kl_liberty_node *group, const char *name)
{
    return kl_liberty_text(kl_liberty_child(group, name));
}

bool kl_liberty_says(const kl_liberty_node *group, const char *name, const char *value)
{
    return strcasecmp(kl_liberty_attribute(group, name), value) == 0;
}
