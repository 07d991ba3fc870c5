#include "report/exploration.h"

#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#include "base/file.h"
#include "report/csv.h"
#include "report/sweep_page.h"
#include "report/text_table.h"

enum {
    /* With a point's name, this many figures fit a terminal of 100 columns. */
    TERMINAL_FIGURES = 7
};

/* The figures a block leave these out, so without them a core that stores keys would look free. */
static void add_key_load_columns(json_t *columns, const json_t *points)
{
    static const char *const keys[] = {"key_load_cycles", "key_load_pj"};
    for (size_t i = 0; i < json_array_size(points); i++) {
        for (size_t k = 0; k < KL_COUNT(keys); k++) {
            if (json_object_get(json_array_get(points, i), keys[k])) {
                json_object_set_new(columns, keys[k], json_false());
            }
        }
    }
}

/* An object whose keys are the columns. Those of options are true. */
static json_t *csv_columns(const json_t *document)
{
    static const char *const verdicts[] = {"status", "verified", "pareto", "pareto_throughput"};
    json_t *columns = json_pack("{s:b, s:b}", "number", false, "name", false);
    const json_t *points = json_object_get(document, "points");
    for (size_t i = 0; i < json_array_size(points); i++) {
        json_t *options = json_object_get(json_array_get(points, i), "options");
        const char *name = NULL;
        json_t *value = NULL;
        json_object_foreach(options, name, value)
        {
            json_object_set_new(columns, name, json_true());
        }
    }
    for (size_t i = 0; i < KL_COUNT(verdicts); i++) {
        json_object_set_new(columns, verdicts[i], json_false());
    }
    const json_t *figures = json_object_get(document, "figures");
    for (size_t i = 0; i < json_array_size(figures); i++) {
        json_object_set_new(columns, json_string_value(json_array_get(figures, i)), json_false());
    }
    add_key_load_columns(columns, points);
    json_object_set_new(columns, "generate", json_false());
    json_object_set_new(columns, "core", json_false());
    return columns;
}

static void add_csv(kl_text *csv, const json_t *document)
{
    json_t *columns = csv_columns(document);
    const char *key = NULL;
    json_t *is_option = NULL;
    json_object_foreach(columns, key, is_option)
    {
        kl_csv_text(csv, key);
    }
    kl_csv_end_row(csv);
    const json_t *points = json_object_get(document, "points");
    for (size_t i = 0; i < json_array_size(points); i++) {
        const json_t *point = json_array_get(points, i);
        json_object_foreach(columns, key, is_option)
        {
            const json_t *holder =
                json_is_true(is_option) ? json_object_get(point, "options") : point;
            kl_csv_value(csv, json_object_get(holder, key));
        }
        kl_csv_end_row(csv);
    }
    json_decref(columns);
}

static bool write_and_free(const char *folder, const char *name, kl_text *content, kl_error *error)
{
    char *path = kl_path_join(folder, name);
    const bool ok = kl_write_text(path, content, error);
    free(path);
    kl_text_free(content);
    return ok;
}

/* Neither may stay beside a newer results.json, whatever stops us. */
static void remove_derived_files(const char *folder)
{
    static const char *const names[] = {"results.csv", "report.html"};
    for (size_t i = 0; i < KL_COUNT(names); i++) {
        char *path = kl_path_join(folder, names[i]);
        unlink(path);
        free(path);
    }
    kl_remove_abandoned_drafts(folder);
}

bool kl_report_write_exploration(const char *folder, const json_t *document, kl_error *error)
{
    remove_derived_files(folder);
    kl_text content = {0};
    kl_json_format(&content, document);
    if (!write_and_free(folder, "results.json", &content, error)) {
        return false;
    }
    add_csv(&content, document);
    if (!write_and_free(folder, "results.csv", &content, error)) {
        return false;
    }
    kl_sweep_view view;
    kl_sweep_view_open(&view, document);
    kl_sweep_page(&content, &view);
    kl_sweep_view_free(&view);
    return write_and_free(folder, "report.html", &content, error);
}

static void add_terminal_row(kl_text_table *table, const kl_sweep_view *view,
                             const kl_view_point *point, size_t figure_count)
{
    kl_text_table_cell(table, "%zu", point->number);
    kl_text_table_cell(table, "%s", point->name);
    kl_text_table_cell(table, "%s%s", point->on_front ? "*" : " ",
                       point->on_throughput_front ? "T" : " ");
    for (size_t i = 0; i < figure_count; i++) {
        char *value = kl_value_text(json_object_get(point->json, view->columns.items[i].key));
        kl_text_table_cell(table, "%s", value);
        free(value);
    }
}

static void print_group(const kl_sweep_view *view, size_t group)
{
    const size_t figure_count = KL_MIN(view->columns.count, TERMINAL_FIGURES);
    kl_text_table table = {0};
    kl_text_table_column(&table, "", KL_ALIGN_LEFT);
    kl_text_table_cell(&table, "%s", view->groups.items[group].name);
    kl_text_table_print(&table);
    kl_text_table_free(&table);

    kl_text_table_column(&table, "#", KL_ALIGN_RIGHT);
    kl_text_table_column(&table, "Point", KL_ALIGN_LEFT);
    kl_text_table_column(&table, "", KL_ALIGN_LEFT);
    for (size_t i = 0; i < figure_count; i++) {
        kl_text_table_column(&table, view->columns.items[i].label, KL_ALIGN_RIGHT);
    }
    for (size_t i = 0; i < table.columns.count; i++) {
        const size_t first_figure = table.columns.count - figure_count;
        kl_text_table_cell(&table, "%s",
                           i < first_figure ? "" : view->columns.items[i - first_figure].unit);
    }
    for (size_t i = 0; i < view->shown.count; i++) {
        if (view->shown.items[i].group == group) {
            add_terminal_row(&table, view, &view->shown.items[i], figure_count);
        }
    }
    kl_text_table_print(&table);
    kl_text_table_free(&table);
    putchar('\n');
}

static void print_key_load_note(const kl_sweep_view *view)
{
    for (size_t i = 0; i < view->shown.count; i++) {
        if (kl_json_number(view->shown.items[i].json, "key_load_pj") > 0) {
            puts("Cores that store round keys need more time and energy for each new key.");
            return;
        }
    }
}

void kl_report_print_exploration(const json_t *document)
{
    kl_sweep_view view;
    kl_sweep_view_open(&view, document);
    for (size_t group = 0; group < view.groups.count; group++) {
        print_group(&view, group);
    }
    if (view.shown.count > 0) {
        char *objectives = kl_sweep_view_objectives(&view);
        printf("Fronts: * %s; T %s.\n"
               "Every point shown is verified. Figures are modelled, not measured on hardware.\n",
               objectives, view.second_front);
        free(objectives);
    }
    if (view.shown.count > 0 && kl_view_point_has(view.shown.items, "leaks")) {
        puts(kl_verdicts_note(&view));
    }
    print_key_load_note(&view);
    if (view.over_budget.count + view.failed.count + view.unfinished_count > 0) {
        printf("Not shown: %zu outside the budget, %zu failed, %zu not yet measured.\n",
               view.over_budget.count, view.failed.count, view.unfinished_count);
    }
    kl_sweep_view_free(&view);
}
