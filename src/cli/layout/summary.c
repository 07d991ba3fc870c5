#include <stdio.h>

#include "cli/layout/output.h"
#include "flow/description.h"
#include "report/text_table.h"

static void add_size(kl_text_table *table, const json_t *result)
{
    const json_t *added = json_object_get(result, "added_buffers");
    kl_text_table_cell(table, "Die");
    kl_text_table_cell(table, "%.0f um2, %.1f by %.1f um", kl_json_number(result, "die_um2"),
                       kl_json_number(result, "die_width_um"),
                       kl_json_number(result, "die_height_um"));
    kl_text_table_cell(table, "Cells");
    kl_text_table_cell(table, "%.0f, which cover %.0f um2, or %.1f%% of the core",
                       kl_json_number(result, "cells"), kl_json_number(result, "area_um2"),
                       kl_json_number(result, "density_percent"));
    kl_text_table_cell(table, "Added buffers");
    kl_text_table_cell(table, "%.0f for the clock, %.0f for hold, %.0f for ports",
                       kl_json_number(added, "clock"), kl_json_number(added, "hold"),
                       kl_json_number(added, "port"));
    kl_text_table_cell(table, "Wires");
    kl_text_table_cell(table, "%.1f mm", kl_json_number(result, "wire_um") / 1000);
}

static void add_checks(kl_text_table *table, const json_t *result)
{
    const json_t *verified = json_object_get(result, "verified");
    const char *function = json_is_true(verified) ? "matches the C model" : "FAILED";
    kl_text_table_cell(table, "DRC errors");
    kl_text_table_cell(table, "%.0f", kl_json_number(result, "drc_errors"));
    kl_text_table_cell(table, "LVS");
    kl_text_table_cell(table, "%s",
                       json_is_true(json_object_get(result, "lvs_match")) ? "match" : "MISMATCH");
    kl_text_table_cell(table, "Function");
    kl_text_table_cell(table, "%s", json_is_null(verified) ? "no model to compare with" : function);
    kl_text_table_cell(table, "Setup slack");
    kl_text_table_cell(table, "%.3f ns at a period of %g ns",
                       kl_json_number(result, "setup_slack_ns"),
                       kl_json_number(result, "clock_period_ns"));
    kl_text_table_cell(table, "Hold slack");
    kl_text_table_cell(table, "%.3f ns beyond a margin of %g ns",
                       kl_json_number(result, "hold_slack_ns"),
                       kl_json_number(json_object_get(result, "settings"), "hold_margin_ns"));
    kl_text_table_cell(table, "Clock tree");
    kl_text_table_cell(table, "%.3f ns of latency, %.3f ns of skew",
                       kl_json_number(result, "clock_latency_ns"),
                       kl_json_number(result, "clock_skew_ns"));
}

static void add_power(kl_text_table *table, const json_t *result)
{
    if (json_is_number(json_object_get(result, "power_mw"))) {
        kl_text_table_cell(table, "Power");
        kl_text_table_cell(
            table, "%.4g mW: %.4g internal, %.4g switching, %.2g leakage",
            kl_json_number(result, "power_mw"), kl_json_number(result, "internal_mw"),
            kl_json_number(result, "switching_mw"), kl_json_number(result, "leakage_mw"));
    }
}

static void print_path(const char *title, const json_t *path)
{
    static const char *const keys[] = {"pin", "cell", "net"};
    kl_text_table table = {0};
    for (size_t i = 0; i < KL_COUNT(keys); i++) {
        kl_text_table_column(&table, keys[i], KL_ALIGN_LEFT);
    }
    kl_text_table_column(&table, "arrival (ns)", KL_ALIGN_RIGHT);
    for (size_t row = 0; row < json_array_size(path); row++) {
        const json_t *step = json_array_get(path, row);
        for (size_t i = 0; i < KL_COUNT(keys); i++) {
            kl_text_table_cell(&table, "%s", kl_json_string(step, keys[i]));
        }
        kl_text_table_cell(&table, "%.3f", kl_json_number(step, "arrival_ns"));
    }
    printf("\n%s\n", title);
    kl_text_table_print(&table);
    kl_text_table_free(&table);
}

void kl_print_layout_summary(const json_t *result)
{
    kl_text_table table = {0};
    kl_text_table_column(&table, "", KL_ALIGN_LEFT);
    kl_text_table_column(&table, "", KL_ALIGN_LEFT);
    add_size(&table, result);
    add_checks(&table, result);
    add_power(&table, result);
    kl_text_table_print(&table);
    kl_text_table_free(&table);
    if (kl_json_number(result, "setup_slack_ns") < 0) {
        print_path("The path that misses setup by most:", json_object_get(result, "setup_path"));
    }
    if (kl_json_number(result, "hold_slack_ns") < 0) {
        print_path("The path that misses hold by most:", json_object_get(result, "hold_path"));
    }
    kl_print_notes(result);
}
