#include "logic/arithmetic/prefix_tree.h"

const char *const kl_adder_names[] = {
    "generic", "ripple", "kogge-stone", "sklansky", "brent-kung", NULL,
};

uint32_t kl_prefix_levels(kl_adder_kind kind, uint32_t bits)
{
    const uint32_t doublings = kl_index_width(bits);
    if (kind == KL_ADDER_RIPPLE) {
        return bits - 1;
    }
    return kind == KL_ADDER_BRENT_KUNG ? 2 * doublings - 1 : doublings;
}

/* Spans double on the way up the tree; on the way down, the bits in between are filled in. */
static bool brent_kung_joins(uint32_t bits, uint32_t level, uint32_t bit)
{
    const uint32_t doublings = kl_index_width(bits);
    if (level < doublings) {
        return (bit + 1) % (2U << level) == 0;
    }
    const uint32_t stride = (1U << doublings) >> (level - doublings + 2);
    return ((bit + 1) & (2 * stride - 1)) == stride;
}

bool kl_prefix_joins(kl_adder_kind kind, uint32_t bits, uint32_t level, uint32_t bit)
{
    switch (kind) {
    case KL_ADDER_KOGGE_STONE:
        return true;
    case KL_ADDER_SKLANSKY:
        return (bit >> level) & 1;
    case KL_ADDER_BRENT_KUNG:
        return brent_kung_joins(bits, level, bit);
    default:
        return bit == level + 1;
    }
}
