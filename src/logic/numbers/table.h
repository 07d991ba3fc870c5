/* Reads tables of numbers, such as matrices and S-boxes, as people write them.
 * docs/optimise-xor.md lists the forms. */
#ifndef KL_LOGIC_NUMBERS_TABLE_H
#define KL_LOGIC_NUMBERS_TABLE_H

#include "base/arena.h"
#include "logic/numbers/word.h"

/* A line of numbers, or an inner pair of brackets however many lines it takes. Never empty. */
typedef struct {
    size_t first; /* its first entry in `numbers` */
    size_t count;
    uint32_t line;
    uint32_t section; /* from 0; a title or a declaration between rows starts the next */
} kl_number_row;

typedef struct {
    const char *name; /* the file's, for messages */
    KL_LIST(kl_number) numbers;
    KL_LIST(kl_number_row) rows;
    kl_radix radix;         /* of bare digits; unknown while hex and decimal are both possible */
    const char *polynomial; /* the value of a "poly:" line, or NULL */
    kl_arena arena;
} kl_number_table;

/* Reads the value of --radix. NULL gives KL_RADIX_UNKNOWN. */
bool kl_radix_parse(const char *text, kl_radix *radix, kl_error *error);

/* `radix` is the user's choice, or unknown. A file without numbers is an error. Free the table
 * whether or not these succeed. */
bool kl_number_table_read(const char *path, kl_radix radix, kl_number_table *table,
                          kl_error *error);
bool kl_number_table_parse(const char *text, const char *name, kl_radix radix,
                           kl_number_table *table, kl_error *error);
void kl_number_table_free(kl_number_table *table);

/* Whether the table makes sense to the caller when it is read in `radix`. */
typedef bool kl_reading_test(const kl_number_table *table, kl_radix radix, const void *context);

/* Makes the radix known. If the file leaves it open, it is the one reading that passes `test`
 * (which may be NULL); otherwise the error names a line and the fix. */
bool kl_number_table_settle_radix(kl_number_table *table, kl_reading_test *test,
                                  const void *context, kl_error *error);

/* The value of numbers.items[index], once the radix is known. UINT64_MAX if it is too large. */
uint64_t kl_number_table_value(const kl_number_table *table, size_t index);

/* Fails, naming the line, unless these rows are equally long. */
bool kl_number_table_check_rows(const kl_number_table *table, size_t first_row, size_t row_count,
                                kl_error *error);

#endif
