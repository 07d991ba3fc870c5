#include "report/text_table.h"

#include <stdio.h>
#include <stdlib.h>

#include "base/letters.h"

enum {
    COLUMN_GAP = 2
};

/* How many characters a UTF-8 string has. */
static size_t character_count(const char *text)
{
    size_t count = 0;
    for (; *text; text++) {
        count += ((unsigned char)*text & 0xc0) != 0x80;
    }
    return count;
}

void kl_text_table_column(kl_text_table *table, const char *heading, kl_alignment alignment)
{
    KL_PUSH(table->columns, alignment);
    kl_text_table_cell(table, "%s", heading);
}

void kl_text_table_cell(kl_text_table *table, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    char *cell = kl_vformat(format, arguments);
    va_end(arguments);
    kl_replace_controls(cell, '?');
    KL_PUSH(table->cells, cell);
}

/* Spaces are owed rather than written, so that no line ends in them. Empty rows are left out. */
static void add_row(const kl_text_table *table, size_t first, const size_t *widths, kl_text *text)
{
    const size_t start = text->length;
    size_t owed = 0;
    for (size_t i = 0; i < table->columns.count && first + i < table->cells.count; i++) {
        const char *cell = table->cells.items[first + i];
        const size_t padding = widths[i] - character_count(cell);
        const bool right = table->columns.items[i] == KL_ALIGN_RIGHT;
        owed += right ? padding : 0;
        if (*cell) {
            kl_text_printf(text, "%*s%s", (int)owed, "", cell);
            owed = 0;
        }
        owed += COLUMN_GAP + (right ? 0 : padding);
    }
    kl_text_add(text, text->length > start ? "\n" : "");
}

void kl_text_table_format(const kl_text_table *table, kl_text *text)
{
    const size_t column_count = table->columns.count;
    if (column_count == 0) {
        return;
    }
    size_t *widths = kl_alloc(column_count, sizeof *widths);
    for (size_t i = 0; i < table->cells.count; i++) {
        const size_t width = character_count(table->cells.items[i]);
        widths[i % column_count] = KL_MAX(widths[i % column_count], width);
    }
    for (size_t first = 0; first < table->cells.count; first += column_count) {
        add_row(table, first, widths, text);
    }
    free(widths);
}

void kl_text_table_print(const kl_text_table *table)
{
    kl_text text = {0};
    kl_text_table_format(table, &text);
    fputs(kl_text_string(&text), stdout);
    kl_text_free(&text);
}

void kl_text_table_free(kl_text_table *table)
{
    for (size_t i = 0; i < table->cells.count; i++) {
        free(table->cells.items[i]);
    }
    free(table->cells.items);
    free(table->columns.items);
    *table = (kl_text_table){0};
}
