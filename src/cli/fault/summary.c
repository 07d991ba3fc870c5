#include "cli/fault/summary.h"

#include <stdio.h>
#include <stdlib.h>

#include "assess/fault/result.h"
#include "assess/firmware/place.h"
#include "base/wrap.h"
#include "flow/description.h"
#include "report/escape_map.h"
#include "report/figure.h"
#include "report/result.h"
#include "report/text_table.h"

enum {
    SITES_SHOWN = 5,
};

static void print_wrapped(const char *sentences)
{
    kl_text text = {0};
    kl_text_add_wrapped(&text, "", "", sentences);
    fputs(kl_text_string(&text), stdout);
    kl_text_free(&text);
}

static void add_count_row(kl_text_table *table, const char *name, const json_t *counts)
{
    kl_text_table_cell(table, "%s", name);
    kl_text_table_cell(table, "%.0f", kl_json_number(counts, "injected"));
    for (uint32_t outcome = 0; outcome < KL_OUTCOME_COUNT; outcome++) {
        kl_text_table_cell(table, "%.0f", kl_json_number(counts, kl_outcome_names[outcome]));
    }
}

static void print_counts(const json_t *result)
{
    static const char *const headings[] = {"Injected", "Ineffective", "Detected", "Hung",
                                           "Escaped"};
    const json_t *modules = json_object_get(result, "modules");
    kl_text_table table = {0};
    const bool is_firmware = json_object_get(result, "cpu") != NULL;
    kl_text_table_column(&table, is_firmware ? "Function" : "Module", KL_ALIGN_LEFT);
    for (size_t i = 0; i < KL_COUNT(headings); i++) {
        kl_text_table_column(&table, headings[i], KL_ALIGN_RIGHT);
    }
    for (size_t i = 0; i < json_array_size(modules); i++) {
        const json_t *row = json_array_get(modules, i);
        if (kl_json_number(row, "escaped") > 0) {
            add_count_row(&table, kl_json_string(row, "module"), row);
        }
    }
    add_count_row(&table, is_firmware ? "All functions" : "All modules", result);
    kl_text_table_print(&table);
    kl_text_table_free(&table);
}

static void print_sites(const json_t *sites)
{
    const bool has_code = json_object_get(json_array_get(sites, 0), "address") != NULL;
    kl_text_table table = {0};
    kl_text_table_column(&table, "Escapes", KL_ALIGN_RIGHT);
    kl_text_table_column(&table, "Flags to add, to replay the first", KL_ALIGN_LEFT);
    if (has_code) {
        kl_text_table_column(&table, "Instruction", KL_ALIGN_LEFT);
    }
    for (size_t i = 0; i < KL_MIN(json_array_size(sites), (size_t)SITES_SHOWN); i++) {
        const json_t *site = json_array_get(sites, i);
        kl_text_table_cell(&table, "%.0f", kl_json_number(site, "escaped"));
        kl_text_table_cell(&table, "%s", kl_json_string(site, "replay"));
        if (has_code) {
            kl_text code = {0};
            kl_add_code_place_text(&code, site);
            kl_text_table_cell(&table, "%s", kl_text_string(&code));
            kl_text_free(&code);
        }
    }
    kl_text_table_print(&table);
    kl_text_table_free(&table);
}

static void print_escapes(const json_t *result, kl_site_place place)
{
    static const char *const places[KL_PLACE_COUNT] = {"Inside", "At the input ports",
                                                       "In the final output gates"};
    const json_t *list = json_object_get(result, kl_escape_list_keys[place]);
    const json_t *sites = json_object_get(list, "worst_sites");
    if (!list) {
        return;
    }
    printf("\n%s: %.0f escapes, from %.0f of %.0f sites.\n", places[place],
           kl_json_number(result, kl_escaped_keys[place]),
           kl_json_number(list, "sites_with_escapes"), kl_json_number(list, "sites"));
    if (place != KL_PLACE_INSIDE) {
        print_wrapped(kl_json_string(list, "rule"));
    }
    if (json_array_size(sites) > 0) {
        print_sites(sites);
    }
}

static void print_campaign(const json_t *result)
{
    print_wrapped(kl_json_string(result, "verdict"));
    printf("\n");
    print_counts(result);
    for (kl_site_place place = 0; place < KL_PLACE_COUNT && kl_json_number(result, "escaped") > 0;
         place++) {
        print_escapes(result, place);
    }
    printf("\n");
    kl_print_notes(result);
}

static void print_replay(const json_t *result)
{
    static const char *const facts[][2] = {
        {"outcome", "Outcome"},
        {"struck", "Struck"},
        {"ending", "Ending"},
        {"run", "Run"},
        {"decrypt", "Decrypts"},
        {"key", "Key"},
        {"input", "Input"},
        {"expected", "Expected"},
        {"got", "Got"},
        {"escape_cycle", "Wrong value in cycle"},
        {"done_cycle", "First done in cycle"},
        {"alarm_cycle", "Alarm from cycle"},
    };
    kl_text_table table = {0};
    kl_text_table_column(&table, "", KL_ALIGN_LEFT);
    kl_text_table_column(&table, "", KL_ALIGN_LEFT);
    for (size_t i = 0; i < KL_COUNT(facts); i++) {
        char *value = kl_value_text(json_object_get(result, facts[i][0]));
        if (*value) {
            kl_text_table_cell(&table, "%s", facts[i][1]);
            kl_text_table_cell(&table, "%s", value);
        }
        free(value);
    }
    kl_text_table_print(&table);
    kl_text_table_free(&table);
}

bool kl_fault_report(const kl_analysis_settings *analysis, const json_t *document, kl_error *error)
{
    if (analysis->json) {
        kl_json_print(document);
    } else if (json_object_get(document, "replayed")) {
        print_replay(document);
    } else {
        print_campaign(document);
    }
    kl_text plots = {0};
    kl_escape_map_add(&plots, json_object_get(document, "escape_map"));
    const bool ok = !analysis->output ||
                    kl_report_write_plotted_result(analysis->output, document, &plots, error);
    kl_text_free(&plots);
    const double escaped = kl_json_number(document, "escaped");
    return ok && (escaped == 0 || KL_FAIL(error, KL_CHECK_FAILED, "%.0f fault%s escaped", escaped,
                                          escaped > 1 ? "s" : ""));
}
