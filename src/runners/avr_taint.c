#include "runners/avr_taint.h"

#include <string.h>

void kl_avr_taint_reset(kl_avr_taint *taint, const kl_mcu_layout *layout)
{
    memset(taint, 0, sizeof *taint);
    for (uint32_t i = 0; i < layout->buffer_count; i++) {
        const kl_placed_buffer *buffer = &layout->buffers[i];
        memset(taint->bytes + (buffer->address - KL_AVR_RAM), buffer->secret, buffer->size);
    }
}

void kl_avr_taint_enter(kl_avr_taint *taint)
{
    memset(taint->bytes, false, KL_AVR_SREG);
    taint->flags = 0;
}

static bool is_secret(const kl_avr_taint *taint, uint32_t number)
{
    return number != KL_NO_SOURCE && taint->bytes[number];
}

static bool pair_is_secret(const kl_avr_taint *taint, uint32_t low)
{
    return taint->bytes[low] || taint->bytes[low + 1];
}

static bool address_is_secret(const kl_avr_taint *taint, const kl_avr_effects *effects)
{
    if (effects->pointer == KL_NO_SOURCE) {
        return false;
    }
    return pair_is_secret(taint, effects->pointer == KL_AVR_SP ? KL_AVR_SPL : effects->pointer) ||
           (effects->access == KL_AVR_LOADS_FAR_FLASH && taint->bytes[KL_AVR_RAMPZ]);
}

static bool read_byte(const kl_avr_taint *taint, uint32_t address)
{
    if (address < KL_AVR_RAM) {
        return false;
    }
    const uint32_t index = address % KL_AVR_DATA_SIZE;
    return index == KL_AVR_SREG ? taint->flags != 0 : taint->bytes[index];
}

static void write_byte(kl_avr_taint *taint, uint32_t address, bool secret)
{
    const uint32_t index = address % KL_AVR_DATA_SIZE;
    if (index == KL_AVR_SREG) {
        taint->flags = secret ? UINT8_MAX : 0;
    } else {
        taint->bytes[index] = secret;
    }
}

static kl_avr_exposure follow_access(kl_avr_taint *taint, const kl_avr_effects *effects,
                                     uint32_t accessed, uint32_t return_size)
{
    kl_avr_exposure exposure = {.address = address_is_secret(taint, effects)};
    switch (effects->access) {
    case KL_AVR_CALLS:
        for (uint32_t i = 0; i < return_size; i++) {
            write_byte(taint, accessed - i, false);
        }
        break;
    case KL_AVR_RETURNS:
        for (uint32_t i = 0; i < return_size; i++) {
            exposure.path |= read_byte(taint, accessed + i);
        }
        break;
    case KL_AVR_STORES:
        write_byte(taint, accessed, exposure.address || is_secret(taint, effects->sources[1]));
        break;
    default:
        taint->bytes[effects->targets[0]] = exposure.address || read_byte(taint, accessed);
    }
    return exposure;
}

static kl_avr_exposure follow_computation(kl_avr_taint *taint, const kl_avr_effects *effects)
{
    bool secret = (taint->flags & effects->flags_read) != 0;
    for (size_t i = 0; !effects->cancels && i < sizeof effects->sources; i++) {
        secret |= is_secret(taint, effects->sources[i]);
    }
    for (size_t i = 0; i < effects->target_count; i++) {
        taint->bytes[effects->targets[i]] = secret;
    }
    const uint32_t forgotten = effects->flags_set & ~(uint32_t)effects->flags_chained;
    taint->flags =
        (uint8_t)(secret ? taint->flags | effects->flags_set : taint->flags & ~forgotten);
    return (kl_avr_exposure){.path = secret && effects->branches};
}

kl_avr_exposure kl_avr_follow(kl_avr_taint *taint, const kl_avr_effects *effects, uint32_t accessed,
                              uint32_t return_size)
{
    kl_avr_exposure exposure = effects->access == KL_AVR_NO_ACCESS
                                   ? follow_computation(taint, effects)
                                   : follow_access(taint, effects, accessed, return_size);
    exposure.path |=
        effects->jumps_to_z && (pair_is_secret(taint, KL_AVR_Z) || taint->bytes[KL_AVR_EIND]);
    return exposure;
}
