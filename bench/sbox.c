/* bench_sbox FOLDER: writes Kalyna's S-boxes in each form as designs, for bench/sbox. */
#include <stdio.h>
#include <stdlib.h>

#include "base/embedded.h"
#include "keylathe/kalyna.h"
#include "logic/sbox/design.h"
#include "logic/sbox/module.h"
#include "logic/sbox/search.h"

extern const kl_embedded_file kl_stored_circuits[];

static bool write_forms(const char *stem, const kl_sbox_set *set, const char *folder,
                        kl_error *error)
{
    kl_rtl *rtl = kl_rtl_new();
    const char *name = kl_rtl_format(rtl, "kalyna/%s.sbox", stem);
    kl_sbox_circuit quick = kl_sbox_quick_circuit(set);
    kl_sbox_circuit stored = {0};
    bool ok =
        kl_sbox_circuit_parse(kl_embedded_text(kl_stored_circuits, name), name, &stored, error) &&
        kl_sbox_circuit_check(&stored, set, error);
    if (ok) {
        const kl_module *forms[] = {
            kl_sbox_table_module(rtl, kl_rtl_format(rtl, "table_%s", stem), set),
            kl_sbox_mux_module(rtl, kl_rtl_format(rtl, "mux_%s", stem), set),
            kl_sbox_circuit_module(rtl, kl_rtl_format(rtl, "quick_%s", stem), &quick),
            kl_sbox_circuit_module(rtl, kl_rtl_format(rtl, "stored_%s", stem), &stored),
        };
        for (size_t form = 0; ok && form < KL_COUNT(forms); form++) {
            ok = kl_sbox_write_design(forms[form], set, folder, error);
        }
    }
    kl_sbox_circuit_free(&stored);
    kl_sbox_circuit_free(&quick);
    kl_rtl_free(rtl);
    return ok;
}

int main(int argc, char **argv)
{
    static const char *const units[] = {"0", "1", "2", "3", "02", "13", "0123"};
    kl_kalyna_sboxes standard;
    if (argc != 2 || !kl_kalyna_sboxes_init(&standard, NULL)) {
        fputs("Usage: bench_sbox FOLDER\n", stderr);
        return KL_BAD_INPUT;
    }
    for (size_t index = 0; index < 2 * KL_COUNT(units); index++) {
        const bool inverse = index % 2;
        kl_sbox_set set = {0};
        for (const char *digit = units[index / 2]; *digit; digit++) {
            kl_sbox_set_add(&set, (inverse ? standard.inverse : standard.forward)[*digit - '0']);
        }
        char stem[32];
        snprintf(stem, sizeof stem, "s%s%s", units[index / 2], inverse ? "_inverse" : "");
        kl_error error;
        if (!write_forms(stem, &set, argv[1], &error)) {
            fprintf(stderr, "bench_sbox: %s\n", error.message);
            return (int)error.status;
        }
    }
    return KL_OK;
}
