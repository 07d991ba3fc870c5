#include "logic/sbox/timing.h"

#include <math.h>
#include <stdlib.h>

enum {
    SOFTNESS_PS = 150 /* T */
};

void kl_sbox_timing_start(kl_sbox_timing *timing, const kl_sbox_network *network)
{
    for (kl_sbox_gate_kind kind = 0; kind < KL_SBOX_GATE_KINDS; kind++) {
        /* Products, unlike exp(), are the same in every C library. */
        double factor = 1;
        uint32_t delay = 0;
        for (uint32_t loads = 0; loads < KL_SBOX_TIMED_LOADS; loads++) {
            for (const uint32_t wanted = kl_sbox_gate_delay(kind, loads); delay < wanted; delay++) {
                factor *= 1 + 1.0 / SOFTNESS_PS;
            }
            timing->factors[kind][loads] = factor;
        }
    }
    timing->signals = kl_alloc(network->capacity, sizeof *timing->signals);
    timing->order = kl_alloc(network->capacity, sizeof *timing->order);
}

void kl_sbox_timing_free(kl_sbox_timing *timing)
{
    free(timing->signals);
    free(timing->order);
}

static double node_factor(const kl_sbox_timing *timing, const kl_sbox_node *node)
{
    return kl_sbox_timing_factor(timing, node->gate.kind, kl_sbox_node_loads(node));
}

void kl_sbox_timing_update_arrival(kl_sbox_timing *timing, const kl_sbox_network *network,
                                   uint32_t signal)
{
    const kl_sbox_node *node = &network->nodes[signal];
    double sum = node->pins == 0;
    for (uint32_t pin = 0; pin < node->pins; pin++) {
        sum += timing->signals[node->gate.inputs[pin]].arrival;
    }
    timing->signals[signal].arrival = sum * node_factor(timing, node);
}

/* Lists the signals in use by level, and returns their number. */
static uint32_t sort_by_level(const kl_sbox_network *network, uint32_t *order)
{
    const size_t words = network->index.signal_blocks * KL_WORDS_PER_BLOCK;
    const kl_bits *sets = network->signals_up_to_level;
    const uint32_t depth = kl_sbox_network_depth(network);
    uint32_t count = 0;
    for (size_t level = 0; level <= depth; level++) {
        for (size_t word = 0; word < words; word++) {
            const uint64_t lower = level ? kl_bits_word(sets, (level - 1) * words + word) : 0;
            uint64_t left = kl_bits_word(sets, level * words + word) & ~lower;
            for (; left; left &= left - 1) {
                order[count++] = (uint32_t)(64 * word) + (uint32_t)__builtin_ctzll(left);
            }
        }
    }
    return count;
}

/* The cost of one unit of path weight. With delay = T ln(weight), one more unit adds
 * T / weight of delay, and area * delay^speed trades a delay for speed * area / delay of area. */
static double price_of_weight(const kl_sbox_network *network, double weight)
{
    int doublings = 0;
    frexp(weight, &doublings);
    return network->costs->speed * (double)network->area / (M_LN2 * doublings * weight);
}

void kl_sbox_timing_update(kl_sbox_timing *timing, const kl_sbox_network *network)
{
    const uint32_t count = sort_by_level(network, timing->order);
    double weight = 0;
    for (uint32_t place = 0; place < count; place++) {
        const uint32_t signal = timing->order[place];
        kl_sbox_timing_update_arrival(timing, network, signal);
        timing->signals[signal].onward = 0;
        weight += network->nodes[signal].output_loads * timing->signals[signal].arrival;
    }
    const double price = price_of_weight(network, weight);
    for (uint32_t place = count; place-- > 0;) {
        const uint32_t signal = timing->order[place];
        const kl_sbox_node *node = &network->nodes[signal];
        kl_sbox_signal_timing *own = &timing->signals[signal];
        own->onward += node->output_loads * price;
        const double factor = node_factor(timing, node);
        for (uint32_t pin = 0; pin < node->pins; pin++) {
            timing->signals[node->gate.inputs[pin]].onward += own->onward * factor;
        }
        const double *factors = timing->factors[node->gate.kind];
        own->load_cost =
            kl_sbox_timing_cost(timing, signal, own->arrival * (factors[1] / factors[0] - 1));
    }
}
