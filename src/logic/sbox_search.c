#include "logic/sbox_search.h"

#include "logic/sbox_shape.h"

kl_sbox_circuit kl_sbox_quick_circuit(const kl_sbox_set *set)
{
    const uint32_t inputs = set->input_bits + kl_sbox_select_bits(set);
    kl_sbox_shape shape = {.stage_bits = {(uint8_t)(inputs > 3 ? inputs - 3 : 1)}};
    for (uint32_t position = 0; position < inputs; position++) {
        shape.order[position] = (uint8_t)(inputs - 1 - position);
    }
    return kl_sbox_circuit_of_shape(set, &shape);
}
