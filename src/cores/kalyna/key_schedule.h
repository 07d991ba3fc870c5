/* Kalyna's key schedule as combinational logic. */
#ifndef KL_CORES_KALYNA_KEY_SCHEDULE_H
#define KL_CORES_KALYNA_KEY_SCHEDULE_H

#include "cores/kalyna/spec.h"

/* Round key 2 * index, from one unit that serves them all. */
kl_sig kalyna_even_key(const kalyna_spec *spec, kl_sig key, kl_sig index);

/* All the even round keys at once. */
kl_sig *kalyna_all_even_keys(const kalyna_spec *spec, kl_sig key);

#endif
