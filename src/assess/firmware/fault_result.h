/* Counts what faults did to firmware, and gives the findings as the members of docs/firmware.md. */
#ifndef KL_ASSESS_FIRMWARE_FAULT_RESULT_H
#define KL_ASSESS_FIRMWARE_FAULT_RESULT_H

#include "assess/firmware/fault_campaign.h"

typedef struct kl_firmware_tally kl_firmware_tally;

kl_firmware_tally *kl_firmware_tally_new(const kl_firmware_campaign *campaign);
void kl_firmware_tally_free(kl_firmware_tally *counts);
/* A kl_outcome_sink, with the tally as its context. It needs the faults in order. */
void kl_firmware_tally_add(void *context, uint64_t first, const uint8_t *codes, size_t count);
/* After the last fault. */
void kl_firmware_tally_to_json(kl_firmware_tally *counts, json_t *document);

/* All of that, for all faults. */
bool kl_run_firmware_campaign(const kl_firmware_campaign *campaign, json_t *document,
                              kl_error *error);

#endif
