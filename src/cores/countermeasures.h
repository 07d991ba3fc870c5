/* The countermeasures that a core may have. */
#ifndef KL_CORES_COUNTERMEASURES_H
#define KL_CORES_COUNTERMEASURES_H

#include <stdbool.h>
#include <stdint.h>

/* Each in the order of its option's values. */
typedef enum {
    KL_MASK_OFF,
    KL_MASK_GATE,
    KL_MASK_HPC,
} kl_mask_style;

typedef enum {
    KL_PRNG_PORT,
    KL_PRNG_XORSHIFT,
    KL_PRNG_TRIVIUM,
} kl_prng_style;

typedef enum {
    KL_DUP_OFF,
    KL_DUP_SPATIAL,
    KL_DUP_TEMPORAL,
} kl_dup_style;

typedef struct {
    bool hides;
    kl_mask_style mask;
    uint32_t shares; /* 1 without masking */
    kl_prng_style prng;
    kl_dup_style dup;
} kl_protection;

static inline bool kl_is_protected(const kl_protection *protection)
{
    return protection->hides || protection->mask != KL_MASK_OFF || protection->dup != KL_DUP_OFF;
}

#endif
