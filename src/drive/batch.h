/* The course of one batch: power-up, reset, key loads, streams of blocks, and a last idle spell. */
#ifndef KL_DRIVE_BATCH_H
#define KL_DRIVE_BATCH_H

#include "drive/monitor.h"

typedef struct {
    bool metered;
    double quantum_pj;
    uint64_t *toggles[KL_ACTIVITY_COUNT]; /* each signal's are added to these, when metered */
} kl_metering;

/* False when the batch has failed. */
bool kl_run_batch(kl_monitor *monitor, const kl_metering *metering);

#endif
