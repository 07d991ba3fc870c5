/* What the fault command prints and writes. */
#ifndef KL_CLI_FAULT_SUMMARY_H
#define KL_CLI_FAULT_SUMMARY_H

#include "base/json.h"
#include "cli/flags/analysis.h"

/* Takes the result of a campaign or of a replay. An escape is KL_CHECK_FAILED. */
bool kl_fault_report(const kl_analysis_settings *analysis, const json_t *document, kl_error *error);

#endif
