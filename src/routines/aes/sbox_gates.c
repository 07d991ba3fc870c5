#include "routines/aes/sbox_gates.h"

#include <assert.h>
#include <string.h>

#include "cores/aes/sboxes.h"

static uint32_t add_gate(kl_aes_gates *list, bool is_and, uint32_t left, uint32_t right)
{
    assert(list->signal_count < KL_AES_MOST_SIGNALS);
    list->gates[list->signal_count] = (kl_aes_gate){is_and, left, right};
    list->and_count += is_and;
    return list->signal_count++;
}

static uint32_t sum(kl_aes_gates *list, uint32_t left, uint32_t right)
{
    return add_gate(list, false, left, right);
}

static uint32_t product(kl_aes_gates *list, uint32_t left, uint32_t right)
{
    return add_gate(list, true, left, right);
}

static void add_layer(kl_aes_gates *list, const kl_tower_layer *layer, const uint32_t *inputs,
                      uint32_t *outputs)
{
    const kl_xor_network *network = &layer->network;
    uint32_t signals[KL_AES_MOST_SIGNALS];
    memcpy(signals, inputs, network->input_count * sizeof *signals);
    for (size_t i = 0; i < network->gates.count; i++) {
        const kl_xor_gate gate = network->gates.items[i];
        signals[network->input_count + i] = sum(list, signals[gate.left], signals[gate.right]);
    }
    for (uint32_t i = 0; i < network->output_count; i++) {
        outputs[i] = signals[network->outputs[i]];
    }
}

/* The inverter of logic/sbox/tower_module.c, rewritten without NOTs. Each pair of outputs is the
 * same function of the inputs, with their halves exchanged. */
static void invert_nibble(kl_aes_gates *list, const uint32_t *norm, uint32_t *inverse)
{
    const uint32_t low_product = product(list, norm[0], norm[2]);
    const uint32_t high_product = product(list, norm[1], norm[3]);
    uint32_t sums[2];
    for (size_t half = 0; half < 2; half++) {
        sums[half] = sum(list, norm[2 * half], norm[2 * half + 1]);
    }
    for (size_t half = 0; half < 2; half++) {
        const uint32_t *own = norm + 2 * half;
        const uint32_t *other = norm + 2 * (1 - half);
        const uint32_t first = product(list, sum(list, high_product, sums[half]), other[0]);
        inverse[2 * half] = sum(list, first, sums[1 - half]);
        const uint32_t second = product(list, sum(list, low_product, own[1]), sums[1 - half]);
        inverse[2 * half + 1] = sum(list, second, other[1]);
    }
}

static void add_tower(kl_aes_gates *list, const kl_tower_sbox *tower)
{
    static const uint32_t inputs[KL_AES_SLICE_COUNT] = {0, 1, 2, 3, 4, 5, 6, 7};
    uint32_t operands[KL_TOWER_OPERANDS + KL_TOWER_NIBBLE] = {0};
    uint32_t products[KL_TOWER_OPERANDS];
    uint32_t norm[KL_TOWER_NIBBLE] = {0};
    uint32_t inverse[KL_TOWER_NIBBLE];
    uint32_t factors[KL_TOWER_FORMS] = {0};
    add_layer(list, &tower->operands, inputs, operands);
    for (uint32_t i = 0; i < KL_TOWER_FORMS; i++) {
        products[i] = product(list, operands[i], operands[KL_TOWER_FORMS + i]);
    }
    add_layer(list, &tower->norm, products, norm);
    for (uint32_t i = 0; i < KL_TOWER_NIBBLE; i++) {
        norm[i] = sum(list, norm[i], operands[KL_TOWER_OPERANDS + i]);
    }
    invert_nibble(list, norm, inverse);
    add_layer(list, &tower->factors, inverse, factors);
    for (uint32_t i = 0; i < KL_TOWER_OPERANDS; i++) {
        products[i] = product(list, operands[i], factors[i % KL_TOWER_FORMS]);
    }
    add_layer(list, &tower->result, products, list->outputs);
}

kl_aes_gates kl_aes_sbox_gates(void)
{
    const kl_tower_function function = aes_tower_function(AES_FORWARD_BOX);
    kl_tower_sbox tower;
    kl_tower_sbox_derive(&function, &aes_tower_recipes[AES_FORWARD_BOX], &tower);
    kl_aes_gates list = {.signal_count = KL_AES_SLICE_COUNT};
    add_tower(&list, &tower);
    kl_tower_sbox_free(&tower);
    return list;
}
