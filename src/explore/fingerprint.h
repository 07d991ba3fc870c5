/* What can be told of a generated design without running any tool. */
#ifndef KL_EXPLORE_FINGERPRINT_H
#define KL_EXPLORE_FINGERPRINT_H

#include "base/digest.h"
#include "base/error.h"

typedef struct {
    kl_digest digest;    /* of design.json and every source */
    double cost_seconds; /* a guess at the time to measure it, for scheduling; never reported */
} kl_fingerprint;

bool kl_fingerprint_design(const char *folder, kl_fingerprint *fingerprint, kl_error *error);

#endif
