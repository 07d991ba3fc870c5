#include "netlist/spef_syntax.h"

#include <ctype.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "base/file.h"
#include "base/name_map.h"

enum {
    MAX_NAME_LENGTH = 4096,
    MAX_NET_PF = 1000 * 1000
};

typedef struct {
    const char *path;
    const char *at;
    uint32_t line;
    kl_text word; /* empty at the end of the file */
    kl_spef *spef;
    kl_error *error;

    double unit_pf; /* 0 until the header gives it */
    bool totals_include_pins;
    char divider;
    char bus_open;
    char bus_close;
    kl_name_map indices; /* from "*12" into `mapped` */
    KL_LIST(const char *) mapped;
} parser;

KL_PRINTF(2) static bool refuse(const parser *parse, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    kl_error_at_line(parse->error, parse->path, parse->line, format, arguments);
    va_end(arguments);
    return false;
}

static void skip_to(parser *parse, const char *end)
{
    for (; parse->at < end; parse->at++) {
        parse->line += *parse->at == '\n';
    }
}

static void skip_blanks(parser *parse)
{
    for (;;) {
        skip_to(parse, parse->at + strspn(parse->at, " \t\n\f\v"));
        if (kl_starts_with(parse->at, "//")) {
            parse->at += strcspn(parse->at, "\n");
        } else if (kl_starts_with(parse->at, "/*")) {
            const char *end = strstr(parse->at + 2, "*/");
            skip_to(parse, end ? end + 2 : parse->at + strlen(parse->at));
        } else {
            return;
        }
    }
}

static const char *word(const parser *parse)
{
    return kl_text_string(&parse->word);
}

/* A quoted string is one word, and keeps its quotes. */
static const char *next_word(parser *parse)
{
    skip_blanks(parse);
    const char *start = parse->at;
    if (*start == '"') {
        parse->at += 1 + strcspn(start + 1, "\"\n");
        parse->at += *parse->at == '"';
    } else {
        parse->at += strcspn(start, " \t\n\f\v");
    }
    parse->word.length = 0;
    kl_text_append(&parse->word, start, (size_t)(parse->at - start));
    return word(parse);
}

static bool word_is(const parser *parse, const char *keyword)
{
    return strcmp(word(parse), keyword) == 0;
}

static bool is_index(const char *text)
{
    return text[0] == '*' && isdigit((unsigned char)text[1]);
}

static bool is_keyword(const char *text)
{
    return text[0] == '*' && isalpha((unsigned char)text[1]);
}

/* Takes the typical one of a triplet, "best:typical:worst". */
static bool parse_value(const char *text, double *value)
{
    double values[3];
    for (uint32_t count = 0; count < KL_COUNT(values); count++) {
        char *end = NULL;
        values[count] = strtod(text, &end);
        if (end == text || !isfinite(values[count]) || (*end && *end != ':')) {
            return false;
        }
        if (!*end) {
            *value = values[count / 2];
            return count != 1;
        }
        text = end + 1;
    }
    return false;
}

static bool read_unit(parser *parse)
{
    double scale = 0;
    const bool has_scale = parse_value(next_word(parse), &scale) && scale > 0;
    const bool femto = strcasecmp(next_word(parse), "FF") == 0;
    if (!has_scale || (!femto && strcasecmp(word(parse), "PF") != 0)) {
        return refuse(parse, "*C_UNIT needs a positive number and PF or FF");
    }
    parse->unit_pf = scale * (femto ? 1e-3 : 1);
    return true;
}

/* "[]" may also be written "[ ]", and the closing character may be missing. */
static void read_bus_delimiters(parser *parse)
{
    parse->bus_open = *next_word(parse);
    const char *after =
        parse->word.length > 1 ? word(parse) + 1 : parse->at + strspn(parse->at, " \t");
    if (strspn(after, "]})>") > 0) {
        parse->bus_close = *after;
    }
}

static void read_name_map(parser *parse)
{
    while (is_index(next_word(parse))) {
        kl_name_map_set(&parse->indices, kl_arena_string(&parse->spef->names, word(parse)),
                        (uint32_t)parse->mapped.count);
        KL_PUSH(parse->mapped, kl_arena_string(&parse->spef->names, next_word(parse)));
    }
}

static char plain_character(const parser *parse, char character)
{
    if (character == parse->divider) {
        return '.';
    }
    if (character == parse->bus_open) {
        return '[';
    }
    if (character == parse->bus_close) {
        return ']';
    }
    return character;
}

static const char *plain_name(const parser *parse, const char *written)
{
    char *name = kl_arena_string(&parse->spef->names, written);
    char *end = name;
    for (const char *at = written; *at; at++) {
        if (*at == '\\' && at[1]) {
            *end++ = *++at;
        } else {
            *end++ = plain_character(parse, *at);
        }
    }
    *end = '\0';
    return name;
}

/* An entry is a number, one node or two, and a value. */
static bool read_capacitors(parser *parse, double *sum)
{
    while (*next_word(parse) && (!is_keyword(word(parse)) || word_is(parse, "*SC"))) {
        if (word_is(parse, "*SC")) {
            parse->at += strcspn(parse->at, "\n");
            continue;
        }
        const bool numbered = word(parse)[strspn(word(parse), "0123456789")] == '\0';
        next_word(parse);
        double value = 0;
        bool has_value = parse_value(next_word(parse), &value);
        if (!has_value) {
            has_value = parse_value(next_word(parse), &value);
        }
        if (!numbered || !has_value) {
            return refuse(parse, "a *CAP entry needs a number, one or two nodes and a capacitance");
        }
        *sum += value;
    }
    return true;
}

static bool starts_net(const parser *parse)
{
    return word_is(parse, "*D_NET") || word_is(parse, "*R_NET");
}

static bool read_net_heading(parser *parse, kl_spef_net *net)
{
    if (parse->unit_pf == 0) {
        return refuse(parse, "a net comes before *C_UNIT has given the unit of capacitance");
    }
    const char *name = next_word(parse);
    if (is_index(name)) {
        const uint32_t index = kl_name_map_get(&parse->indices, name);
        if (index == KL_NONE) {
            return refuse(parse, "the net %s is not in the *NAME_MAP", name);
        }
        name = parse->mapped.items[index];
    }
    if (strnlen(name, MAX_NAME_LENGTH + 1) > MAX_NAME_LENGTH) {
        return refuse(parse, "a net's name is longer than the limit of %d bytes", MAX_NAME_LENGTH);
    }
    *net = (kl_spef_net){plain_name(parse, name), .includes_pins = parse->totals_include_pins};
    return parse_value(next_word(parse), &net->capacitance_pf) ||
           refuse(parse, "the net %s needs its total capacitance, not \"%.40s\"", net->name,
                  word(parse));
}

/* A net's capacitors never include its pins, so they are preferred to its total. */
static bool read_net(parser *parse)
{
    kl_spef_net net = {0};
    if (!read_net_heading(parse, &net)) {
        return false;
    }
    while (!word_is(parse, "*END")) {
        if (!*word(parse) || starts_net(parse)) {
            return refuse(parse, "the net %s has no *END; is the file cut short?", net.name);
        }
        if (!word_is(parse, "*CAP")) {
            next_word(parse);
            continue;
        }
        double sum = 0;
        if (!read_capacitors(parse, &sum)) {
            return false;
        }
        net = sum != 0 ? (kl_spef_net){net.name, sum, false} : net;
    }
    if (net.capacitance_pf < 0) {
        return refuse(parse, "the net %s has a negative capacitance", net.name);
    }
    /* qflow writes picofarads under a header that says femtofarads. */
    net.capacitance_pf *= parse->spef->by_qflow ? 1 : parse->unit_pf;
    if (net.capacitance_pf > MAX_NET_PF) {
        return refuse(parse, "the net %s has more capacitance than the limit of %d pF", net.name,
                      MAX_NET_PF);
    }
    KL_PUSH(parse->spef->nets, net);
    return true;
}

/* Takes in what the current word begins, and moves on. Unknown words are passed over. */
static bool read_item(parser *parse)
{
    bool ok = true;
    if (word_is(parse, "*NAME_MAP")) {
        read_name_map(parse);
        return true;
    }
    if (starts_net(parse)) {
        ok = read_net(parse);
    } else if (word_is(parse, "*C_UNIT")) {
        ok = read_unit(parse);
    } else if (word_is(parse, "*DIVIDER")) {
        parse->divider = *next_word(parse);
    } else if (word_is(parse, "*BUS_DELIMITER")) {
        read_bus_delimiters(parse);
    } else if (word_is(parse, "*PROGRAM")) {
        parse->spef->by_qflow = strcmp(next_word(parse), "\"qrouter\"") == 0;
    } else if (kl_starts_with(word(parse), "\"PIN_CAP INPUT")) {
        parse->totals_include_pins = true;
    }
    next_word(parse);
    return ok;
}

bool kl_spef_parse(const char *path, kl_spef *spef, kl_error *error)
{
    *spef = (kl_spef){0};
    kl_text content = {0};
    bool ok = kl_read_text_file(path, &content, error);
    parser parse = {path,         kl_text_string(&content), .line = 1,
                    .spef = spef, .error = error,           .divider = '/'};
    if (ok && strcmp(next_word(&parse), "*SPEF") != 0) {
        ok = refuse(&parse, "this is not a SPEF file, which begins with *SPEF");
    }
    while (ok && *word(&parse)) {
        ok = read_item(&parse);
    }
    kl_text_free(&content);
    kl_text_free(&parse.word);
    kl_name_map_free(&parse.indices);
    free(parse.mapped.items);
    return ok;
}

void kl_spef_free(kl_spef *spef)
{
    free(spef->nets.items);
    kl_arena_free(&spef->names);
}
