/* The shapes of prefix trees. Each bit has a span that reaches down from it, and in some levels
 * joins it to the span of the bit just below that. */
#ifndef KL_LOGIC_ARITHMETIC_PREFIX_TREE_H
#define KL_LOGIC_ARITHMETIC_PREFIX_TREE_H

#include "logic/arithmetic/adder.h"

uint32_t kl_prefix_levels(kl_adder_kind kind, uint32_t bits);
/* For a bit whose span does not reach bit 0 yet. */
bool kl_prefix_joins(kl_adder_kind kind, uint32_t bits, uint32_t level, uint32_t bit);

#endif
