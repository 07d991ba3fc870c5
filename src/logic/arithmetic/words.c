#include "logic/arithmetic/words.h"

#include <stdlib.h>

#include "base/memory.h"

const char *const kl_multiplier_names[] = {"dsp", "logic", NULL};

/* The carry enters through a column of its own, below the operands. */
kl_sig kl_add_with_carry(const char *name, kl_sig a, kl_sig b, kl_sig carry)
{
    const uint32_t width = kl_width(a) + 1;
    if (kl_is_constant(carry, 0)) {
        return kl_name(name, kl_add(kl_resize(a, width), kl_resize(b, width)));
    }
    const kl_sig one = kl_constant(a.module, 1, 1);
    const kl_sig sum = kl_add(kl_concat(KL_SIGS(one, kl_resize(a, width))),
                              kl_concat(KL_SIGS(carry, kl_resize(b, width))));
    return kl_slice(kl_name(name, sum), 1, width);
}

kl_sig kl_rotate_up_by(const char *name, kl_sig value, kl_sig distance)
{
    kl_rtl *rtl = kl_module_rtl(value.module);
    for (uint32_t bit = 0; bit < kl_width(distance); bit++) {
        const kl_sig turned = kl_rotate_down(value, kl_width(value) - (1U << bit));
        value = kl_name(kl_rtl_format(rtl, "%s_by%u", name, 1U << bit),
                        kl_mux(kl_bit(distance, bit), turned, value));
    }
    return value;
}

/* A partial product, whose lowest bit has the weight 2^shift. */
typedef struct {
    kl_sig bits;
    uint32_t shift;
} row;

/* The bits of `low` below `high` need no adder. */
static row add_rows(const char *name, row low, row high, uint32_t width)
{
    const uint32_t passed = high.shift - low.shift;
    const uint32_t top = KL_MAX(low.shift + kl_width(low.bits), high.shift + kl_width(high.bits));
    const uint32_t added = KL_MIN(top + 1, width) - high.shift;
    const kl_sig whole = kl_resize(low.bits, passed + added);
    const kl_sig sum =
        kl_name(name, kl_add(kl_slice(whole, passed, added), kl_resize(high.bits, added)));
    return (row){kl_concat(KL_SIGS(kl_slice(whole, 0, passed), sum)), low.shift};
}

/* The rows' shifts rise, from 0. */
static kl_sig sum_of_rows(const char *name, row *rows, uint32_t count, uint32_t width)
{
    kl_rtl *rtl = kl_module_rtl(rows[0].bits.module);
    for (uint32_t span = 1; span < count; span *= 2) {
        for (uint32_t i = 0; i + span < count; i += 2 * span) {
            const uint32_t last = KL_MIN(i + 2 * span, count) - 1;
            rows[i] = add_rows(kl_rtl_format(rtl, "%s_rows%uto%u", name, i, last), rows[i],
                               rows[i + span], width);
        }
    }
    return kl_name(name, kl_resize(rows[0].bits, width));
}

kl_sig kl_product_of(const char *name, kl_multiplier_kind kind, kl_sig a, kl_sig b, uint32_t width)
{
    if (kind == KL_MULTIPLIER_DSP) {
        return kl_name(name, kl_multiply(kl_resize(a, width), kl_resize(b, width)));
    }
    const uint32_t count = KL_MIN(kl_width(b), width);
    row *rows = kl_alloc(count, sizeof *rows);
    for (uint32_t i = 0; i < count; i++) {
        rows[i] = (row){kl_gate(kl_bit(b, i), kl_slice(a, 0, KL_MIN(kl_width(a), width - i))), i};
    }
    const kl_sig product = sum_of_rows(name, rows, count, width);
    free(rows);
    return product;
}

/* Bit i gives its own square at 2i, and its products with each higher bit j, twice, at i + j + 1.
 */
kl_sig kl_folded_square(const char *name, kl_sig a, uint32_t width)
{
    const uint32_t count = KL_MIN(kl_width(a), (width + 1) / 2);
    row *rows = kl_alloc(count, sizeof *rows);
    for (uint32_t i = 0; i < count; i++) {
        const uint32_t room = width - 2 * i;
        const uint32_t higher = room > 2 ? KL_MIN(kl_width(a) - i - 1, room - 2) : 0;
        rows[i] = (row){kl_bit(a, i), 2 * i};
        if (higher > 0) {
            const kl_sig products = kl_gate(rows[i].bits, kl_slice(a, i + 1, higher));
            rows[i].bits = kl_concat(KL_SIGS(kl_resize(rows[i].bits, 2), products));
        }
    }
    const kl_sig square = sum_of_rows(name, rows, count, width);
    free(rows);
    return square;
}
