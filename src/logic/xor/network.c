#include "logic/xor/network.h"

#include <stdlib.h>

kl_xor_network kl_xor_network_new(uint32_t input_count, uint32_t output_count)
{
    kl_xor_network network = {.input_count = input_count, .output_count = output_count};
    network.outputs = kl_alloc(output_count, sizeof *network.outputs);
    for (uint32_t i = 0; i < output_count; i++) {
        network.outputs[i] = KL_NONE;
    }
    return network;
}

kl_xor_network kl_xor_network_copy(const kl_xor_network *network)
{
    kl_xor_network copy = *network;
    copy.gates.items =
        kl_duplicate(network->gates.items, network->gates.count, sizeof(kl_xor_gate));
    copy.gates.capacity = network->gates.count;
    copy.outputs = kl_duplicate(network->outputs, network->output_count, sizeof *copy.outputs);
    return copy;
}

void kl_xor_network_free(kl_xor_network *network)
{
    free(network->gates.items);
    free(network->outputs);
    *network = (kl_xor_network){0};
}

uint32_t kl_xor_network_add(kl_xor_network *network, uint32_t left, uint32_t right)
{
    KL_PUSH(network->gates, (kl_xor_gate){left, right});
    return network->input_count + (uint32_t)network->gates.count - 1;
}

uint32_t kl_xor_network_sum(kl_xor_network *network, uint32_t left, uint32_t right)
{
    if (left == KL_NONE || right == KL_NONE) {
        return left == KL_NONE ? right : left;
    }
    return kl_xor_network_add(network, left, right);
}

uint32_t *kl_xor_network_levels(const kl_xor_network *network)
{
    uint32_t *levels = kl_alloc(network->input_count + network->gates.count, sizeof *levels);
    for (size_t i = 0; i < network->gates.count; i++) {
        const kl_xor_gate gate = network->gates.items[i];
        levels[network->input_count + i] = 1 + KL_MAX(levels[gate.left], levels[gate.right]);
    }
    return levels;
}

uint32_t kl_xor_network_depth(const kl_xor_network *network)
{
    uint32_t *levels = kl_xor_network_levels(network);
    uint32_t depth = 0;
    for (uint32_t i = 0; i < network->output_count; i++) {
        if (network->outputs[i] != KL_NONE) {
            depth = KL_MAX(depth, levels[network->outputs[i]]);
        }
    }
    free(levels);
    return depth;
}

static bool check_wiring(const kl_xor_network *network, kl_error *error)
{
    for (size_t i = 0; i < network->gates.count; i++) {
        const kl_xor_gate gate = network->gates.items[i];
        if (KL_MAX(gate.left, gate.right) >= network->input_count + i) {
            return KL_FAIL(error, KL_CHECK_FAILED, "gate %zu reads a later signal", i);
        }
    }
    for (uint32_t i = 0; i < network->output_count; i++) {
        const uint32_t signal = network->outputs[i];
        if (signal != KL_NONE && signal >= network->input_count + network->gates.count) {
            return KL_FAIL(error, KL_CHECK_FAILED, "output %u reads no signal", i);
        }
    }
    return true;
}

/* Runs the network on the 64 unit vectors of one word of columns. By linearity, being right on
 * every unit vector is being right on every input. */
static bool check_word(const kl_xor_network *network, const kl_bit_matrix *matrix, uint32_t word,
                       uint64_t *values, kl_error *error)
{
    for (uint32_t i = 0; i < network->input_count; i++) {
        values[i] = i / 64 == word ? (uint64_t)1 << (i % 64) : 0;
    }
    for (size_t i = 0; i < network->gates.count; i++) {
        const kl_xor_gate gate = network->gates.items[i];
        values[network->input_count + i] = values[gate.left] ^ values[gate.right];
    }
    for (uint32_t row = 0; row < matrix->rows; row++) {
        const uint32_t signal = network->outputs[row];
        const uint64_t value = signal == KL_NONE ? 0 : values[signal];
        const uint64_t wrong = value ^ kl_bit_matrix_row(matrix, row)[word];
        if (wrong) {
            return KL_FAIL(error, KL_CHECK_FAILED,
                           "output %u of the network differs from the matrix in input %u", row,
                           64 * word + (uint32_t)__builtin_ctzll(wrong));
        }
    }
    return true;
}

bool kl_xor_network_check(const kl_xor_network *network, const kl_bit_matrix *matrix,
                          kl_error *error)
{
    if (network->input_count != matrix->columns || network->output_count != matrix->rows) {
        return KL_FAIL(error, KL_CHECK_FAILED,
                       "the network has %u inputs and %u outputs, but the matrix needs %u and %u",
                       network->input_count, network->output_count, matrix->columns, matrix->rows);
    }
    uint64_t *values = kl_alloc(network->input_count + network->gates.count, sizeof *values);
    bool ok = check_wiring(network, error);
    for (uint32_t word = 0; ok && word < matrix->row_words; word++) {
        ok = check_word(network, matrix, word, values, error);
    }
    free(values);
    return ok;
}
