/* The flags that every analysis command takes. */
#ifndef KL_CLI_ANALYSIS_FLAGS_H
#define KL_CLI_ANALYSIS_FLAGS_H

#include "cli/command.h"

extern const kl_flag kl_analysis_flags[];

typedef struct {
    bool json;
    uint64_t seed;
    uint32_t jobs;
    const char *output; /* a folder, or NULL */
} kl_analysis_settings;

bool kl_read_analysis_flags(const kl_arguments *arguments, kl_analysis_settings *settings,
                            kl_error *error);

#endif
