/* What avalanche counts show, and what is noise. */
#ifndef KL_ASSESS_AVALANCHE_JUDGEMENT_H
#define KL_ASSESS_AVALANCHE_JUDGEMENT_H

#include "assess/avalanche/counts.h"
#include "base/json.h"

/* Of every interval, and of the verdicts on bias. */
#define KL_AVALANCHE_CONFIDENCE 0.99

/* Adds "ciphers", "comparisons" and "verdict" to a result. */
void kl_avalanche_judge(const kl_avalanche_counts *ciphers, size_t cipher_count, json_t *document);

#endif
