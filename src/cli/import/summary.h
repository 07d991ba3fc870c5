#ifndef KL_CLI_IMPORT_SUMMARY_H
#define KL_CLI_IMPORT_SUMMARY_H

#include "base/json.h"

/* Prints what a draft of design.json has guessed, and the doubts. */
void kl_print_import_summary(const char *path, const json_t *draft, const json_t *doubts);

#endif
