/* The flags that every analysis command takes. */
#ifndef KL_CLI_FLAGS_ANALYSIS_H
#define KL_CLI_FLAGS_ANALYSIS_H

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

/* Calls kl_result_folder_begin() ahead of a long search. Fails when a file called `name` with one
 * of `endings`, which end with NULL, would replace `source` there. */
bool kl_prepare_output(const kl_analysis_settings *settings, const char *source, const char *name,
                       const char *const *endings, kl_error *error);

#endif
