/* The first step of reading a number table: finding its rows among comments, titles and code. */
#ifndef KL_LOGIC_NUMBERS_SCAN_H
#define KL_LOGIC_NUMBERS_SCAN_H

#include "logic/numbers/table.h"

/* Adds the numbers, rows and settings of `text` to the table. `is_code` tells whether the numbers
 * stand between commas and brackets, as in a program. */
bool kl_number_scan(const char *text, kl_number_table *table, bool *is_code, kl_error *error);

#endif
