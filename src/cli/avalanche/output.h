/* The summary, the page and the files of `keylathe avalanche`. */
#ifndef KL_CLI_AVALANCHE_OUTPUT_H
#define KL_CLI_AVALANCHE_OUTPUT_H

#include "assess/avalanche/judgement.h"

void kl_print_avalanche(const json_t *document);

/* `ciphers` are those of the document. */
bool kl_write_avalanche(const char *folder, const json_t *document,
                        const kl_avalanche_counts *ciphers, kl_error *error);

#endif
