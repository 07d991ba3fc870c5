/* Finds gates, on signals that the network already has, with given values in given rows. */
#ifndef KL_LOGIC_SBOX_MATCH_H
#define KL_LOGIC_SBOX_MATCH_H

#include "logic/sbox/draft.h"

/* The rows in which a signal must be 0, and those in which it must be 1. */
typedef struct {
    kl_bits rows[2][KL_SBOX_MAX_ROW_BLOCKS];
} kl_sbox_demand;

typedef struct {
    /* One, at random, of the drafts met that lack only their last pin, and what that must do. */
    kl_sbox_demand opening_demand;
    kl_sbox_draft opening;
    uint32_t openings_met;

    kl_sbox_judge judge;
    kl_bits *usable; /* the signals that pins may read */
    uint16_t *lists[4];
} kl_sbox_matcher;

kl_sbox_matcher *kl_sbox_matcher_new(const kl_sbox_network *network, uint64_t seed) KL_NEVER_NULL;
void kl_sbox_matcher_free(kl_sbox_matcher *matcher);

/* Offers the judge a random sample of the gates that meet the demand. `start` has no pins, and
 * carries what is already spent. */
void kl_sbox_match(kl_sbox_matcher *matcher, const kl_sbox_demand *demand,
                   const kl_sbox_draft *start);

#endif
