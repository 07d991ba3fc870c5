#include "cli/list/kems.h"

#include "algorithms/kem/exchange.h"
#include "report/text_table.h"

void kl_print_kems(void)
{
    static const char *const headings[] = {
        "Name", "Standing", "Public key", "Secret key", "Ciphertext", "Shared secret", "Caution",
    };
    kl_text_table table = {0};
    for (size_t i = 0; i < KL_COUNT(headings); i++) {
        kl_text_table_column(&table, headings[i], KL_ALIGN_LEFT);
    }
    for (const kl_algorithm *row = kl_algorithms; row->name; row++) {
        if (row->mode->purpose != KL_KEM) {
            continue;
        }
        const kl_kem_sizes sizes = kl_algorithm_kem_sizes(row);
        kl_text_table_cell(&table, "%s", row->name);
        kl_text_table_cell(&table, "%s", kl_standing_name(row->standing));
        kl_text_table_cell(&table, "%zu", sizes.public_key);
        kl_text_table_cell(&table, "%zu", sizes.secret_key);
        kl_text_table_cell(&table, "%zu", sizes.ciphertext);
        kl_text_table_cell(&table, "%zu", sizes.shared_secret);
        kl_text_table_cell(&table, "%s", row->mode->caution ? row->mode->caution : "");
    }
    kl_text_table_print(&table);
    kl_text_table_free(&table);
}

void kl_add_kem_lengths(json_t *entry, const kl_algorithm *kem)
{
    const kl_kem_sizes sizes = kl_algorithm_kem_sizes(kem);
    json_object_set_new(entry, "public_key_bytes", json_integer((json_int_t)sizes.public_key));
    json_object_set_new(entry, "secret_key_bytes", json_integer((json_int_t)sizes.secret_key));
    json_object_set_new(entry, "ciphertext_bytes", json_integer((json_int_t)sizes.ciphertext));
    json_object_set_new(entry, "shared_secret_bytes",
                        json_integer((json_int_t)sizes.shared_secret));
}
