#include <stdio.h>

#include "cli/avalanche/output.h"
#include "report/text_table.h"

static void add_bias_cell(kl_text_table *table, const json_t *cipher)
{
    const double round = kl_json_number(cipher, "unbiased_from_round");
    if (json_is_null(json_object_get(cipher, "bias_limit"))) {
        kl_text_table_cell(table, "too few trials");
    } else if (round > 0) {
        kl_text_table_cell(table, "none from round %.0f of %zu", round,
                           json_array_size(json_object_get(cipher, "rounds")));
    } else {
        kl_text_table_cell(table, "IN THE CIPHERTEXT");
    }
}

static void print_means(const json_t *ciphers)
{
    kl_text_table table = {0};
    kl_text_table_column(&table, "Cipher", KL_ALIGN_LEFT);
    kl_text_table_column(&table, "Bits changed", KL_ALIGN_RIGHT);
    kl_text_table_column(&table, "Of the block", KL_ALIGN_RIGHT);
    kl_text_table_column(&table, "Bias found", KL_ALIGN_LEFT);
    for (size_t i = 0; i < json_array_size(ciphers); i++) {
        const json_t *cipher = json_array_get(ciphers, i);
        kl_text_table_cell(&table, "%s", kl_json_string(cipher, "algorithm"));
        kl_text_table_cell(&table, "%.4f +- %.4f", kl_json_number(cipher, "mean_bits"),
                           kl_json_number(cipher, "margin_bits"));
        kl_text_table_cell(&table, "%.2f +- %.2f%%", kl_json_number(cipher, "percent"),
                           kl_json_number(cipher, "margin_percent"));
        add_bias_cell(&table, cipher);
    }
    kl_text_table_print(&table);
    kl_text_table_free(&table);
}

static void print_rounds(const json_t *ciphers)
{
    kl_text_table table = {0};
    size_t most_rounds = 0;
    kl_text_table_column(&table, "Round", KL_ALIGN_RIGHT);
    for (size_t i = 0; i < json_array_size(ciphers); i++) {
        const json_t *cipher = json_array_get(ciphers, i);
        kl_text_table_column(&table, kl_json_string(cipher, "algorithm"), KL_ALIGN_RIGHT);
        most_rounds = KL_MAX(most_rounds, json_array_size(json_object_get(cipher, "rounds")));
    }
    for (size_t round = 0; round < most_rounds; round++) {
        kl_text_table_cell(&table, "%zu", round + 1);
        for (size_t i = 0; i < json_array_size(ciphers); i++) {
            const json_t *entry =
                json_array_get(json_object_get(json_array_get(ciphers, i), "rounds"), round);
            if (entry) {
                kl_text_table_cell(&table, "%.2f%%", kl_json_number(entry, "percent"));
            } else {
                kl_text_table_cell(&table, "%s", "");
            }
        }
    }
    kl_text_table_print(&table);
    kl_text_table_free(&table);
}

static void print_statements(const json_t *document)
{
    const json_t *ciphers = json_object_get(document, "ciphers");
    for (size_t i = 0; i < json_array_size(ciphers); i++) {
        const json_t *cipher = json_array_get(ciphers, i);
        if (kl_json_number(cipher, "unchanged") > 0) {
            printf("%s: %.0f flips left the ciphertext unchanged, so it has equivalent keys.\n",
                   kl_json_string(cipher, "algorithm"), kl_json_number(cipher, "unchanged"));
        }
    }
    const json_t *comparisons = json_object_get(document, "comparisons");
    for (size_t i = 0; i < json_array_size(comparisons); i++) {
        puts(kl_json_string(json_array_get(comparisons, i), "statement"));
    }
    puts(
        "Half the bits is ideal, and more is no better. A good avalanche does not prove security.");
}

void kl_print_avalanche(const json_t *document)
{
    const json_t *settings = json_object_get(document, "settings");
    const double trials = kl_json_number(settings, "trials");
    printf("Each %s bit flipped, in %.0f trial%s. Margins hold with %.0f%% confidence.\n\n",
           kl_json_string(settings, "flip"), trials, trials == 1 ? "" : "s",
           100 * KL_AVALANCHE_CONFIDENCE);
    print_rounds(json_object_get(document, "ciphers"));
    putchar('\n');
    print_means(json_object_get(document, "ciphers"));
    putchar('\n');
    print_statements(document);
}
