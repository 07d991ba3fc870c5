/* Declared in construct.h. */
#include "logic/xor/construct.h"

#include <stdlib.h>
#include <string.h>

static void accumulate(kl_xor_network *network, uint32_t *sum, uint32_t term)
{
    *sum = kl_xor_network_sum(network, *sum, term);
}

kl_xor_network kl_xor_network_transpose(const kl_xor_network *network)
{
    kl_xor_network transpose = kl_xor_network_new(network->output_count, network->input_count);
    /* For each signal, the sum of what flows back from its users. */
    const size_t signals = network->input_count + network->gates.count;
    uint32_t *sums = kl_alloc(signals, sizeof *sums);
    memset(sums, 0xff, signals * sizeof *sums);
    for (uint32_t i = 0; i < network->output_count; i++) {
        if (network->outputs[i] != KL_NONE) {
            accumulate(&transpose, &sums[network->outputs[i]], i);
        }
    }
    for (size_t i = network->gates.count; i-- > 0;) {
        const kl_xor_gate gate = network->gates.items[i];
        accumulate(&transpose, &sums[gate.left], sums[network->input_count + i]);
        accumulate(&transpose, &sums[gate.right], sums[network->input_count + i]);
    }
    memcpy(transpose.outputs, sums, network->input_count * sizeof *sums);
    free(sums);
    return transpose;
}
