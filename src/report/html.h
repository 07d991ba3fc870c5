/* Building blocks of the self-contained report pages. */
#ifndef KL_REPORT_HTML_H
#define KL_REPORT_HTML_H

#include "base/json.h"

/* Like kl_text_printf(), but every %s is escaped, for an element or a quoted attribute. All of a
 * page's strings pass through here, so none can become markup. Knows %s, %d, %zu, %f and %g. */
void kl_html(kl_text *page, const char *format, ...) KL_PRINTF(2);

/* The head with the style sheet, then the page's heading. */
void kl_html_begin(kl_text *page, const char *title, const char *subtitle);
void kl_html_end(kl_text *page);

/* A sortable table: begin, the headings, body, then rows in <tr> elements, and end. */
void kl_html_table_begin(kl_text *page, const char *id);
void kl_html_heading(kl_text *page, const char *label, const char *unit, bool numeric);
void kl_html_table_body(kl_text *page);
void kl_html_table_end(kl_text *page);
/* A cell for any value, or for none. Numbers are rounded for reading, and sort exactly. */
void kl_html_cell(kl_text *page, const json_t *value);

/* Any JSON object: plain members as a list of facts, and the others under headings. */
void kl_html_object(kl_text *page, const json_t *object, int heading_level);

#endif
