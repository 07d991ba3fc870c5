/* Keeps a network's sets of the signals up to each level. */
#ifndef KL_LOGIC_SBOX_NETWORK_LEVELS_H
#define KL_LOGIC_SBOX_NETWORK_LEVELS_H

#include "logic/sbox/network.h"

enum {
    KL_SBOX_LEVELS = KL_SBOX_MAX_DEPTH + 1
};

/* KL_SBOX_LEVELS is the level of a signal that is not in use. */
static inline void kl_sbox_set_level(kl_sbox_network *network, uint32_t signal, uint32_t level)
{
    const uint32_t old_level = network->nodes[signal].level;
    for (uint32_t set = KL_MIN(level, old_level); set < KL_MAX(level, old_level); set++) {
        kl_bits_flip(&network->signals_up_to_level[set * network->index.signal_blocks], signal);
    }
    network->nodes[signal].level = level;
}

#endif
