#include <stdlib.h>

#include "base/file.h"
#include "cli/avalanche/output.h"
#include "report/heat_map.h"
#include "report/html.h"
#include "report/line_plot.h"
#include "report/result.h"

enum {
    /* Without a verdict on bias, this many early rounds get a heat map. */
    USUAL_MAPS = 4
};

/* A line for each cipher, of a list of numbers or of the `percent` of a list of rounds. */
static void add_lines(kl_text *plots, const json_t *ciphers, const char *key, kl_line_plot plot)
{
    kl_arena arena = {0};
    kl_series *lines = kl_arena_alloc(&arena, json_array_size(ciphers), sizeof *lines);
    for (size_t i = 0; i < json_array_size(ciphers); i++) {
        const json_t *cipher = json_array_get(ciphers, i);
        const json_t *list = json_object_get(cipher, key);
        const bool of_rounds = json_is_object(json_array_get(list, 0));
        double *percents = kl_arena_alloc(&arena, json_array_size(list), sizeof *percents);
        for (size_t k = 0; k < json_array_size(list); k++) {
            const json_t *item = json_array_get(list, k);
            percents[k] =
                of_rounds ? kl_json_number(item, "percent")
                          : 100 * json_number_value(item) / kl_json_number(cipher, "block_bits");
        }
        lines[i] = (kl_series){.label = kl_json_string(cipher, "algorithm"),
                               .x_first = of_rounds,
                               .y = percents,
                               .count = json_array_size(list)};
    }
    const kl_threshold ideal = {.label = "Ideal", .y = 50, .faint = true};
    plot.y_label = "Bits changed, %";
    plot.series = lines;
    plot.series_count = json_array_size(ciphers);
    plot.thresholds = &ideal;
    plot.threshold_count = 1;
    kl_line_plot_add(plots, &plot);
    kl_arena_free(&arena);
}

static void add_heat_map(kl_text *plots, const kl_avalanche_counts *counts, const json_t *round)
{
    const uint32_t number = (uint32_t)kl_json_number(round, "round");
    const json_t *biased = json_object_get(round, "biased");
    char *title = kl_format("Round %u", number);
    const kl_heat_map map = {
        .title = title,
        .note = json_is_null(biased)   ? "too few trials to judge"
                : json_is_true(biased) ? "biased"
                                       : "no bias found",
        .counts = kl_avalanche_matrix(counts, number - 1),
        .rows = counts->flipped_bits,
        .columns = counts->state_bits,
        .out_of = counts->plan.trials,
    };
    kl_heat_map_add(plots, &map);
    free(title);
}

/* Shows the rounds up to the first without bias, and the last. */
static void add_heat_maps(kl_text *plots, const kl_avalanche_counts *counts, const json_t *cipher)
{
    const json_t *rounds = json_object_get(cipher, "rounds");
    const size_t unbiased = (size_t)kl_json_number(cipher, "unbiased_from_round");
    kl_html(plots,
            "<section>\n<h2>%s: strict avalanche matrix</h2>\n<p class=\"muted\">A row for each "
            "flipped bit, and a column for each bit of the state. Blue never changes, grey changes "
            "half the time, and red always does.</p>\n<div class=\"heat-maps\">\n",
            counts->plan.model->name);
    for (size_t i = 0; i < json_array_size(rounds); i++) {
        if (i < (unbiased > 0 ? unbiased : USUAL_MAPS) || i + 1 == json_array_size(rounds)) {
            add_heat_map(plots, counts, json_array_get(rounds, i));
        }
    }
    kl_html(plots, "</div>\n<details><summary>Figures of every round</summary>\n");
    json_t *table = json_pack("{s:O}", "rounds", rounds);
    kl_html_object(plots, table, 3);
    json_decref(table);
    kl_html(plots, "</details>\n</section>\n");
}

static bool write_matrix(const char *folder, const kl_avalanche_counts *counts, kl_error *error)
{
    const uint32_t *cell = kl_avalanche_matrix(counts, counts->plan.model->rounds - 1);
    kl_text csv = {0};
    for (uint32_t row = 0; row < counts->flipped_bits; row++) {
        for (uint32_t column = 0; column < counts->state_bits; column++) {
            kl_text_printf(&csv, "%s%.6g", column > 0 ? "," : "",
                           *cell++ / (double)counts->plan.trials);
        }
        kl_text_add(&csv, "\r\n");
    }
    char *path = kl_format("%s/%s.csv", folder, counts->plan.model->name);
    const bool ok = kl_write_text(path, &csv, error);
    free(path);
    kl_text_free(&csv);
    return ok;
}

bool kl_write_avalanche(const char *folder, const json_t *document,
                        const kl_avalanche_counts *ciphers, kl_error *error)
{
    const json_t *entries = json_object_get(document, "ciphers");
    kl_text plots = {0};
    add_lines(&plots, entries, "rounds",
              (kl_line_plot){.title = "Round by round", .x_label = "Round"});
    add_lines(&plots, entries, "mean_bits_by_flipped_bit",
              (kl_line_plot){.title = "The ciphertext, by the bit that was flipped",
                             .x_label = "Flipped bit"});
    bool ok = true;
    for (size_t i = 0; ok && i < json_array_size(entries); i++) {
        add_heat_maps(&plots, &ciphers[i], json_array_get(entries, i));
        ok = write_matrix(folder, &ciphers[i], error);
    }
    ok = ok && kl_report_write_plotted_result(folder, document, &plots, error);
    kl_text_free(&plots);
    return ok;
}
