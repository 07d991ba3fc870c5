#include "cli/flags/library.h"

#include <stdlib.h>

#include "cli/flags/given.h"
#include "flow/library_choice.h"

const kl_flag kl_library_flags[] = {
    {"liberty", 0, "FILE", "a Liberty file, plain or gzipped; repeatable (default: osu018)"},
    {"pdk", 0, "NAME", "the library of sky130, sg13g2 or gf180 under $PDK_ROOT"},
    {0},
};

kl_library *kl_read_library_flags(const kl_arguments *arguments, kl_error *error)
{
    const kl_flag_values paths = kl_values_of_flag(arguments, "liberty");
    const kl_library_choice choice = {paths.items, paths.count, kl_flag_text(arguments, "pdk")};
    kl_library *library = kl_library_open(&choice, error);
    free(paths.items);
    return library;
}
