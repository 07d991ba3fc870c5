#ifndef KL_CLI_SOC_SUMMARY_H
#define KL_CLI_SOC_SUMMARY_H

#include "base/json.h"

/* Prints the result of `soc` for a terminal. */
void kl_print_soc_summary(const json_t *result);

#endif
