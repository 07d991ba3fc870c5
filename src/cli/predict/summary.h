/* What `predict` prints. */
#ifndef KL_CLI_PREDICT_SUMMARY_H
#define KL_CLI_PREDICT_SUMMARY_H

#include "base/json.h"

void kl_print_predict_summary(const json_t *result);

#endif
