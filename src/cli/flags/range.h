/* Ranges of cycles, steps or instructions, which include both ends. */
#ifndef KL_CLI_FLAGS_RANGE_H
#define KL_CLI_FLAGS_RANGE_H

#include "cli/command.h"

/* Reads a flag such as --cycles A:B or --cycles A, and leaves all three alone without it. */
bool kl_read_range_flag(const kl_arguments *arguments, const char *name, bool *given,
                        int32_t *first, int32_t *last, kl_error *error);

#endif
