/* --liberty and --pdk, which choose the cell library. */
#ifndef KL_CLI_FLAGS_LIBRARY_H
#define KL_CLI_FLAGS_LIBRARY_H

#include "cli/command.h"
#include "netlist/library.h"

extern const kl_flag kl_library_flags[];

/* Reads the chosen library. Release it with kl_library_free(). */
kl_library *kl_read_library_flags(const kl_arguments *arguments, kl_error *error);

#endif
