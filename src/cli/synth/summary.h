/* The result of `synth`, for a terminal. */
#ifndef KL_CLI_SYNTH_SUMMARY_H
#define KL_CLI_SYNTH_SUMMARY_H

#include "base/json.h"

/* `result` is as explore/measure.h describes it. */
void kl_print_synth_summary(const json_t *result);

#endif
