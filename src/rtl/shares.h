/* What the masking pass and its gadgets agree on. */
#ifndef KL_RTL_SHARES_H
#define KL_RTL_SHARES_H

#include "rtl/rtl.h"

enum {
    KL_MAX_SHARES = 3
};

typedef struct {
    const char *prefix; /* of the gadgets' modules */
    uint32_t shares;
    bool glitch_robust; /* then every AND of two secrets must come from kl_stage_products() */
} kl_masking;

/* The port or wire that holds one share of `name`. */
const char *kl_share_name(kl_rtl *rtl, const char *name, uint32_t share);

#endif
