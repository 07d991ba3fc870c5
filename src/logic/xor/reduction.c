#include "logic/xor/reduction.h"

#include <stdlib.h>
#include <string.h>

kl_xor_reduction kl_xor_reduction_start(const kl_bit_matrix *matrix)
{
    kl_xor_reduction work = {.sizes = {matrix->rows, matrix->columns}};
    kl_bit_matrix transpose = kl_bit_matrix_transpose(matrix);
    memcpy(work.lines[KL_XOR_ROWS], matrix->words, matrix->rows * sizeof(uint64_t));
    memcpy(work.lines[KL_XOR_COLUMNS], transpose.words, transpose.rows * sizeof(uint64_t));
    kl_bit_matrix_free(&transpose);
    return work;
}

/* Row steps run backwards from the outputs, so there only the changed line's path grows. */
static uint32_t depth_after(const kl_xor_reduction *work, kl_xor_step step)
{
    const uint32_t *depths = work->depths[step.side];
    if (step.side == KL_XOR_ROWS) {
        return KL_MAX(depths[step.source], depths[step.target] + 1);
    }
    return KL_MAX(depths[step.source], depths[step.target]) + 1;
}

void kl_xor_reduction_take(kl_xor_reduction *work, kl_xor_step step)
{
    work->lines[step.side][step.target] ^= work->lines[step.side][step.source];
    uint64_t *across = work->lines[1 - step.side];
    for (uint32_t i = 0; i < work->sizes[1 - step.side]; i++) {
        across[i] ^= (across[i] >> step.source & 1) << step.target;
    }
    work->depths[step.side][step.source] = depth_after(work, step);
    work->depths[step.side][step.target] += step.side == KL_XOR_ROWS;
    KL_PUSH(work->steps, step);
}

bool kl_xor_reduction_take_best(kl_xor_reduction *work, int32_t least_gain,
                                const uint32_t depth_limits[2], kl_random *random)
{
    kl_xor_step best = {0};
    uint32_t ties = 0;
    for (kl_xor_step step = {0}; step.side <= KL_XOR_COLUMNS; step.side++) {
        const uint64_t *lines = work->lines[step.side];
        for (step.target = 0; step.target < work->sizes[step.side]; step.target++) {
            const int32_t before = kl_xor_line_weight(lines[step.target]);
            for (step.source = 0; step.source < work->sizes[step.side]; step.source++) {
                const int32_t gain =
                    before - kl_xor_line_weight(lines[step.target] ^ lines[step.source]);
                if (gain < least_gain || step.source == step.target ||
                    depth_after(work, step) > depth_limits[step.side]) {
                    continue;
                }
                ties = gain > least_gain ? 1 : ties + 1;
                least_gain = gain;
                best = kl_random_below(random, ties) == 0 ? step : best;
            }
        }
    }
    if (ties > 0) {
        kl_xor_reduction_take(work, best);
    }
    return ties > 0;
}

kl_bit_matrix kl_xor_reduction_rest(const kl_xor_reduction *work, kl_xor_side side)
{
    const kl_bit_matrix rest = kl_bit_matrix_new(work->sizes[side], work->sizes[1 - side]);
    memcpy(rest.words, work->lines[side], rest.rows * sizeof(uint64_t));
    return rest;
}

static void run_step(kl_xor_network *network, kl_xor_step step, uint32_t *wires)
{
    const uint32_t changed = step.side == KL_XOR_ROWS ? step.target : step.source;
    wires[changed] = kl_xor_network_sum(network, wires[step.target], wires[step.source]);
}

kl_xor_network kl_xor_reduction_network(const kl_xor_reduction *work, kl_xor_side first_side,
                                        const kl_xor_network *core)
{
    kl_xor_network network = kl_xor_network_new(core->input_count, core->output_count);
    uint32_t *wires = kl_alloc(core->input_count + core->gates.count, sizeof *wires);
    for (uint32_t i = 0; i < core->input_count; i++) {
        wires[i] = i;
    }
    for (size_t i = 0; i < work->steps.count; i++) {
        if (work->steps.items[i].side == first_side) {
            run_step(&network, work->steps.items[i], wires);
        }
    }
    for (size_t i = 0; i < core->gates.count; i++) {
        const kl_xor_gate gate = core->gates.items[i];
        wires[core->input_count + i] =
            kl_xor_network_add(&network, wires[gate.left], wires[gate.right]);
    }
    for (uint32_t i = 0; i < core->output_count; i++) {
        network.outputs[i] = core->outputs[i] == KL_NONE ? KL_NONE : wires[core->outputs[i]];
    }
    for (size_t i = work->steps.count; i-- > 0;) {
        if (work->steps.items[i].side != first_side) {
            run_step(&network, work->steps.items[i], network.outputs);
        }
    }
    free(wires);
    return network;
}
