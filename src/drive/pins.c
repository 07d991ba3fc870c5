#include "drive/pins.h"

#include "drive/planes.h"

static bool is_value(const kl_pins *pins, kl_net net)
{
    return net != KL_NONE && net >= pins->binding->first_value_net;
}

static kl_lanes *kept_value(const kl_pins *pins, kl_net net)
{
    return pins->reloader ? kl_reloader_value(pins->reloader, net)
                          : kl_bus_master_value(pins->master, net);
}

static kl_lanes *input_of(const kl_pins *pins, kl_net net)
{
    return is_value(pins, net) ? kept_value(pins, net) : kl_sim_input(pins->sim, net);
}

static const kl_lanes *value_of(const kl_pins *pins, kl_net net)
{
    return is_value(pins, net) ? kept_value(pins, net) : kl_sim_value(pins->sim, net);
}

void kl_pins_cycle(kl_pins *pins, const kl_lanes *metered, int64_t energies[KL_LANE_COUNT])
{
    if (pins->master) {
        kl_bus_master_drive(pins->master);
    }
    if (pins->reloader) {
        kl_reloader_drive(pins->reloader);
    }
    kl_sim_cycle(pins->sim, metered, energies);
    if (pins->reloader) {
        kl_reloader_observe(pins->reloader);
    }
    if (pins->master) {
        kl_bus_master_observe(pins->master);
    }
}

const char *kl_pins_step_failure(const kl_pins *pins)
{
    return pins->master ? kl_bus_master_failure(pins->master) : NULL;
}

void kl_pins_preview(kl_pins *pins)
{
    if (!pins->master) {
        kl_sim_preview(pins->sim);
    }
}

void kl_pins_set(kl_pins *pins, kl_net net, kl_lanes value)
{
    if (net != KL_NONE) {
        *input_of(pins, net) = value;
    }
}

static void set_constants(kl_pins *pins)
{
    for (uint32_t i = 0; i < pins->design->inputs.count; i++) {
        const kl_bound_signal *input = &pins->binding->inputs[i];
        const kl_signal *signal = input->signal;
        for (uint32_t bit = 0; bit < input->width && signal->role == KL_ROLE_CONSTANT; bit++) {
            kl_pins_set(pins, input->nets[bit],
                        kl_lanes_all(kl_bit_string_at(&signal->constant, bit)));
        }
    }
}

/* How many of an input's shares, counted from the first, are ever other than zero. */
static uint32_t live_shares(const kl_pins *pins, const kl_signal *signal)
{
    if (!pins->no_masks) {
        return signal->share_count;
    }
    return signal->role == KL_ROLE_RANDOM || signal->role == KL_ROLE_SEED ? 0 : 1;
}

void kl_pins_randomise(kl_pins *pins, kl_role role, const kl_lanes *lanes)
{
    for (uint32_t i = 0; i < pins->design->inputs.count; i++) {
        const kl_bound_signal *input = &pins->binding->inputs[i];
        if (input->signal->role != role || !kl_lanes_any(lanes)) {
            continue;
        }
        for (uint32_t bit = 0; bit < input->width * live_shares(pins, input->signal); bit++) {
            uint64_t *words = input_of(pins, input->nets[bit])->words;
            for (uint32_t word = 0; word < KL_LANE_WORDS; word++) {
                words[word] ^= (words[word] ^ kl_random_next(&pins->random)) & lanes->words[word];
            }
        }
    }
}

static void set_lanes(kl_pins *pins, kl_net net, const kl_lanes *lanes, kl_lanes value)
{
    kl_lanes *input = input_of(pins, net);
    *input = kl_lanes_choose(*lanes, value, *input);
}

void kl_pins_share(kl_pins *pins, kl_role role, const kl_lanes *planes, const kl_lanes *lanes)
{
    for (uint32_t i = 0; i < pins->design->inputs.count && kl_lanes_any(lanes); i++) {
        const kl_bound_signal *input = &pins->binding->inputs[i];
        for (uint32_t bit = 0; bit < input->width && input->signal->role == role; bit++) {
            kl_lanes rest = *planes++;
            for (uint32_t share = 1; share < live_shares(pins, input->signal); share++) {
                kl_lanes mask;
                kl_planes_randomise(&pins->random, 1, &mask);
                set_lanes(pins, input->nets[share * input->width + bit], lanes, mask);
                rest = kl_lanes_xor(rest, mask);
            }
            set_lanes(pins, input->nets[bit], lanes, rest);
        }
    }
}

/* Flops start at random, so whatever the reset misses stays random. */
void kl_pins_power_up(kl_pins *pins)
{
    static const kl_role random_roles[] = {KL_ROLE_KEY, KL_ROLE_DATA, KL_ROLE_SEED};
    const kl_binding *binding = pins->binding;
    const kl_lanes all = kl_lanes_all(true);
    kl_sim_scramble(pins->sim, &pins->random);
    if (pins->master) {
        kl_bus_master_power_up(pins->master);
    }
    if (pins->reloader) {
        kl_reloader_power_up(pins->reloader);
    }
    set_constants(pins);
    for (size_t i = 0; i < KL_COUNT(random_roles); i++) {
        kl_pins_randomise(pins, random_roles[i], &all);
    }
    kl_pins_set(pins, binding->start, kl_lanes_all(false));
    kl_pins_set(pins, binding->key_load, kl_lanes_all(false));
    kl_pins_set(pins, binding->decrypt, kl_lanes_all(false));
}

void kl_pins_reset(kl_pins *pins)
{
    const kl_design *design = pins->design;
    const kl_lanes all = kl_lanes_all(true);
    const uint32_t cycles = design->reset ? 1 : design->cycles + KL_SPARE_IDLE_CYCLES;
    kl_pins_set(pins, pins->binding->reset, kl_lanes_all(design->reset_active_high));
    for (uint32_t cycle = 0; cycle < cycles; cycle++) {
        kl_pins_randomise(pins, KL_ROLE_RANDOM, &all);
        kl_sim_cycle(pins->sim, NULL, NULL);
    }
    kl_pins_set(pins, pins->binding->reset, kl_lanes_all(!design->reset_active_high));
    if (pins->master) {
        kl_bus_master_end_reset(pins->master);
    }
}

kl_lanes kl_pins_level(const kl_pins *pins, kl_net net, bool if_absent)
{
    return net == KL_NONE ? kl_lanes_all(if_absent) : *value_of(pins, net);
}

kl_lanes kl_pins_coming_level(const kl_pins *pins, kl_net net, bool if_absent)
{
    if (is_value(pins, net)) {
        return kl_bus_master_coming(pins->master, net);
    }
    return net == KL_NONE ? kl_lanes_all(if_absent) : *kl_sim_previewed(pins->sim, net);
}

kl_lanes kl_pins_joined_bit(const kl_pins *pins, const kl_bound_signal *signal, uint32_t bit)
{
    kl_lanes joined = {0};
    for (uint32_t share = 0; share < signal->signal->share_count; share++) {
        const kl_lanes *value = value_of(pins, signal->nets[share * signal->width + bit]);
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
            planes[bit] = kl_pins_joined_bit(pins, signal, 8 * first + bit);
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
