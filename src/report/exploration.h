/* The reports of `explore`, all made from its result document. */
#ifndef KL_REPORT_EXPLORATION_H
#define KL_REPORT_EXPLORATION_H

#include "base/json.h"

/* Writes results.json, results.csv and report.html, each whole or not at all. */
bool kl_report_write_exploration(const char *folder, const json_t *document, kl_error *error);

/* Prints a compact table on standard output. */
void kl_report_print_exploration(const json_t *document);

/* Names the point that came nearest to the budget and says what it misses. To free(). */
char *kl_report_nearest_miss(const json_t *document) KL_NEVER_NULL;

#endif
