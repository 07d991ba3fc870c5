/* Shift registers with one tap or two, of flip-flops or of LUTs. Declared in parts.h. */
#include "cores/keccak/parts.h"

#include "rtl/control.h"
#include "rtl/shift_lut.h"

enum {
    LUT_ADDRESS_BITS = 5,
    LUT_DEPTH = 1 << LUT_ADDRESS_BITS
};

static kl_sig in_flops(const keccak_delay *delay, uint32_t longest)
{
    const uint32_t width = kl_width(delay->data);
    const kl_sig stages = kl_register(delay->data.module, delay->name, width * longest);
    kl_next(stages, kl_shift_in(stages, delay->data), delay->enable);
    const kl_sig early = kl_word(stages, width, delay->delay - 1);
    return delay->is_late.module
               ? kl_mux(delay->is_late, kl_word(stages, width, longest - 1), early)
               : early;
}

/* Where both taps lie in one LUT, its address chooses between them for nothing. */
static kl_sig tap_address(const keccak_delay *delay, uint32_t early, uint32_t late)
{
    kl_module *module = delay->data.module;
    kl_sig bits[LUT_ADDRESS_BITS];
    for (uint32_t bit = 0; bit < LUT_ADDRESS_BITS; bit++) {
        const bool when_late = (late >> bit) & 1;
        if (when_late == ((early >> bit) & 1)) {
            bits[bit] = kl_constant(module, 1, when_late);
        } else {
            bits[bit] = when_late ? delay->is_late : kl_not(delay->is_late);
        }
    }
    return kl_concat(bits, LUT_ADDRESS_BITS);
}

static kl_sig in_luts(const keccak_delay *delay, uint32_t longest)
{
    kl_rtl *rtl = kl_module_rtl(delay->data.module);
    const kl_shift_lut_bank bank = {"keccak", KL_SRLC32E, .count = kl_width(delay->data)};
    const uint32_t early_lut = (delay->delay - 1) / LUT_DEPTH;
    const uint32_t late_lut = (longest - 1) / LUT_DEPTH;
    kl_sig data = delay->data;
    kl_sig early = {0};
    kl_sig late = {0};
    for (uint32_t lut = 0; lut <= late_lut; lut++) {
        /* A LUT without a tap only passes its bits on, whatever its address. */
        const uint32_t first_tap = lut == early_lut ? delay->delay : longest;
        const uint32_t second_tap = lut == late_lut ? longest : first_tap;
        const kl_sig address = tap_address(delay, first_tap - 1, second_tap - 1);
        late = kl_call(kl_rtl_format(rtl, "%s_%u", delay->name, lut),
                       kl_shift_lut_module(rtl, &bank), KL_SIGS(data, delay->enable, address));
        early = lut == early_lut ? late : early;
        data = kl_result(late, "last");
    }
    return early_lut == late_lut ? late : kl_mux(delay->is_late, late, early);
}

kl_sig keccak_delayed(const keccak_spec *spec, const keccak_delay *delay)
{
    const uint32_t longest = delay->delay + (delay->is_late.module ? spec->words : 0);
    return spec->uses_shift_luts ? in_luts(delay, longest) : in_flops(delay, longest);
}
