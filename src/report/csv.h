/* CSV (RFC 4180) in which no text can become a spreadsheet's formula. */
#ifndef KL_REPORT_CSV_H
#define KL_REPORT_CSV_H

#include "base/json.h"

/* Each adds a cell and its comma. */
void kl_csv_text(kl_text *csv, const char *text);
/* A string, number or boolean. Anything else, NULL included, leaves the cell empty. */
void kl_csv_value(kl_text *csv, const json_t *value);
/* Ends a row of at least one cell. */
void kl_csv_end_row(kl_text *csv);

#endif
