#include "logic/numbers/table.h"

#include <stdlib.h>

#include "base/bounded_file.h"
#include "logic/numbers/scan.h"

enum {
    MAX_FILE_MIB = 64
};

typedef bool number_test(const kl_number *number);

static const kl_number *find_bare(const kl_number_table *table, number_test *test)
{
    for (size_t i = 0; i < table->numbers.count; i++) {
        const kl_number *number = &table->numbers.items[i];
        if (!number->marked_radix && test(number)) {
            return number;
        }
    }
    return NULL;
}

static bool depends_on_radix(const kl_number *number)
{
    return kl_number_value(number, KL_RADIX_HEX) > 9;
}

static bool has_leading_zero(const kl_number *number)
{
    return number->digit_count > 1 && number->digits[0] == '0';
}

static bool infer_radix(kl_number_table *table, bool is_code, kl_error *error)
{
    const kl_number *lettered = find_bare(table, kl_number_has_hex_letter);
    if (lettered && table->radix == KL_RADIX_DECIMAL) {
        return KL_FAIL(error, KL_BAD_INPUT, "%s:%u: '%.40s' is not decimal, but the radix is dec",
                       table->name, lettered->line, lettered->word);
    }
    if (table->radix) {
        return true;
    }
    if (lettered) {
        table->radix = KL_RADIX_HEX;
    } else if (!find_bare(table, depends_on_radix) ||
               (is_code && !find_bare(table, has_leading_zero))) {
        table->radix = KL_RADIX_DECIMAL;
    }
    return true;
}

bool kl_number_table_parse(const char *text, const char *name, kl_radix radix,
                           kl_number_table *table, kl_error *error)
{
    *table = (kl_number_table){.radix = radix};
    table->name = kl_arena_string(&table->arena, name);
    bool is_code = false;
    if (!kl_number_scan(text, table, &is_code, error)) {
        return false;
    }
    if (table->numbers.count == 0) {
        return KL_FAIL(error, KL_BAD_INPUT, "%s holds no numbers", name);
    }
    return infer_radix(table, is_code, error);
}

bool kl_number_table_read(const char *path, kl_radix radix, kl_number_table *table, kl_error *error)
{
    *table = (kl_number_table){0};
    kl_text content = {0};
    const bool ok = kl_read_bounded_text(path, MAX_FILE_MIB, &content, error) &&
                    kl_number_table_parse(kl_text_string(&content), path, radix, table, error);
    kl_text_free(&content);
    return ok;
}

void kl_number_table_free(kl_number_table *table)
{
    free(table->numbers.items);
    free(table->rows.items);
    kl_arena_free(&table->arena);
    *table = (kl_number_table){0};
}

bool kl_number_table_settle_radix(kl_number_table *table, kl_reading_test *test,
                                  const void *context, kl_error *error)
{
    if (table->radix) {
        return true;
    }
    const bool hex_fits = test && test(table, KL_RADIX_HEX, context);
    const bool decimal_fits = test && test(table, KL_RADIX_DECIMAL, context);
    const kl_number *open = find_bare(table, depends_on_radix);
    if (open && hex_fits == decimal_fits) {
        return KL_FAIL(error, KL_BAD_INPUT,
                       "%s:%u: cannot tell whether '%.40s' is hex or decimal; give --radix hex or "
                       "--radix dec, or add a line 'radix: hex' or 'radix: dec' to the file",
                       table->name, open->line, open->word);
    }
    table->radix = hex_fits ? KL_RADIX_HEX : KL_RADIX_DECIMAL;
    return true;
}

uint64_t kl_number_table_value(const kl_number_table *table, size_t index)
{
    return kl_number_value(&table->numbers.items[index], table->radix);
}

/* The row length that most rows have, if there is one (Boyer and Moore's vote). */
static const kl_number_row *typical_row(const kl_number_row *rows, size_t count)
{
    const kl_number_row *leader = rows;
    size_t lead = 0;
    for (size_t i = 0; i < count; i++) {
        if (lead == 0) {
            leader = &rows[i];
        }
        lead = rows[i].count == leader->count ? lead + 1 : lead - 1;
    }
    return leader;
}

bool kl_number_table_check_rows(const kl_number_table *table, size_t first_row, size_t row_count,
                                kl_error *error)
{
    const kl_number_row *rows = table->rows.items + first_row;
    const kl_number_row *typical = typical_row(rows, row_count);
    for (size_t i = 0; i < row_count; i++) {
        if (rows[i].count != typical->count) {
            return KL_FAIL(error, KL_BAD_INPUT,
                           "%s:%u: this row has %zu entries, but the row on line %u has %zu",
                           table->name, rows[i].line, rows[i].count, typical->line, typical->count);
        }
    }
    return true;
}
