/* What keylathe optimise xor prints and writes. */
#ifndef KL_CLI_OPTIMISE_XOR_OUTPUT_H
#define KL_CLI_OPTIMISE_XOR_OUTPUT_H

#include "cli/flags/analysis.h"
#include "logic/numbers/word.h"
#include "logic/xor/search.h"

typedef struct {
    const char *path;
    char *name;
    kl_radix radix;      /* as the user gave it */
    uint32_t polynomial; /* 0 for a binary matrix */
    kl_bit_matrix matrix;
    kl_xor_settings settings;
    kl_xor_result result;
} kl_xor_run;

/* Checks the network once more, as read back from its text, and only then reports it. */
bool kl_xor_run_report(const kl_xor_run *run, const kl_analysis_settings *common, kl_error *error);

#endif
