#include "traces/text/byte_table.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "base/text.h"
#include "traces/names.h"
#include "traces/text/sheet.h"

enum {
    /* A longer run of hex digits is a whole block, not a word of one. */
    MAX_WORD_DIGITS = 16
};

typedef struct {
    kl_table table;
    kl_sheet sheet;
    KL_LIST(size_t) chosen; /* columns of the sheet */
    kl_cell_list words;     /* of the row last read */
    bool is_hex;
    KL_LIST(uint8_t) bytes;
    uint64_t bytes_row; /* whose bytes those are, from 1; one long row may hold all groups */
} byte_table;

/* What the whole file shows of how its bytes are written. */
typedef struct {
    bool surely_hex;
    bool looks_decimal;
    bool looks_hex;
    size_t most_digits; /* of a row, read as hex */
    size_t first_row_words;
} notation;

static bool is_value(const char *cell)
{
    double number = 0;
    uint8_t group = 0;
    return kl_is_hex(cell) || kl_parse_number(cell, &number) || kl_parse_group_word(cell, &group);
}

static void choose_unnamed_columns(byte_table *self)
{
    const kl_sheet *sheet = &self->sheet;
    for (size_t i = 0; i < sheet->width; i++) {
        const kl_sheet_column *column = &sheet->columns[i];
        /* A block's first byte may count too, but then the columns are an even number. */
        const bool could_be_index = sheet->width == 2 || (sheet->width > 1 && sheet->width % 2);
        const bool is_index =
            i == 0 && could_be_index && (column->counts || kl_names_index(column->heading));
        if (column->had_values && !is_index) {
            KL_PUSH(self->chosen, i);
        }
    }
}

static bool choose_columns(byte_table *self, kl_trace_field field, const char *name,
                           kl_error *error)
{
    const kl_sheet *sheet = &self->sheet;
    if (name) {
        KL_PUSH(self->chosen, kl_sheet_find_column(sheet, name));
        return self->chosen.items[0] < sheet->width ||
               KL_FAIL(error, KL_BAD_INPUT, "%s has no one column '%s'", sheet->path, name);
    }
    for (size_t i = 0; i < sheet->width; i++) {
        if (kl_sheet_column_holds(&sheet->columns[i], field)) {
            KL_PUSH(self->chosen, i);
        }
    }
    if (self->chosen.count == 0) {
        choose_unnamed_columns(self);
    }
    return true;
}

static bool read_words(byte_table *self, uint64_t row, kl_error *error)
{
    if (!kl_sheet_read_row(&self->sheet, row, error)) {
        return false;
    }
    self->words.count = 0;
    for (size_t i = 0; i < self->chosen.count; i++) {
        char *rest = NULL;
        char *cell = self->sheet.cells.items[self->chosen.items[i]];
        for (char *word = strtok_r(cell, " :,", &rest); word; word = strtok_r(NULL, " :,", &rest)) {
            KL_PUSH(self->words, word);
        }
    }
    return true;
}

static const char *without_prefix(const char *word)
{
    return strncasecmp(word, "0x", 2) == 0 ? word + 2 : word;
}

static void study_word(notation *seen, const char *word)
{
    const size_t length = strlen(word);
    const bool only_digits = strspn(word, "0123456789") == length;
    const bool only_hex = strspn(word, KL_HEX_DIGITS) == length;
    seen->surely_hex |= without_prefix(word) != word || (only_hex && !only_digits);
    seen->looks_decimal |= !only_hex || length == 1 || length == 3;
    seen->looks_hex |= only_digits && (length > 3 || (length == 2 && word[0] == '0'));
}

static bool study_row(const byte_table *self, notation *seen, kl_error *error)
{
    size_t digits = 0;
    size_t blocks = 0;
    for (size_t i = 0; i < self->words.count; i++) {
        const char *word = self->words.items[i];
        const size_t length = strlen(without_prefix(word));
        blocks += length > MAX_WORD_DIGITS && kl_is_hex(word);
        if (blocks > 1) {
            kl_error_set(error, KL_BAD_INPUT,
                         "a row has several blocks; head their columns 'plaintext', 'ciphertext' "
                         "and 'key'");
            return kl_sheet_place_error(&self->sheet, error);
        }
        study_word(seen, word);
        digits += length + length % 2;
    }
    seen->most_digits = KL_MAX(seen->most_digits, digits);
    return true;
}

static bool study_notation(byte_table *self, kl_error *error)
{
    notation seen = {0};
    for (uint64_t row = 0; row < self->sheet.rows; row++) {
        if (!read_words(self, row, error) || !study_row(self, &seen, error)) {
            return false;
        }
        seen.first_row_words = row == 0 ? self->words.count : seen.first_row_words;
    }
    self->is_hex = seen.surely_hex || (seen.looks_hex && !seen.looks_decimal);
    self->table.columns = self->is_hex ? seen.most_digits / 2 : seen.first_row_words;
    return self->is_hex || seen.looks_decimal ||
           KL_FAIL(error, KL_BAD_INPUT,
                   "%s could be hex or decimal; write 0x before a hex byte, or .0 after a decimal",
                   self->sheet.path);
}

static bool add_hex(byte_table *self, const char *word)
{
    const char *digits = without_prefix(word);
    size_t length = strlen(digits);
    /* A number such as Python's hex() prints has lost its leading zeros. */
    const bool is_number = digits != word && self->words.count == 1;
    while (is_number && self->bytes.count + (length + 1) / 2 < self->table.columns) {
        KL_PUSH(self->bytes, 0);
    }
    if (length == 0 || (length % 2 == 1 && length > 1 && !is_number)) {
        return false;
    }
    while (length > 0) {
        const size_t taken = 2 - length % 2;
        const char pair[] = {(char)(taken == 2 ? digits[0] : '0'), digits[taken - 1], '\0'};
        uint8_t byte = 0;
        if (!kl_parse_hex(pair, &byte, 1)) {
            return false;
        }
        KL_PUSH(self->bytes, byte);
        digits += taken;
        length -= taken;
    }
    return true;
}

static bool add_decimal(byte_table *self, const char *word)
{
    double number = 0;
    uint8_t byte = 0;
    if (!kl_parse_group_word(word, &byte)) {
        if (!kl_parse_number(word, &number) || number != floor(number) || number < 0 ||
            number > UINT8_MAX) {
            return false;
        }
        byte = (uint8_t)number;
    }
    KL_PUSH(self->bytes, byte);
    return true;
}

static bool parse_row(byte_table *self, kl_error *error)
{
    self->bytes.count = 0;
    for (size_t i = 0; i < self->words.count; i++) {
        const char *word = self->words.items[i];
        if (!(self->is_hex ? add_hex(self, word) : add_decimal(self, word))) {
            return KL_FAIL(error, KL_BAD_INPUT, "'%.140s' is not %s", word,
                           self->is_hex ? "whole bytes in hex" : "a whole number from 0 to 255");
        }
    }
    return self->bytes.count == self->table.columns ||
           KL_FAIL(error, KL_BAD_INPUT, "this row has %zu bytes, and others have %zu",
                   self->bytes.count, self->table.columns);
}

static bool read_bytes(byte_table *self, uint64_t row, kl_error *error)
{
    if (self->bytes_row == row + 1) {
        return true;
    }
    const bool ok = read_words(self, row, error) &&
                    (parse_row(self, error) || kl_sheet_place_error(&self->sheet, error));
    self->bytes_row = ok ? row + 1 : 0;
    return ok;
}

static bool read_block(kl_table *table, kl_table_block block, void *elements, kl_error *error)
{
    byte_table *self = (byte_table *)table;
    for (size_t i = 0; i < block.rows; i++) {
        if (!read_bytes(self, block.first_row + i, error)) {
            return false;
        }
        memcpy((uint8_t *)elements + i * block.columns, self->bytes.items + block.first_column,
               block.columns);
    }
    return true;
}

static void release(kl_table *table)
{
    byte_table *self = (byte_table *)table;
    kl_sheet_close(&self->sheet);
    free(self->chosen.items);
    free(self->words.items);
    free(self->bytes.items);
}

kl_table *kl_byte_table_open(const char *path, kl_trace_field field, const char *column,
                             kl_error *error)
{
    byte_table *self = kl_alloc(1, sizeof *self);
    self->table = (kl_table){
        .element = {KL_ELEMENT_UNSIGNED, 1, false},
        .read = read_block,
        .release = release,
    };
    if (!kl_sheet_open(&self->sheet, path, is_value, error) ||
        !choose_columns(self, field, column, error) || !study_notation(self, error)) {
        kl_table_close(&self->table);
        return NULL;
    }
    self->table.rows = self->sheet.rows;
    self->table.name = kl_format("%s", path);
    self->table.notation = self->is_hex ? "hex" : "decimal";
    return &self->table;
}
