#include "logic/numbers/scan.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#define OPENERS "[{("
#define CLOSERS "]})"
#define SEPARATORS " \t\f\v,;|&\"\\"

typedef struct {
    kl_number_table *table;
    uint32_t line;
    uint32_t depth;     /* of brackets */
    uint32_t cell_ends; /* commas and semicolons since the last number */
    bool in_square_brackets;
    bool in_comment;
    bool row_is_open;
    bool saw_title; /* since the last row */
    bool is_code;
} scanner;

static bool starts_with(const char *text, const char *start)
{
    return strncasecmp(text, start, strlen(start)) == 0;
}

/* Text pasted from documents has no-break and thin spaces. */
static void blank_unicode_spaces(char *line)
{
    static const char *const spaces[] = {"\xc2\xa0", "\xe2\x80\x89", "\xe2\x80\xaf", "\xe2\x80\x8b",
                                         "\xef\xbb\xbf"};
    for (size_t i = 0; i < KL_COUNT(spaces); i++) {
        for (char *at = strstr(line, spaces[i]); at; at = strstr(at, spaces[i])) {
            memset(at, ' ', strlen(spaces[i]));
        }
    }
}

/* A spreadsheet's failed cell, such as #REF!, is no comment: its row must not vanish. */
static bool is_failed_cell(const char *at)
{
    const size_t name_length = strspn(at + 1, "ABCDEFGHIJKLMNOPQRSTUVWXYZ/0");
    const char after_name = at[1 + name_length];
    return starts_with(at, "#N/A") ||
           (name_length >= 3 && (after_name == '!' || after_name == '?'));
}

static bool starts_line_comment(const char *at)
{
    return (*at == '#' && !is_failed_cell(at)) || *at == '%' || starts_with(at, "//") ||
           starts_with(at, "--");
}

static void blank_comments(scanner *scan, char *line)
{
    for (char *at = line; *at; at++) {
        if (starts_with(at, scan->in_comment ? "*/" : "/*")) {
            scan->in_comment = !scan->in_comment;
            memset(at, ' ', 2);
        } else if (scan->in_comment) {
            *at = ' ';
        } else if (starts_line_comment(at)) {
            *at = '\0';
            return;
        }
    }
}

/* The value of a line "NAME: VALUE" or "NAME = VALUE", or NULL. */
static const char *setting_value(scanner *scan, const char *line, const char *name)
{
    line += strspn(line, SEPARATORS);
    if (!starts_with(line, name)) {
        return NULL;
    }
    line += strlen(name);
    line += strspn(line, " \t");
    if (*line != ':' && *line != '=') {
        return NULL;
    }
    line += 1 + strspn(line + 1, SEPARATORS);
    size_t length = strcspn(line, ",;\"");
    while (length > 0 && isspace((unsigned char)line[length - 1])) {
        length--;
    }
    return kl_arena_substring(&scan->table->arena, line, length);
}

static bool set_radix(scanner *scan, const char *value, kl_error *error)
{
    kl_number_table *table = scan->table;
    kl_radix radix = KL_RADIX_UNKNOWN;
    if (!kl_radix_parse(value, &radix, error)) {
        kl_error_prefix(error, "%s:%u", table->name, scan->line);
        return false;
    }
    if (table->radix && table->radix != radix) {
        return KL_FAIL(error, KL_BAD_INPUT,
                       "%s:%u: 'radix: %s' contradicts --radix or an earlier line; drop one",
                       table->name, scan->line, value);
    }
    table->radix = radix;
    return true;
}

/* NumPy saves 3 as 3.000000000000000000e+00. This respells such a word as 3.0. */
static const char *without_exponent(scanner *scan, const char *word)
{
    char *end = NULL;
    const double value =
        isdigit((unsigned char)*word) && strcasestr(word, "e+") ? strtod(word, &end) : 0;
    const bool is_whole = end && !*end && value <= UINT32_MAX && value == (uint32_t)value;
    return is_whole ? kl_arena_format(&scan->table->arena, "%.1f", value) : word;
}

/* The word at `at`, without the quotes that Python and spreadsheets put round text. */
static const char *take_word(scanner *scan, const char **at)
{
    const char *start = *at;
    size_t length = strcspn(start, SEPARATORS OPENERS CLOSERS);
    *at += length;
    if (length > 1 && start[0] == '\'' && start[length - 1] == '\'') {
        start++;
        length -= 2;
    }
    return without_exponent(scan, kl_arena_substring(&scan->table->arena, start, length));
}

static bool has_three_letters_running(const char *word)
{
    size_t run = 0;
    for (; *word && run < 3; word++) {
        run = isalpha((unsigned char)*word) || (unsigned char)*word >= 0x80 ? run + 1 : 0;
    }
    return run == 3;
}

/* A row with a slip in it must be refused, not skipped, so a title has to be mostly words. */
static bool is_title(scanner *scan, const char *line)
{
    size_t numbers = 0;
    size_t others = 0;
    size_t words = 0;
    size_t slips = 0;
    while (*(line += strspn(line, SEPARATORS OPENERS CLOSERS))) {
        const char *word = take_word(scan, &line);
        const char *after_sign = word + strspn(word, "+-");
        kl_number number;
        if (kl_number_parse(word, scan->line, &number)) {
            numbers++;
        } else if (has_three_letters_running(word) && !starts_with(word, "0x")) {
            words++;
        } else if (isdigit((unsigned char)*after_sign)) {
            slips++;
        } else {
            others++;
        }
    }
    return words > 0 ? words + others + slips >= numbers : others > numbers + slips;
}

static bool holds_one_word(const char *text)
{
    text += strspn(text, SEPARATORS);
    text += strcspn(text, SEPARATORS);
    return text[strspn(text, SEPARATORS)] == '\0';
}

/* What follows "NAME =" or the name of a call such as "array(", or NULL. */
static const char *declared_value(const char *line)
{
    const char *call = strchr(line, '(');
    if (call && call > line && isalpha((unsigned char)call[-1]) && call[1] == '[') {
        return call;
    }
    const char *equals = strchr(line, '=');
    return equals ? equals + 1 : NULL;
}

/* Where the numbers start in a line outside all brackets, past any declaration or label. */
static const char *skip_heading(scanner *scan, const char *line)
{
    const char *end = line + strlen(line);
    const char *value = declared_value(line);
    if (value) {
        const char *bracket = strpbrk(value, "[{");
        const bool is_scalar = holds_one_word(value) && !strchr(value, '(');
        scan->saw_title = true;
        return bracket ? bracket : (is_scalar || is_title(scan, value) ? end : value);
    }
    const char *colon = strrchr(line, ':');
    if (colon && !holds_one_word(colon + 1) && !is_title(scan, colon + 1)) {
        return colon + 1;
    }
    if (colon || is_title(scan, line)) {
        scan->saw_title = true;
        return end;
    }
    return line;
}

static bool add_number(scanner *scan, const char *word, kl_error *error)
{
    kl_number_table *table = scan->table;
    kl_number number;
    if (!kl_number_parse(word, scan->line, &number)) {
        return KL_FAIL(error, KL_BAD_INPUT,
                       "%s:%u: '%.40s' is not a whole number in hex or decimal; if the line is a "
                       "remark, start it with #",
                       table->name, scan->line, word);
    }
    if (scan->row_is_open && scan->cell_ends > 1) {
        return KL_FAIL(error, KL_BAD_INPUT, "%s:%u: the cell before '%.40s' is empty; fill it in",
                       table->name, scan->line, word);
    }
    scan->cell_ends = 0;
    if (!scan->row_is_open) {
        kl_number_row row = {.first = table->numbers.count, .line = scan->line};
        if (table->rows.count > 0) {
            row.section = table->rows.items[table->rows.count - 1].section + scan->saw_title;
        }
        KL_PUSH(table->rows, row);
        scan->row_is_open = true;
        scan->saw_title = false;
    }
    KL_PUSH(table->numbers, number);
    table->rows.items[table->rows.count - 1].count++;
    return true;
}

static void pass_punctuation(scanner *scan, char mark)
{
    scan->cell_ends += mark == ',' || mark == ';';
    if (strchr(OPENERS, mark)) {
        scan->depth++;
        scan->in_square_brackets = mark == '[';
        scan->row_is_open = false;
    } else if (strchr(CLOSERS, mark)) {
        scan->depth -= scan->depth > 0;
        scan->in_square_brackets = false;
        scan->row_is_open = false;
    } else if (mark == ';' && scan->in_square_brackets) {
        scan->row_is_open = false; /* MATLAB's [1 0; 0 1] */
    } else if (mark == ',' && scan->depth > 0) {
        scan->is_code = true;
    }
}

static bool starts_with_number(scanner *scan, const char *at)
{
    kl_number number;
    return kl_number_parse(take_word(scan, &at), scan->line, &number);
}

static bool scan_numbers(scanner *scan, const char *at, kl_error *error)
{
    bool closed = false;
    bool goes_on = false; /* with numbers, after its brackets */
    while (*at) {
        if (strchr(SEPARATORS OPENERS CLOSERS, *at)) {
            closed = closed || strchr(CLOSERS, *at);
            pass_punctuation(scan, *at++);
            continue;
        }
        if (closed && scan->depth == 0) {
            if (!(goes_on && starts_with_number(scan, at)) && is_title(scan, at)) {
                break; /* such as "dtype=uint8)" */
            }
            goes_on = true;
        }
        if (!add_number(scan, take_word(scan, &at), error)) {
            return false;
        }
    }
    scan->row_is_open = scan->row_is_open && scan->depth >= 2;
    return true;
}

static bool scan_line(scanner *scan, char *line, kl_error *error)
{
    blank_unicode_spaces(line);
    blank_comments(scan, line);
    if (scan->depth > 0) {
        return scan_numbers(scan, line, error);
    }
    const char *radix = setting_value(scan, line, "radix");
    if (radix) {
        return set_radix(scan, radix, error);
    }
    const char *polynomial = setting_value(scan, line, "poly");
    if (polynomial) {
        scan->table->polynomial = polynomial;
        return true;
    }
    return scan_numbers(scan, skip_heading(scan, line), error);
}

bool kl_number_scan(const char *text, kl_number_table *table, bool *is_code, kl_error *error)
{
    scanner scan = {.table = table};
    bool ok = true;
    while (ok && *text) {
        const size_t length = strcspn(text, "\r\n");
        scan.line++;
        ok = scan_line(&scan, kl_arena_substring(&table->arena, text, length), error);
        text += length;
        text += starts_with(text, "\r\n") ? 2 : *text != '\0';
    }
    if (ok && (scan.in_comment || scan.depth > 0)) {
        return KL_FAIL(error, KL_BAD_INPUT, "%s:%u: the file ends inside %s; is it cut short?",
                       table->name, scan.line, scan.in_comment ? "a comment" : "brackets");
    }
    *is_code = scan.is_code;
    return ok;
}
