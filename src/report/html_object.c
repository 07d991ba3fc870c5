/* Shows any JSON object, so that a new key in a result needs no change here. */
#include <stdlib.h>

#include "report/figure.h"
#include "report/html.h"

enum {
    DEEPEST_HEADING = 6
};

static bool is_table(const json_t *value)
{
    return json_is_object(json_array_get(value, 0));
}

static bool is_section(const json_t *value)
{
    return json_object_size(value) > 0 || is_table(value);
}

static void add_facts(kl_text *page, const json_t *object)
{
    kl_html(page, "<dl class=\"facts\">\n");
    const char *key = NULL;
    json_t *value = NULL;
    json_object_foreach((json_t *)object, key, value)
    {
        char *text = kl_value_text(value);
        if (!is_section(value) && *text) {
            const kl_figure figure = kl_figure_of(key);
            kl_html(page, "<dt>%s</dt><dd>%s %s <small>%s</small></dd>\n", figure.label, text,
                    figure.unit, figure.meaning);
        }
        free(text);
    }
    kl_html(page, "</dl>\n");
}

static void add_table(kl_text *page, const json_t *rows)
{
    json_t *columns = json_object();
    for (size_t i = 0; i < json_array_size(rows); i++) {
        json_object_update_missing(columns, json_array_get(rows, i));
    }
    const char *key = NULL;
    json_t *sample = NULL;
    kl_html_table_begin(page, NULL);
    json_object_foreach(columns, key, sample)
    {
        const kl_figure figure = kl_figure_of(key);
        kl_html_heading(page, figure.label, figure.unit, json_is_number(sample));
    }
    kl_html_table_body(page);
    for (size_t i = 0; i < json_array_size(rows); i++) {
        kl_html(page, "<tr>");
        json_object_foreach(columns, key, sample)
        {
            kl_html_cell(page, json_object_get(json_array_get(rows, i), key));
        }
        kl_html(page, "</tr>\n");
    }
    kl_html_table_end(page);
    json_decref(columns);
}

void kl_html_object(kl_text *page, const json_t *object, int heading_level)
{
    add_facts(page, object);
    const char *key = NULL;
    json_t *value = NULL;
    json_object_foreach((json_t *)object, key, value)
    {
        if (!is_section(value)) {
            continue;
        }
        kl_html(page, "<h%d>%s</h%d>\n", heading_level, kl_figure_of(key).label, heading_level);
        if (is_table(value)) {
            add_table(page, value);
        } else {
            kl_html_object(page, value, KL_MIN(heading_level + 1, DEEPEST_HEADING));
        }
    }
}
