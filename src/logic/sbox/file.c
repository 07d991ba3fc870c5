/* Reads S-boxes from a file of numbers. */
#include "logic/numbers/table.h"
#include "logic/sbox/sbox.h"

/* Whether each run of `size` numbers holds 0 to size - 1. */
static bool are_permutations(const kl_number_table *table, kl_radix radix, size_t size)
{
    uint32_t times_seen[KL_SBOX_MAX_ENTRIES] = {0};
    for (size_t index = 0; index < table->numbers.count; index++) {
        const uint64_t value = kl_number_value(&table->numbers.items[index], radix);
        if (value >= size || times_seen[value]++ != index / size) {
            return false;
        }
    }
    return table->numbers.count % size == 0;
}

/* The size of the permutations that the numbers are, or 0. */
static size_t permutation_size(const kl_number_table *table, kl_radix radix)
{
    for (size_t size = 2; size <= KL_SBOX_MAX_ENTRIES; size *= 2) {
        if (are_permutations(table, radix, size)) {
            return size;
        }
    }
    return 0;
}

static bool fits_permutations(const kl_number_table *table, kl_radix radix, const void *context)
{
    (void)context;
    return permutation_size(table, radix) != 0;
}

static bool fits_outputs(const kl_number_table *table, kl_radix radix, const void *context)
{
    const kl_sbox_file_hints *hints = context;
    const uint32_t bits = hints->output_bits ? hints->output_bits : KL_SBOX_MAX_BITS;
    for (size_t index = 0; index < table->numbers.count; index++) {
        if (kl_number_value(&table->numbers.items[index], radix) >> bits) {
            return false;
        }
    }
    return true;
}

static bool settle_radix(kl_number_table *table, const kl_sbox_file_hints *hints, kl_error *error)
{
    return kl_number_table_settle_radix(table, fits_permutations, NULL, error) ||
           kl_number_table_settle_radix(table, fits_outputs, hints, error);
}

/* Whether a title or a declaration stands before this row. */
static bool starts_section(const kl_number_table *table, size_t row)
{
    return row > 0 && table->rows.items[row].section != table->rows.items[row - 1].section;
}

static size_t first_section_size(const kl_number_table *table)
{
    for (size_t row = 0; row < table->rows.count; row++) {
        if (starts_section(table, row)) {
            return table->rows.items[row].first;
        }
    }
    return table->numbers.count;
}

/* Where titles give the size of the boxes, each must have one. */
static bool check_sections(const kl_number_table *table, size_t size, kl_error *error)
{
    const kl_number_row *start = &table->rows.items[0];
    for (size_t row = 1; row <= table->rows.count; row++) {
        const bool at_end = row == table->rows.count;
        if (!at_end && !starts_section(table, row)) {
            continue;
        }
        const size_t count =
            (at_end ? table->numbers.count : table->rows.items[row].first) - start->first;
        if (count != size && (size < KL_SBOX_MAX_ENTRIES || count % size)) {
            return KL_FAIL(error, KL_BAD_INPUT,
                           "%s:%u: the box from here has %zu entries, but the first has %zu",
                           table->name, start->line, count, size);
        }
        start = &table->rows.items[row];
    }
    return true;
}

static bool count_boxes(const kl_number_table *table, const kl_sbox_file_hints *hints,
                        kl_sbox_set *set, kl_error *error)
{
    const size_t total = table->numbers.count;
    const size_t size = hints->input_bits ? (size_t)1 << hints->input_bits
                                          : KL_MIN(first_section_size(table), KL_SBOX_MAX_ENTRIES);
    if (size < 2 || (size & (size - 1)) || total % size) {
        /* A row that is too short or too long is the likeliest cause, and has a line. */
        return kl_number_table_check_rows(table, 0, table->rows.count, error) &&
               KL_FAIL(error, KL_BAD_INPUT,
                       "%s: %zu numbers do not make whole boxes; a box has 2, 4, 8 and so on up to "
                       "256 entries (--input-bits says which)",
                       table->name, total);
    }
    if (!hints->input_bits && !check_sections(table, size, error)) {
        return false;
    }
    if (total / size > KL_SBOX_MAX_BOXES) {
        return KL_FAIL(error, KL_BAD_INPUT, "%s: %zu boxes of %zu entries; a file may hold %d",
                       table->name, total / size, size, KL_SBOX_MAX_BOXES);
    }
    set->count = (uint32_t)(total / size);
    set->input_bits = (uint32_t)__builtin_ctzll(size);
    return true;
}

/* Eight 4-bit permutations look like one 7-bit box, and would be built as that. */
static bool check_size_is_certain(const kl_number_table *table, const kl_sbox_set *set,
                                  kl_error *error)
{
    const size_t smaller = permutation_size(table, table->radix);
    if (smaller && smaller < 1U << set->input_bits) {
        return KL_FAIL(error, KL_BAD_INPUT,
                       "%s: cannot tell whether a box has %zu entries or %u; give --input-bits %d "
                       "or --input-bits %u",
                       table->name, smaller, 1U << set->input_bits, __builtin_ctzll(smaller),
                       set->input_bits);
    }
    return true;
}

static bool fill_boxes(const kl_number_table *table, const kl_sbox_file_hints *hints,
                       kl_sbox_set *set, kl_error *error)
{
    const uint32_t most_bits = hints->output_bits ? hints->output_bits : KL_SBOX_MAX_BITS;
    set->output_bits = KL_MAX(hints->output_bits, 1);
    for (size_t index = 0; index < table->numbers.count; index++) {
        const uint64_t value = kl_number_table_value(table, index);
        if (value >> most_bits) {
            const kl_number *number = &table->numbers.items[index];
            return KL_FAIL(error, KL_BAD_INPUT, "%s:%u: '%.40s' does not fit in %u bits",
                           table->name, number->line, number->word, most_bits);
        }
        while (value >> set->output_bits) {
            set->output_bits++;
        }
        set->tables[index >> set->input_bits][index % (1U << set->input_bits)] = (uint8_t)value;
    }
    return true;
}

bool kl_sbox_set_read(const char *path, const kl_sbox_file_hints *hints, kl_sbox_set *set,
                      kl_error *error)
{
    const kl_sbox_file_hints given = hints ? *hints : (kl_sbox_file_hints){0};
    kl_number_table table = {0};
    *set = (kl_sbox_set){0};
    /* Counting comes first, since a missing entry also leaves the radix in doubt. */
    const bool ok = kl_number_table_read(path, (kl_radix)given.radix, &table, error) &&
                    count_boxes(&table, &given, set, error) &&
                    settle_radix(&table, &given, error) &&
                    (given.input_bits || check_size_is_certain(&table, set, error)) &&
                    fill_boxes(&table, &given, set, error);
    kl_number_table_free(&table);
    return ok;
}

bool kl_sbox_read_replacements(const char *path, const char *cipher, uint32_t count,
                               kl_sbox_set *set, kl_error *error)
{
    const kl_sbox_file_hints hints = {.input_bits = 8, .output_bits = 8};
    if (!kl_sbox_set_read(path, &hints, set, error)) {
        return false;
    }
    if (set->count != count) {
        return KL_FAIL(error, KL_BAD_INPUT,
                       "%s holds %u S-box%s, but %s takes %u, of 256 values each", path, set->count,
                       set->count == 1 ? "" : "es", cipher, count);
    }
    if (!kl_sbox_require_permutations(set, error)) {
        kl_error_prefix(error, "%s", path);
        return false;
    }
    return true;
}
