#include "flow/library_choice.h"

#include <stdlib.h>
#include <string.h>

#include "base/file.h"

const char *const kl_pdk_names[] = {"sky130", "sg13g2", "gf180", NULL};

/* Where open_pdks, Ciel and IHP's repository put each library, in the order of kl_pdk_names. */
static const struct {
    const char *variants[5];
    const char *liberty;
} pdks[] = {
    {{"sky130A", "sky130B"}, "libs.ref/sky130_fd_sc_hd/lib/sky130_fd_sc_hd__tt_025C_1v80.lib"},
    {{"ihp-sg13g2"}, "libs.ref/sg13g2_stdcell/lib/sg13g2_stdcell_typ_1p20V_25C.lib"},
    {{"gf180mcuD", "gf180mcuC", "gf180mcuB", "gf180mcuA"},
     "libs.ref/gf180mcu_fd_sc_mcu7t5v0/lib/gf180mcu_fd_sc_mcu7t5v0__tt_025C_3v30.lib"},
};

static char *liberty_under(const char *root, size_t pdk)
{
    static const char *const endings[] = {"", ".gz"};
    for (const char *const *variant = pdks[pdk].variants; *variant; variant++) {
        for (size_t i = 0; i < KL_COUNT(endings); i++) {
            char *path = kl_format("%s/%s/%s%s", root, *variant, pdks[pdk].liberty, endings[i]);
            if (kl_path_exists(path)) {
                return path;
            }
            free(path);
        }
    }
    return NULL;
}

char *kl_pdk_liberty(const char *pdk, kl_error *error)
{
    size_t index = 0;
    while (kl_pdk_names[index] && strcmp(kl_pdk_names[index], pdk) != 0) {
        index++;
    }
    if (index >= KL_COUNT(pdks)) {
        kl_error_set(error, KL_BAD_INPUT,
                     "unknown PDK '%s'; the PDKs are sky130, sg13g2, gf180, and --liberty FILE "
                     "takes any other library",
                     pdk);
        return NULL;
    }
    const char *root = getenv("PDK_ROOT");
    const bool has_root = root && *root;
    char *path = has_root ? liberty_under(root, index) : NULL;
    if (!path) {
        kl_error_set(error, KL_BAD_INPUT,
                     "%s: there is no %s/%s/%s; set PDK_ROOT to the folder that holds %s, or name "
                     "the file with --liberty",
                     pdk, has_root ? root : "$PDK_ROOT", pdks[index].variants[0],
                     pdks[index].liberty, pdks[index].variants[0]);
    }
    return path;
}

kl_library *kl_library_open(const kl_library_choice *choice, kl_error *error)
{
    if (choice->pdk && choice->liberty_count > 0) {
        kl_error_set(error, KL_BAD_INPUT, "give --pdk or --liberty, not both");
        return NULL;
    }
    if (choice->liberty_count > 0) {
        return kl_library_read(choice->liberty_paths, choice->liberty_count, error);
    }
    if (!choice->pdk && !kl_path_exists(KL_DEFAULT_LIBERTY)) {
        kl_error_set(error, KL_SYSTEM_FAILED,
                     "the default cell library " KL_DEFAULT_LIBERTY " is missing; install the "
                     "Debian package " KL_DEFAULT_LIBERTY_PACKAGE ", or give --liberty FILE");
        return NULL;
    }
    char *path = choice->pdk ? kl_pdk_liberty(choice->pdk, error) : kl_format(KL_DEFAULT_LIBERTY);
    kl_library *library = path ? kl_library_read((const char *[]){path}, 1, error) : NULL;
    free(path);
    return library;
}
