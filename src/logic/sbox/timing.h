/* Prices delay for the local search.
 *
 * The longest path alone gives no credit for mending one of many equally long paths. So each path
 * weighs exp(delay / T), and the sum of the weights stands for the delay. A change to one gate
 * moves that sum by the weight of the paths up to the gate times the weight of the paths after it.
 */
#ifndef KL_LOGIC_SBOX_TIMING_H
#define KL_LOGIC_SBOX_TIMING_H

#include "logic/sbox/network.h"

enum {
    KL_SBOX_TIMED_LOADS = 128
};

typedef struct {
    double arrival;    /* the weight of the paths up to the signal, through its gate */
    double onward;     /* the cost of one unit of arrival */
    int32_t load_cost; /* of one more reader */
} kl_sbox_signal_timing;

typedef struct {
    double factors[KL_SBOX_GATE_KINDS][KL_SBOX_TIMED_LOADS];
    kl_sbox_signal_timing *signals;
    uint32_t *order;
} kl_sbox_timing;

void kl_sbox_timing_start(kl_sbox_timing *timing, const kl_sbox_network *network);
void kl_sbox_timing_free(kl_sbox_timing *timing);

/* Brings every signal up to date. A few changes leave the figures close enough to go on with. */
void kl_sbox_timing_update(kl_sbox_timing *timing, const kl_sbox_network *network);
void kl_sbox_timing_update_arrival(kl_sbox_timing *timing, const kl_sbox_network *network,
                                   uint32_t signal);

/* What a gate multiplies the weight of its paths by. */
static inline double kl_sbox_timing_factor(const kl_sbox_timing *timing, kl_sbox_gate_kind kind,
                                           uint32_t loads)
{
    return timing->factors[kind][KL_MIN(loads, KL_SBOX_TIMED_LOADS - 1)];
}

/* The cost of the paths through a signal, if it had this arrival. */
static inline int32_t kl_sbox_timing_cost(const kl_sbox_timing *timing, uint32_t signal,
                                          double arrival)
{
    const double cost = arrival * timing->signals[signal].onward;
    return cost < KL_SBOX_FORBIDDEN ? (int32_t)cost : KL_SBOX_FORBIDDEN;
}

#endif
