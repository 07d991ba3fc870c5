/* The datapath that fills the key store of arch=pipelined. It is cut into stages as short as the
 * block's, since it would otherwise set the clock period. */
#ifndef KL_CORES_KALYNA_KEY_EXPANDER_H
#define KL_CORES_KALYNA_KEY_EXPANDER_H

#include "cores/kalyna/key_store.h"

/* The stages of an adder that keeps up with the rounds. */
uint32_t kalyna_adder_stages(const kalyna_spec *spec);

/* The cycles that one step of the expansion takes. */
uint32_t kalyna_expander_beats(const kalyna_spec *spec);
void kalyna_build_expander(const kalyna_spec *spec, const kalyna_key_store *store);

#endif
