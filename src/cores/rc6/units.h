/* RC6's quadratic function and key schedule. */
#ifndef KL_CORES_RC6_UNITS_H
#define KL_CORES_RC6_UNITS_H

#include "cores/keyed/keyed.h"
#include "logic/arithmetic/words.h"

enum {
    RC6_WORD_BITS = 32,
    RC6_DISTANCE_BITS = 5
};

/* x (2x + 1), turned left by five bits. */
kl_module *rc6_quadratic(kl_rtl *rtl, kl_multiplier_kind kind, bool as_square);

kl_stored_schedule rc6_schedule(const void *context, const kl_schedule_request *request);

#endif
