#include "logic/xor/values.h"

#include <stdlib.h>
#include <string.h>

#include "base/memory.h"

enum {
    KEYS_PER_SIGNAL = 16,
};

kl_xor_values kl_xor_values_new(uint32_t signal_capacity)
{
    uint32_t key_count = 1 << 15;
    while (key_count < KEYS_PER_SIGNAL * signal_capacity) {
        key_count *= 2;
    }
    const kl_xor_values values = {
        .of = kl_alloc(signal_capacity, sizeof *values.of),
        .keys = kl_alloc(signal_capacity, sizeof *values.keys),
        .next = kl_alloc(signal_capacity, sizeof *values.next),
        .buckets = kl_alloc(key_count, sizeof *values.buckets),
        .occupied = kl_alloc(key_count, sizeof *values.occupied),
        .key_mask = key_count - 1,
    };
    memset(values.buckets, 0xff, key_count * sizeof *values.buckets);
    return values;
}

void kl_xor_values_free(kl_xor_values *values)
{
    free(values->of);
    free(values->keys);
    free(values->next);
    free(values->buckets);
    free(values->occupied);
}

void kl_xor_values_add(kl_xor_values *values, uint32_t signal, uint64_t value)
{
    const uint32_t key = (uint32_t)value & values->key_mask;
    values->of[signal] = value;
    values->keys[signal] = key;
    values->next[signal] = values->buckets[key];
    values->buckets[key] = signal;
    values->occupied[key] = 1;
}

void kl_xor_values_remove(kl_xor_values *values, uint32_t signal)
{
    if (values->of[signal] == 0) {
        return;
    }
    const uint32_t key = values->keys[signal];
    uint32_t *link = &values->buckets[key];
    while (*link != signal) {
        link = &values->next[*link];
    }
    *link = values->next[signal];
    values->occupied[key] = values->buckets[key] != KL_NONE;
    values->of[signal] = 0;
}

uint32_t kl_xor_values_partners(const kl_xor_values *values, uint64_t value, uint32_t end,
                                uint32_t *partners)
{
    /* The search spends most of its time here, so the first pass has no branch on the data. */
    const uint32_t key = (uint32_t)value & values->key_mask;
    const uint8_t *occupied = values->occupied;
    const uint32_t *keys = values->keys;
    size_t suspects = 0;
#pragma GCC unroll 8
    for (uint32_t signal = 0; signal < end; signal++) {
        partners[suspects] = signal;
        suspects += occupied[keys[signal] ^ key];
    }
    uint32_t count = 0;
    for (size_t i = 0; i < suspects; i++) {
        const uint64_t other = values->of[partners[i]];
        if (other != 0 && kl_xor_values_find(values, value ^ other) != KL_NONE) {
            partners[count++] = partners[i];
        }
    }
    return count;
}
