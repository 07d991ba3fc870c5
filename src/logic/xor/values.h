/* The values present in a network that is being rewritten, indexed so that both "is this value
 * here?" and "which pairs sum to it?" are fast.
 *
 * A value is a 64-bit linear fingerprint of a set of inputs, so a wide matrix costs no more than a
 * narrow one. A collision could only spoil a candidate, and every candidate is checked exactly. */
#ifndef KL_LOGIC_XOR_VALUES_H
#define KL_LOGIC_XOR_VALUES_H

#include "base/name_map.h"

typedef struct {
    uint64_t *of;      /* each signal's value, or 0 when the signal is absent */
    uint32_t *keys;    /* the low bits of `of`, packed for the scan */
    uint32_t *next;    /* the next signal in the same bucket */
    uint32_t *buckets; /* each bucket's first signal, or KL_NONE */
    uint8_t *occupied; /* by key: a table small enough to stay in the cache */
    uint32_t key_mask;
} kl_xor_values;

kl_xor_values kl_xor_values_new(uint32_t signal_capacity);
void kl_xor_values_free(kl_xor_values *values);
/* Neither the signal nor the value may be present yet. */
void kl_xor_values_add(kl_xor_values *values, uint32_t signal, uint64_t value);
/* Does nothing if the signal is absent. */
void kl_xor_values_remove(kl_xor_values *values, uint32_t signal);

/* Lists each signal below `end` whose sum with `value` is present too, and returns how many. */
uint32_t kl_xor_values_partners(const kl_xor_values *values, uint64_t value, uint32_t end,
                                uint32_t *partners);

/* The signal that has this value, or KL_NONE. */
static inline uint32_t kl_xor_values_find(const kl_xor_values *values, uint64_t value)
{
    const uint32_t key = (uint32_t)value & values->key_mask;
    uint32_t signal = values->occupied[key] ? values->buckets[key] : KL_NONE;
    while (signal != KL_NONE && values->of[signal] != value) {
        signal = values->next[signal];
    }
    return signal;
}

#endif
