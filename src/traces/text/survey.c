#include "traces/text/survey.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/text.h"
#include "traces/names.h"

enum {
    MAX_LINES = 400,
    MIN_LINES = 60,
    ENOUGH_BYTES = 1 << 20,
    MAX_BYTES = 1 << 28,
    MIN_ROWS_FOR_A_TREND = 4,
    MIN_ROWS_FOR_A_MAJORITY = 8
};

typedef struct {
    uint64_t number;
    char *text;
    kl_cell_list cells;
} surveyed_line;

/* The later half of the lines is taken to show what a row of values looks like. */
typedef struct {
    kl_sheet *sheet;
    kl_cell_test *is_value;
    surveyed_line lines[MAX_LINES];
    size_t count;
    size_t first_row;
    surveyed_line comment; /* the last above all other lines, where NumPy puts its headings */
} survey;

static bool read_lines(survey *self, kl_error *error)
{
    size_t bytes = 0;
    while (self->count < MAX_LINES &&
           bytes < (self->count < MIN_LINES ? MAX_BYTES : ENOUGH_BYTES)) {
        char *line = NULL;
        if (!kl_lines_next(self->sheet->lines, &line, error)) {
            return false;
        }
        if (!line) {
            break;
        }
        if (self->count == 0 && kl_line_is_comment(line)) {
            free(self->comment.text);
            self->comment.text = kl_format("%s", strchr(line, '#') + 1);
        }
        if (!kl_line_is_blank(line)) {
            self->lines[self->count++] = (surveyed_line){
                .number = kl_lines_number(self->sheet->lines),
                .text = kl_format("%s", line),
            };
            bytes += strlen(line);
        }
    }
    return true;
}

/* "3,07" could be two whole numbers, but nobody writes 7 as 07 or zero as -0. */
static bool is_one_column_with_commas(const survey *self)
{
    bool has_proof = false;
    for (size_t i = self->count / 2; i < self->count; i++) {
        const char *text = self->lines[i].text;
        const char *comma = strchr(text, ',');
        double number = 0;
        if (!kl_parse_number(text, &number)) {
            return false;
        }
        has_proof |= comma && ((comma[1] == '0' && comma[2] != '\0') || strpbrk(comma, "eE") ||
                               kl_starts_with(text, "-0,"));
    }
    return has_proof;
}

/* The last line may be a footer, or cut short. */
static char choose_delimiter(const survey *self)
{
    const char *last = self->lines[self->count - 1].text;
    const char *middle = self->lines[self->count * 3 / 4].text;
    const char delimiter = kl_guess_delimiter(strlen(middle) > strlen(last) ? middle : last);
    if (delimiter == ',' && is_one_column_with_commas(self)) {
        return ';';
    }
    return delimiter;
}

static const char *cell_of(const surveyed_line *line, size_t column)
{
    return column < line->cells.count ? line->cells.items[column] : "";
}

static void find_columns(survey *self)
{
    kl_sheet *sheet = self->sheet;
    const size_t enough = self->count < MIN_ROWS_FOR_A_MAJORITY ? 1 : 2;
    size_t widest = 0;
    for (size_t i = 0; i < self->count; i++) {
        widest = KL_MAX(widest, self->lines[i].cells.count);
    }
    sheet->columns = kl_arena_alloc(&sheet->arena, widest, sizeof *sheet->columns);
    for (size_t column = 0; column < widest; column++) {
        size_t values = 0;
        for (size_t i = self->count / 2; values < enough && i < self->count; i++) {
            values += self->is_value(cell_of(&self->lines[i], column));
        }
        /* One row that is too long adds no column, but one value keeps a column among the others.
         */
        const bool has_values = values > 0;
        sheet->columns[column] = (kl_sheet_column){"", "", .has_values = has_values};
        sheet->width = values == enough ? column + 1 : sheet->width;
    }
}

/* Headings such as "b0,b1,b2", which would pass for hex, or "time,0,1,2". */
static bool is_numbered_heading(const kl_sheet *sheet, const surveyed_line *line)
{
    const size_t prefix = strcspn(cell_of(line, 1), "0123456789");
    const unsigned long first = strtoul(cell_of(line, 1) + prefix, NULL, 10);
    const bool is_labelled = strspn(cell_of(line, 0), "0123456789") == 0;
    for (size_t column = 1; column < sheet->width; column++) {
        char *expected = kl_format("%.*s%lu", (int)prefix, cell_of(line, 1), first + column - 1);
        const bool matches = strcmp(expected, cell_of(line, column)) == 0;
        free(expected);
        if (!matches) {
            return false;
        }
    }
    return is_labelled && first <= 1 + (prefix > 0) && sheet->width > 2;
}

typedef enum {
    NO_ROW,
    ROW,
    ROW_IF_THE_NEXT_IS
} line_kind;

/* A row with a few bad cells is still a row, so that it gets an error and is not skipped. When its
 * first cell is the bad one, it could be a setting such as "Scale,0.1,0.2", unless rows follow. */
static line_kind kind_of(const survey *self, const surveyed_line *line)
{
    size_t wanted = 0;
    size_t found = 0;
    bool starts_with_value = false;
    for (size_t column = 0; column < self->sheet->width; column++) {
        if (self->sheet->columns[column].has_values) {
            const bool is_value = self->is_value(cell_of(line, column));
            starts_with_value |= wanted++ == 0 && is_value;
            found += is_value;
        }
    }
    if (starts_with_value) {
        double number = 0;
        const bool is_row = 2 * found >= wanted && (kl_parse_number(cell_of(line, 0), &number) ||
                                                    !is_numbered_heading(self->sheet, line));
        return is_row ? ROW : NO_ROW;
    }
    const bool may_be_row = wanted > 2 && found + 1 == wanted &&
                            !is_numbered_heading(self->sheet, line) &&
                            !kl_names_time(cell_of(line, 0));
    return may_be_row ? ROW_IF_THE_NEXT_IS : NO_ROW;
}

/* The count of lines if there is none. */
static size_t find_first_row(const survey *self)
{
    size_t first = 0;
    for (size_t i = 0; i < self->count; i++) {
        const line_kind kind = kind_of(self, &self->lines[i]);
        if (kind == ROW) {
            return first;
        }
        first = kind == NO_ROW ? i + 1 : first;
    }
    return self->count;
}

static bool is_heading(const kl_sheet *sheet, const surveyed_line *line)
{
    for (size_t column = 1; column < sheet->width; column++) {
        if (sheet->columns[column].has_values && cell_of(line, column)[0] == '\0') {
            return false;
        }
    }
    return true;
}

static void take_heading(kl_sheet *sheet, const surveyed_line *line)
{
    const bool is_whole = is_heading(sheet, line);
    for (size_t column = 0; is_whole && column < sheet->width; column++) {
        sheet->columns[column].upper_heading = sheet->columns[column].heading;
        sheet->columns[column].heading = kl_arena_string(&sheet->arena, cell_of(line, column));
    }
}

/* Nothing but numbers between the headings and the rows is a row that has lost most of its cells.
 */
static bool is_broken_first_row(const survey *self, size_t index)
{
    const surveyed_line *line = &self->lines[index];
    for (size_t column = 0; column < line->cells.count; column++) {
        double number = 0;
        if (cell_of(line, column)[0] != '\0' && !kl_parse_number(cell_of(line, column), &number)) {
            return false;
        }
    }
    return index > 0 && is_heading(self->sheet, &self->lines[index - 1]);
}

static void find_headings(survey *self)
{
    kl_split_cells(self->comment.text, self->sheet->delimiter, &self->comment.cells);
    if (self->first_row == 0 && self->comment.cells.count == self->sheet->width) {
        take_heading(self->sheet, &self->comment);
    }
    for (size_t i = self->first_row - KL_MIN(self->first_row, 2); i < self->first_row; i++) {
        take_heading(self->sheet, &self->lines[i]);
    }
}

static void find_early_values(const survey *self)
{
    for (size_t index = 0; index < self->sheet->width; index++) {
        kl_sheet_column *column = &self->sheet->columns[index];
        for (size_t i = self->first_row; !column->had_values && i < self->count; i++) {
            column->had_values = self->is_value(cell_of(&self->lines[i], index));
        }
    }
}

static void find_trend(const survey *self, size_t column)
{
    const surveyed_line *rows = self->lines + self->first_row;
    const size_t count = self->count - self->first_row;
    double first = 0;
    double last = 0;
    if (count < MIN_ROWS_FOR_A_TREND || !kl_parse_number(cell_of(&rows[0], column), &first) ||
        !kl_parse_number(cell_of(&rows[count - 1], column), &last) || !(last > first)) {
        return;
    }
    const double step = (last - first) / (double)(count - 1);
    bool is_exact = true;
    for (size_t i = 0; i < count; i++) {
        const double expected = first + step * (double)i;
        double value = 0;
        /* Times are printed with few digits. */
        if (!kl_parse_number(cell_of(&rows[i], column), &value) ||
            fabs(value - expected) > step / 4) {
            return;
        }
        is_exact &= value == expected;
    }
    self->sheet->columns[column].rises_evenly = true;
    self->sheet->columns[column].counts = is_exact && step == 1 && (first == 0 || first == 1);
}

static bool study_lines(survey *self)
{
    kl_sheet *sheet = self->sheet;
    sheet->delimiter = choose_delimiter(self);
    for (size_t i = 0; i < self->count; i++) {
        kl_split_cells(self->lines[i].text, sheet->delimiter, &self->lines[i].cells);
    }
    find_columns(self);
    self->first_row = find_first_row(self);
    if (self->first_row == self->count) {
        return false;
    }
    if (self->first_row > 0 && is_broken_first_row(self, self->first_row - 1)) {
        self->first_row--;
    }
    sheet->first_line = self->lines[self->first_row].number;
    find_headings(self);
    find_early_values(self);
    size_t first_column = 0;
    while (!sheet->columns[first_column].has_values) {
        first_column++;
    }
    find_trend(self, first_column);
    return true;
}

bool kl_survey_sheet(kl_sheet *sheet, kl_cell_test *is_value, kl_error *error)
{
    survey self = {.sheet = sheet, .is_value = is_value};
    const bool ok = read_lines(&self, error) &&
                    ((self.count > 0 && study_lines(&self)) ||
                     KL_FAIL(error, KL_BAD_INPUT, "%s has no rows of values", sheet->path));
    for (size_t i = 0; i < self.count; i++) {
        free(self.lines[i].text);
        free(self.lines[i].cells.items);
    }
    free(self.comment.text);
    free(self.comment.cells.items);
    return ok;
}
