/* What Kalyna's modes allow, and the library's refusals in a user's terms. */
#ifndef KL_ALGORITHMS_KALYNA_RULES_H
#define KL_ALGORITHMS_KALYNA_RULES_H

#include "algorithms/algorithm.h"
#include "keylathe/kalyna.h"

/* The result points into `operation`. */
kl_kalyna_options kl_kalyna_options_of(const kl_operation *operation);

kl_lengths kl_kalyna_lengths(const kl_algorithm *algorithm, kl_sized_part part);
bool kl_kalyna_check_length(const kl_operation *operation, uint64_t input_bytes, kl_error *error);

#endif
