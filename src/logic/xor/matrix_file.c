#include "logic/xor/matrix_file.h"

#include <stdlib.h>
#include <string.h>

#include "logic/xor/field_polynomial.h"
#include "logic/xor/network.h"

enum {
    MIN_DIGIT_GROUP = 4 /* shorter groups, such as "01 10", look like field elements */
};

/* The rows that hold the matrix itself. */
typedef struct {
    kl_number_table *table;
    size_t first_row;
    size_t row_count;
    size_t first_number;
    uint32_t polynomial;
} body;

static const kl_number_row *row_of(const body *matrix, size_t row)
{
    return &matrix->table->rows.items[matrix->first_row + row];
}

static bool settle_polynomial(const kl_number_table *table, uint32_t *polynomial, kl_error *error)
{
    uint32_t stated = 0;
    if (!table->polynomial) {
        return true;
    }
    if (!kl_field_polynomial_parse(table->polynomial, &stated, error)) {
        kl_error_prefix(error, "%s, in its 'poly:' line", table->name);
        return false;
    }
    if (*polynomial && *polynomial != stated) {
        return KL_FAIL(error, KL_BAD_INPUT, "%s says 'poly: %s', but --poly is 0x%x; drop one",
                       table->name, table->polynomial, *polynomial);
    }
    *polynomial = stated;
    return true;
}

static bool check_one_section(const kl_number_table *table, kl_error *error)
{
    for (size_t i = 0; i < table->rows.count; i++) {
        if (table->rows.items[i].section > 0) {
            return KL_FAIL(error, KL_BAD_INPUT,
                           "%s:%u: a second table starts here, after a line of text; keep one "
                           "matrix in a file, and start remarks with #",
                           table->name, table->rows.items[i].line);
        }
    }
    return true;
}

static uint64_t decimal_at(const kl_number_table *table, size_t index)
{
    return kl_number_value(&table->numbers.items[index], KL_RADIX_DECIMAL);
}

/* The literature's files start with "ROWS COLUMNS", some after a line that counts the matrices.
 * Two numbers are such a line only if they cannot be a row. Returns how many rows to skip. */
static size_t count_size_rows(const kl_number_table *table, uint32_t polynomial)
{
    const kl_number_row *rows = table->rows.items;
    const size_t at = rows[0].count == 1 && decimal_at(table, 0) == 1;
    if (table->rows.count < at + 2 || rows[at].count != 2) {
        return 0;
    }
    const kl_number *first = &table->numbers.items[rows[at].first];
    const bool has_other_digits =
        first[0].word[strspn(first[0].word, "01")] || first[1].word[strspn(first[1].word, "01")];
    const bool counts_rows = decimal_at(table, rows[at].first) == table->rows.count - at - 1;
    if (rows[at + 1].count == 2) {
        return !polynomial && has_other_digits && counts_rows ? at + 1 : 0;
    }
    return counts_rows || (!polynomial && has_other_digits) ? at + 1 : 0;
}

static bool check_stated_size(const body *matrix, size_t columns, kl_error *error)
{
    if (matrix->first_row == 0) {
        return true;
    }
    const kl_number_table *table = matrix->table;
    const kl_number_row *size = &table->rows.items[matrix->first_row - 1];
    const kl_number *stated = &table->numbers.items[size->first];
    return (decimal_at(table, size->first) == matrix->row_count &&
            decimal_at(table, size->first + 1) == columns) ||
           KL_FAIL(error, KL_BAD_INPUT,
                   "%s:%u: this line announces %.20s rows of %.20s, but %zu rows of %zu follow",
                   table->name, size->line, stated[0].word, stated[1].word, matrix->row_count,
                   columns);
}

static bool check_size(const body *matrix, size_t columns, kl_error *error)
{
    const size_t bits = KL_MAX(kl_polynomial_degree(matrix->polynomial), 1);
    if (KL_MAX(matrix->row_count, columns) * bits > KL_XOR_MAX_PORTS) {
        return KL_FAIL(error, KL_BAD_INPUT, "%s has %zu by %zu bits, and the limit is %d each way",
                       matrix->table->name, matrix->row_count * bits, columns * bits,
                       KL_XOR_MAX_PORTS);
    }
    return check_stated_size(matrix, columns, error);
}

/* How many bits a word of a binary matrix holds, or 0 if it has no place in one. */
static size_t bits_in(const kl_number *number, const kl_number_row *row)
{
    const bool is_digits = (!number->marked_radix || number->marked_radix == KL_RADIX_BINARY) &&
                           strspn(number->digits, "01") >= number->digit_count;
    if (is_digits && (row->count == 1 || number->digit_count >= MIN_DIGIT_GROUP)) {
        return number->digit_count;
    }
    const bool is_padded = !number->marked_radix && number->digit_count > 1;
    return !is_padded && kl_number_value(number, KL_RADIX_HEX) <= 1;
}

/* Points the rows at new entries of the table, one for each bit. */
static bool split_into_bits(body *matrix, kl_error *error)
{
    kl_number_table *table = matrix->table;
    const size_t word_count = table->numbers.count;
    for (size_t i = 0; i < matrix->row_count; i++) {
        kl_number_row *row = &table->rows.items[matrix->first_row + i];
        const size_t first = table->numbers.count;
        for (size_t j = 0; j < row->count; j++) {
            const kl_number word = table->numbers.items[row->first + j];
            const size_t bits = bits_in(&word, row);
            if (bits == 0) {
                return KL_FAIL(error, KL_BAD_INPUT,
                               "%s:%u: '%.40s' is not a bit; for a matrix over GF(2^8), give its "
                               "polynomial, such as --poly 0x11b (AES) or --poly 0x11d (Kalyna)",
                               table->name, word.line, word.word);
            }
            if (i >= KL_XOR_MAX_PORTS || table->numbers.count - first + bits > KL_XOR_MAX_PORTS) {
                return KL_FAIL(error, KL_BAD_INPUT,
                               "%s:%u: the matrix is too large, and the limit is %d bits each way",
                               table->name, word.line, KL_XOR_MAX_PORTS);
            }
            for (size_t bit = word.digit_count - bits; bit < word.digit_count; bit++) {
                KL_PUSH(table->numbers,
                        (kl_number){word.word, word.digits + bit, 1, KL_RADIX_BINARY, word.line});
            }
        }
        row->first = first;
        row->count = table->numbers.count - first;
    }
    matrix->first_number = word_count;
    return true;
}

static kl_bit_matrix binary_matrix(const body *matrix, uint32_t columns)
{
    kl_bit_matrix bits = kl_bit_matrix_new((uint32_t)matrix->row_count, columns);
    for (uint32_t i = 0; i < bits.rows * columns; i++) {
        if (kl_number_table_value(matrix->table, matrix->first_number + i)) {
            kl_bit_matrix_flip(&bits, i / columns, i % columns);
        }
    }
    return bits;
}

static const kl_number *first_outside_field(const body *matrix, kl_radix radix)
{
    for (size_t i = matrix->first_number; i < matrix->table->numbers.count; i++) {
        const kl_number *number = &matrix->table->numbers.items[i];
        if (kl_number_value(number, radix) >> kl_polynomial_degree(matrix->polynomial)) {
            return number;
        }
    }
    return NULL;
}

/* If even the decimal reading is too large, no radix would help, so that one is reported. */
static bool is_plausible(const kl_number_table *table, kl_radix radix, const void *context)
{
    (void)table;
    return radix == KL_RADIX_DECIMAL || !first_outside_field(context, radix);
}

static bool field_matrix(const body *matrix, uint32_t columns, kl_bit_matrix *bits, kl_error *error)
{
    kl_number_table *table = matrix->table;
    if (!kl_number_table_settle_radix(table, is_plausible, matrix, error)) {
        return false;
    }
    const kl_number *outside = first_outside_field(matrix, table->radix);
    if (outside) {
        return KL_FAIL(error, KL_BAD_INPUT, "%s:%u: '%.40s' is too large for GF(2^%u)", table->name,
                       outside->line, outside->word, kl_polynomial_degree(matrix->polynomial));
    }
    uint16_t *elements = kl_alloc(matrix->row_count * columns, sizeof *elements);
    for (size_t i = 0; i < matrix->row_count * columns; i++) {
        elements[i] = (uint16_t)kl_number_table_value(table, matrix->first_number + i);
    }
    *bits = kl_bit_matrix_from_field(elements, (uint32_t)matrix->row_count, columns,
                                     matrix->polynomial);
    free(elements);
    return true;
}

bool kl_matrix_from_table(kl_number_table *table, uint32_t *polynomial, kl_bit_matrix *matrix,
                          kl_error *error)
{
    *matrix = (kl_bit_matrix){0};
    if (!settle_polynomial(table, polynomial, error) || !check_one_section(table, error)) {
        return false;
    }
    const size_t skipped = count_size_rows(table, *polynomial);
    body rows = {table, skipped, table->rows.count - skipped, table->rows.items[skipped].first,
                 *polynomial};
    if ((!*polynomial && !split_into_bits(&rows, error)) ||
        !kl_number_table_check_rows(table, rows.first_row, rows.row_count, error) ||
        !check_size(&rows, row_of(&rows, 0)->count, error)) {
        return false;
    }
    const uint32_t columns = (uint32_t)row_of(&rows, 0)->count;
    if (*polynomial) {
        return field_matrix(&rows, columns, matrix, error);
    }
    *matrix = binary_matrix(&rows, columns);
    return true;
}
