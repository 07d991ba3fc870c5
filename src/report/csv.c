#include "report/csv.h"

#include <string.h>

/* Spreadsheets skip spaces and quotes before they look for a formula. */
static bool starts_formula(const char *text)
{
    const char first = text[strspn(text, " \t\r\n\"")];
    return first != '\0' && strchr("=+-@", first);
}

void kl_csv_text(kl_text *csv, const char *text)
{
    const char *quote = strpbrk(text, ",;\"\t\r\n") ? "\"" : "";
    kl_text_add(csv, quote);
    for (const char *c = text; *c; c++) {
        /* A spreadsheet set to split at semicolons or tabs starts a cell there, despite quotes. */
        if ((c == text || strchr(";\t\r\n", c[-1])) && starts_formula(c)) {
            kl_text_add(csv, "'");
        }
        kl_text_add(csv, *c == '"' ? "\"" : "");
        kl_text_append(csv, c, 1);
    }
    kl_text_printf(csv, "%s,", quote);
}

void kl_csv_value(kl_text *csv, const json_t *value)
{
    if (json_is_number(value)) {
        kl_text_printf(csv, "%.10g,", json_number_value(value));
    } else if (json_is_boolean(value)) {
        kl_csv_text(csv, json_is_true(value) ? "true" : "false");
    } else {
        kl_csv_text(csv, json_is_string(value) ? json_string_value(value) : "");
    }
}

void kl_csv_end_row(kl_text *csv)
{
    csv->bytes[csv->length - 1] = '\n';
}
