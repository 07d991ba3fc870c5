#include "drive/pins.h"

void kl_pins_set(kl_pins *pins, kl_net net, kl_lanes value)
{
    if (net != KL_NONE) {
        *kl_sim_input(pins->sim, net) = value;
    }
}

void kl_pins_set_constants(kl_pins *pins)
{
    for (uint32_t i = 0; i < pins->design->inputs.count; i++) {
        const kl_bound_signal *input = &pins->binding->inputs[i];
        const kl_signal *signal = input->signal;
        for (uint32_t bit = 0; bit < input->width && signal->role == KL_ROLE_CONSTANT; bit++) {
            const bool high =
                bit / 8 < signal->constant_bytes && ((signal->constant[bit / 8] >> (bit % 8)) & 1);
            kl_pins_set(pins, input->nets[bit], kl_lanes_all(high));
        }
    }
}

void kl_pins_randomise(kl_pins *pins, kl_role role, const kl_lanes *lanes)
{
    for (uint32_t i = 0; i < pins->design->inputs.count; i++) {
        const kl_bound_signal *input = &pins->binding->inputs[i];
        if (input->signal->role != role || !kl_lanes_any(lanes)) {
            continue;
        }
        for (uint32_t bit = 0; bit < input->width * input->signal->share_count; bit++) {
            uint64_t *words = kl_sim_input(pins->sim, input->nets[bit])->words;
            for (uint32_t word = 0; word < KL_LANE_WORDS; word++) {
                words[word] ^= (words[word] ^ kl_random_next(&pins->random)) & lanes->words[word];
            }
        }
    }
}

kl_lanes kl_pins_level(const kl_pins *pins, kl_net net, bool if_absent)
{
    return net == KL_NONE ? kl_lanes_all(if_absent) : *kl_sim_value(pins->sim, net);
}

kl_lanes kl_pins_coming_level(const kl_pins *pins, kl_net net, bool if_absent)
{
    return net == KL_NONE ? kl_lanes_all(if_absent) : *kl_sim_previewed(pins->sim, net);
}

static kl_lanes joined_bit(const kl_pins *pins, const kl_bound_signal *signal, uint32_t bit)
{
    kl_lanes joined = {0};
    for (uint32_t share = 0; share < signal->signal->share_count; share++) {
        const kl_lanes *value = kl_sim_value(pins->sim, signal->nets[share * signal->width + bit]);
        for (uint32_t word = 0; word < KL_LANE_WORDS; word++) {
            joined.words[word] ^= value->words[word];
        }
    }
    return joined;
}

void kl_pins_read(const kl_pins *pins, const kl_bound_signal *signal,
                  kl_value values[KL_LANE_COUNT])
{
    const uint32_t byte_count = signal->width / 8;
    for (uint32_t first = 0; first < byte_count; first += 8) {
        const uint32_t bytes = KL_MIN(8, byte_count - first);
        kl_lanes planes[64] = {0};
        for (uint32_t bit = 0; bit < 8 * bytes; bit++) {
            planes[bit] = joined_bit(pins, signal, 8 * first + bit);
        }
        uint64_t numbers[KL_LANE_COUNT];
        kl_lanes_to_numbers(planes, numbers);
        for (uint32_t byte = 0; byte < bytes; byte++) {
            const uint32_t place =
                pins->design->little_endian ? first + byte : byte_count - 1 - first - byte;
            for (uint32_t lane = 0; lane < KL_LANE_COUNT; lane++) {
                values[lane].bytes[place] = (uint8_t)(numbers[lane] >> (8 * byte));
            }
        }
    }
}
