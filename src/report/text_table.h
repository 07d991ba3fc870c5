/* A table with aligned columns, for terminals. Start from {0}. */
#ifndef KL_REPORT_TEXT_TABLE_H
#define KL_REPORT_TEXT_TABLE_H

#include "base/text.h"

typedef enum {
    KL_ALIGN_LEFT,
    KL_ALIGN_RIGHT,
} kl_alignment;

typedef struct {
    KL_LIST(kl_alignment) columns;
    KL_LIST(char *) cells; /* row after row, the headings first */
} kl_text_table;

/* Declare all columns first. When every heading is "", there is no row of headings. */
void kl_text_table_column(kl_text_table *table, const char *heading, kl_alignment alignment);
/* Fills the next cell, left to right and then down. Control characters become '?'. */
void kl_text_table_cell(kl_text_table *table, const char *format, ...) KL_PRINTF(2);
void kl_text_table_format(const kl_text_table *table, kl_text *text);
/* Prints the table on standard output. */
void kl_text_table_print(const kl_text_table *table);
void kl_text_table_free(kl_text_table *table);

#endif
