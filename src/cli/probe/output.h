/* What `probe` prints and writes. `document` is as kl_probe_to_json() leaves it. */
#ifndef KL_CLI_PROBE_OUTPUT_H
#define KL_CLI_PROBE_OUTPUT_H

#include "assess/probe/probe.h"

void kl_print_probe_summary(const kl_probe_request *request, const kl_probe_result *result,
                            const json_t *document);
bool kl_write_probe_report(const char *folder, const kl_probe_result *result,
                           const json_t *document, kl_error *error);

#endif
