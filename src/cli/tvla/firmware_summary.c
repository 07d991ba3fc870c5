/* What tvla prints of firmware alone. Declared in job.h. */
#include <string.h>

#include "assess/firmware/place.h"
#include "cli/tvla/job.h"
#include "report/text_table.h"

enum {
    MOST_PRINTED = 5
};

static void add_models(kl_text *text, const json_t *models)
{
    kl_text_table table = {0};
    kl_text_table_column(&table, "Model", KL_ALIGN_LEFT);
    kl_text_table_column(&table, "Max |t|", KL_ALIGN_RIGHT);
    kl_text_table_column(&table, "Traces until detection", KL_ALIGN_RIGHT);
    for (size_t i = 0; i < json_array_size(models); i++) {
        const json_t *row = json_array_get(models, i);
        const double traces = kl_json_number(row, "traces_to_detection");
        kl_text_table_cell(&table, "%s", kl_json_string(row, "model"));
        kl_text_table_cell(&table, "%s", kl_t_text(row, "max_t").text);
        kl_text_table_cell(&table, traces > 0 ? "%.0f" : "not detected", traces);
    }
    kl_text_add(text, "\n");
    kl_text_table_format(&table, text);
    kl_text_table_free(&table);
}

static void add_meeting(kl_text *text, const json_t *row)
{
    const json_t *means = json_object_get(row, "mean_bits");
    const json_t *source = json_object_get(row, "before_from");
    kl_text_printf(text, "      %s model, %s: %s", kl_json_string(row, "model"),
                   kl_json_string(row, "where"), kl_json_string(row, "after"));
    if (strcmp(kl_json_string(row, "model"), "weight") != 0) {
        kl_text_printf(text, " follows %s", kl_json_string(row, "before"));
    }
    kl_text_printf(text, "; on average %.2f bits in group 0 and %.2f in group 1\n",
                   json_number_value(json_array_get(means, 0)),
                   json_number_value(json_array_get(means, 1)));
    if (json_is_object(source)) {
        kl_text_add(text, "      the earlier value came from ");
        kl_add_code_place_text(text, source);
        kl_text_add(text, "\n");
    }
}

static void add_instruction(kl_text *text, const json_t *row)
{
    kl_text_printf(text, "  t = %s at step %.0f: ", kl_t_text(row, "t").text,
                   kl_json_number(row, "step"));
    kl_add_code_place_text(text, row);
    kl_text_add(text, "\n");
    if (json_object_get(row, "partner")) {
        kl_text_add(text, "      paired with ");
        kl_add_code_place_text(text, json_object_get(row, "partner"));
        kl_text_add(text, "\n");
    }
    if (json_object_get(row, "model")) {
        add_meeting(text, row);
    }
}

void kl_tvla_add_firmware_blame(kl_text *text, const json_t *document)
{
    const json_t *models = json_object_get(document, "models");
    const json_t *rows = json_object_get(document, "instructions");
    if (json_array_size(models) > 1) {
        add_models(text, models);
    }
    if (json_array_size(rows) > 0) {
        kl_text_printf(text,
                       "\nThe worst of %.0f leaking instructions, with the values of trace %.0f:\n",
                       kl_json_number(document, "leaking_instructions"),
                       kl_json_number(document, "example_trace"));
    }
    for (size_t i = 0; i < KL_MIN(json_array_size(rows), MOST_PRINTED); i++) {
        add_instruction(text, json_array_get(rows, i));
    }
}
