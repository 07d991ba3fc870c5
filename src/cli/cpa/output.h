/* What cpa shows: a summary for the terminal, and the plots of its page. */
#ifndef KL_CLI_CPA_OUTPUT_H
#define KL_CLI_CPA_OUTPUT_H

#include "assess/cpa/describe.h"

void kl_cpa_print_summary(const json_t *document);
void kl_cpa_add_plots(kl_text *plots, const kl_cpa_result *result, kl_cpa_timeline timeline,
                      const json_t *document);

#endif
