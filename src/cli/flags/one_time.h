/* The flags of a one-time MAC, apart from its hash key. */
#ifndef KL_CLI_FLAGS_ONE_TIME_H
#define KL_CLI_FLAGS_ONE_TIME_H

#include "cli/flags/key.h"

extern const kl_flag kl_one_time_flags[];

/* Sets the pad and the lanes of a MAC's operation. Any other MAC refuses these flags. */
bool kl_read_one_time_flags(const kl_arguments *arguments, const kl_source *source,
                            kl_operation *operation, kl_error *error);

#endif
