/* Prices the gates that could replace the one in focus, and remembers the best. */
#ifndef KL_LOGIC_SBOX_DRAFT_H
#define KL_LOGIC_SBOX_DRAFT_H

#include "logic/sbox/timing.h"

enum {
    /* Two more kinds, for drafts alone. */
    KL_SBOX_WIRE = KL_SBOX_GATE_KINDS,
    KL_SBOX_NO_GATE,
    /* How many of the gates that only the focus reads are counted as saved when it lets them go. */
    KL_SBOX_MAX_FREED = 8,
};

/* A gate whose pins are being chosen. */
typedef struct {
    uint8_t kind;
    uint8_t count;
    bool lone_pin_first; /* pins[0] is the gate's last pin */
    uint8_t kept;        /* a bit for each freed gate that the pins need after all */
    uint16_t pins[KL_SBOX_MAX_PINS];
    int32_t cost;
    double arrival; /* the sum over the pins */
} kl_sbox_draft;

typedef struct {
    const kl_sbox_network *network;
    kl_sbox_timing timing;
    uint64_t random;
    int32_t area[KL_SBOX_NO_GATE + 1];

    uint32_t focus;
    uint32_t level_limit;
    int32_t budget; /* the most that a replacement may cost */

    uint32_t freed[KL_SBOX_MAX_FREED]; /* the focus first */
    int32_t freed_cost[KL_SBOX_MAX_FREED];
    uint32_t freed_count;
    uint8_t *needs;       /* for each signal, the bits of the freed gates that it needs */
    uint16_t *lost_loads; /* for each signal, its readers among them */

    /* While this is not KL_SBOX_NO_GATE, what is offered feeds its last pin. */
    kl_sbox_draft outer;
    kl_sbox_draft best; /* KL_SBOX_NO_GATE until an offer is within the budget */
    kl_sbox_draft best_outer;
    int32_t best_rank;
} kl_sbox_judge;

void kl_sbox_judge_start(kl_sbox_judge *judge, const kl_sbox_network *network, uint64_t seed);
void kl_sbox_judge_free(kl_sbox_judge *judge);

/* Opens the offers for the gate in focus. They may cost `allowance` more than it does. */
void kl_sbox_judge_open(kl_sbox_judge *judge, uint32_t focus, int32_t allowance);
void kl_sbox_judge_offer(kl_sbox_judge *judge, kl_sbox_draft draft, uint8_t kind);
/* Call this before the network changes. */
void kl_sbox_judge_close(kl_sbox_judge *judge);

kl_sbox_gate kl_sbox_draft_gate(const kl_sbox_draft *draft);

/* In [0, bound). A linear congruential generator is good enough here, and inlines. */
KL_BITS_INLINE uint32_t kl_sbox_judge_random(kl_sbox_judge *judge, uint32_t bound)
{
    judge->random = judge->random * 6364136223846793005U + 1442695040888963407U;
    return (uint32_t)((judge->random >> 32) * bound >> 32);
}

KL_BITS_INLINE kl_sbox_draft kl_sbox_draft_with(const kl_sbox_judge *judge, kl_sbox_draft draft,
                                                uint32_t signal)
{
    draft.pins[draft.count++] = (uint16_t)signal;
    draft.cost += judge->timing.signals[signal].load_cost;
    draft.arrival += judge->timing.signals[signal].arrival;
    for (uint32_t added = judge->needs[signal] & ~(uint32_t)draft.kept; added; added &= added - 1) {
        draft.cost += judge->freed_cost[__builtin_ctz(added)];
    }
    draft.kept |= judge->needs[signal];
    return draft;
}

/* Whether the draft could still become a gate of this kind within the budget. */
KL_BITS_INLINE bool kl_sbox_judge_affords(const kl_sbox_judge *judge, const kl_sbox_draft *draft,
                                          uint8_t kind)
{
    return draft->cost + judge->area[kind] <= judge->budget;
}

#endif
