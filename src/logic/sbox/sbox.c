#include "logic/sbox/sbox.h"

#include <assert.h>
#include <string.h>

void kl_sbox_set_add(kl_sbox_set *set, const uint8_t *table)
{
    assert(set->count < KL_SBOX_MAX_BOXES);
    set->input_bits = KL_SBOX_MAX_BITS;
    set->output_bits = KL_SBOX_MAX_BITS;
    memcpy(set->tables[set->count++], table, KL_SBOX_MAX_ENTRIES);
}

kl_sbox_set kl_sbox_set_single(const kl_sbox_set *set, uint32_t index)
{
    kl_sbox_set single = {
        .count = 1, .input_bits = set->input_bits, .output_bits = set->output_bits};
    memcpy(single.tables[0], set->tables[index], KL_SBOX_MAX_ENTRIES);
    return single;
}

uint32_t kl_sbox_select_bits(const kl_sbox_set *set)
{
    uint32_t bits = 0;
    while ((1U << bits) < set->count) {
        bits++;
    }
    return bits;
}

uint8_t kl_sbox_entry(const kl_sbox_set *set, uint32_t row)
{
    uint32_t box = row >> set->input_bits;
    if (box >= set->count) {
        box -= (1U << kl_sbox_select_bits(set)) / 2;
    }
    return set->tables[box][row & ((1U << set->input_bits) - 1)];
}

bool kl_sbox_require_permutations(const kl_sbox_set *set, kl_error *error)
{
    if (set->input_bits != set->output_bits) {
        return KL_FAIL(error, KL_BAD_INPUT,
                       "a box of %u input bits and %u output bits is not a permutation",
                       set->input_bits, set->output_bits);
    }
    for (uint32_t box = 0; box < set->count; box++) {
        const uint8_t *table = set->tables[box];
        for (uint32_t x = 0; x < 1U << set->input_bits; x++) {
            const uint8_t *earlier = memchr(table, table[x], x);
            if (earlier) {
                return KL_FAIL(error, KL_BAD_INPUT,
                               "box %u is not a permutation: entries %td and %u are both 0x%02x",
                               box, earlier - table, x, table[x]);
            }
        }
    }
    return true;
}

bool kl_sbox_set_invert(kl_sbox_set *set, kl_error *error)
{
    if (!kl_sbox_require_permutations(set, error)) {
        return false;
    }
    const kl_sbox_set forward = *set;
    for (uint32_t box = 0; box < set->count; box++) {
        for (uint32_t x = 0; x < 1U << set->input_bits; x++) {
            set->tables[box][forward.tables[box][x]] = (uint8_t)x;
        }
    }
    return true;
}
