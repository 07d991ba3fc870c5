#include "cores/kalyna/layers.h"

#include "cores/kalyna/protected_units.h"
#include "cores/stored_circuits.h"
#include "logic/sbox/module.h"
#include "logic/sbox/search.h"
#include "logic/xor/network.h"

enum {
    ROWS = 8,
    BOXES = 4,
    FIELD_POLYNOMIAL = 0x11d
};

static const uint8_t mix_rows[][ROWS] = {
    [KALYNA_FORWARD] = {0x01, 0x01, 0x05, 0x01, 0x08, 0x06, 0x07, 0x04},
    [KALYNA_INVERSE] = {0xad, 0x95, 0x76, 0xa8, 0x2f, 0x49, 0xd7, 0xca},
};

/* The stored circuit if it computes these boxes, which it does not when they are the user's. */
static kl_sbox_circuit best_circuit(const char *stem, const kl_sbox_set *set)
{
    kl_error mismatch;
    kl_sbox_circuit circuit;
    if (kl_sbox_circuit_parse(kl_stored_text("kalyna", stem, "sbox"), stem, &circuit, &mismatch)) {
        if (kl_sbox_circuit_check(&circuit, set, &mismatch)) {
            return circuit;
        }
        kl_sbox_circuit_free(&circuit);
    }
    return kl_sbox_quick_circuit(set);
}

static kl_module *build_sbox(const kalyna_spec *spec, const char *stem, const char *name,
                             const kl_sbox_set *set)
{
    if (spec->sbox_style == KALYNA_SBOX_TABLE) {
        return kl_sbox_table_module(spec->rtl, name, set);
    }
    if (spec->sbox_style == KALYNA_SBOX_MUX) {
        return kl_sbox_mux_module(spec->rtl, name, set);
    }
    kl_sbox_circuit circuit = best_circuit(stem, set);
    kl_module *module = kl_sbox_circuit_module(spec->rtl, name, &circuit);
    kl_sbox_circuit_free(&circuit);
    return module;
}

/* One unit for the boxes first, first + stride, ... */
static kl_module *sbox_unit(const kalyna_spec *spec, kalyna_direction direction, uint32_t first,
                            uint32_t stride)
{
    const bool inverse = direction == KALYNA_INVERSE;
    const char *stem = "s";
    kl_sbox_set set = {0};
    for (uint32_t box = first; box < BOXES; box += stride) {
        stem = kl_rtl_format(spec->rtl, "%s%u", stem, box);
        kl_sbox_set_add(&set, inverse ? spec->sboxes.inverse[box] : spec->sboxes.forward[box]);
    }
    stem = kl_rtl_format(spec->rtl, "%s%s", stem, inverse ? "_inverse" : "");
    const char *name = kl_rtl_format(spec->rtl, "kalyna_%s", stem);
    kl_module *existing = kl_module_find(spec->rtl, name);
    return existing ? existing : build_sbox(spec, stem, name, &set);
}

/* The same boxes as a mask, for maskable_sbox.h. */
static uint32_t boxes_of(kalyna_direction direction, uint32_t first, uint32_t stride)
{
    uint32_t boxes = 0;
    for (uint32_t box = first; box < BOXES; box += stride) {
        boxes |= 1U << (direction == KALYNA_INVERSE ? BOXES + box : box);
    }
    return boxes;
}

kl_sig kalyna_substitute_word(const kalyna_spec *spec, kalyna_direction direction, kl_sig bytes,
                              kl_sig word, kl_sig active)
{
    const uint32_t count = kl_width(bytes) / 8;
    const uint32_t stride = KL_MIN(count, (uint32_t)BOXES);
    kl_sig *results = kl_rtl_signals(spec->rtl, count);
    for (uint32_t i = 0; i < count; i++) {
        const char *instance =
            kl_rtl_format(spec->rtl, "%ssbox%u", direction == KALYNA_INVERSE ? "inverse_" : "", i);
        const kl_sig byte = kl_word(bytes, 8, i);
        if (spec->protection.mask != KL_MASK_OFF) {
            const uint32_t boxes = boxes_of(direction, i % BOXES, stride);
            results[i] = kalyna_masked_sbox(spec, instance, boxes, byte, word, active);
        } else if (stride == BOXES) {
            results[i] = kl_call(instance, sbox_unit(spec, direction, i % BOXES, stride), &byte, 1);
        } else {
            const kl_sig select = kl_slice(word, 0, kl_index_width(BOXES / stride));
            results[i] =
                kl_call(instance, sbox_unit(spec, direction, i, stride), KL_SIGS(byte, select));
        }
    }
    return kl_concat(results, count);
}

kl_sig kalyna_substitute(const kalyna_spec *spec, kalyna_direction direction, kl_sig bytes)
{
    return kalyna_substitute_word(spec, direction, bytes, (kl_sig){0}, (kl_sig){0});
}

kl_sig kalyna_shift_rows(kalyna_direction direction, kl_sig block)
{
    const uint32_t count = kl_width(block) / 8;
    const uint32_t columns = count / ROWS;
    kl_sig *bytes = kl_rtl_signals(kl_module_rtl(block.module), count);
    for (uint32_t i = 0; i < count; i++) {
        const uint32_t distance = (i % ROWS) * columns / ROWS;
        const uint32_t columns_ahead = direction == KALYNA_INVERSE ? distance : columns - distance;
        bytes[i] = kl_word(block, 8, (i + ROWS * columns_ahead) % count);
    }
    return kl_concat(bytes, count);
}

static kl_bit_matrix mix_matrix(kalyna_direction direction, uint32_t outputs, uint32_t inputs)
{
    uint16_t elements[ROWS * ROWS];
    for (uint32_t i = 0; i < ROWS * ROWS; i++) {
        elements[i] = mix_rows[direction][(i + ROWS - i / ROWS) % ROWS];
    }
    kl_bit_matrix whole = kl_bit_matrix_from_field(elements, ROWS, ROWS, FIELD_POLYNOMIAL);
    const kl_bit_matrix corner = kl_bit_matrix_corner(&whole, outputs, inputs);
    kl_bit_matrix_free(&whole);
    return corner;
}

/* Multiplies by the top left corner of the matrix: `outputs` rows, and a column for each bit. */
static kl_sig multiply(const kalyna_spec *spec, const char *stem, kalyna_direction direction,
                       kl_sig bits, uint32_t outputs)
{
    const char *name = kl_rtl_format(spec->rtl, "kalyna_%s", stem);
    kl_module *module = kl_module_find(spec->rtl, name);
    if (!module) {
        kl_bit_matrix matrix = mix_matrix(direction, outputs, kl_width(bits));
        kl_xor_network network = spec->optimised_mix
                                     ? kl_stored_xor_network("kalyna", stem, &matrix)
                                     : kl_xor_network_naive(&matrix);
        module = kl_xor_network_module(spec->rtl, name, &network);
        kl_xor_network_free(&network);
        kl_bit_matrix_free(&matrix);
    }
    return kl_call(stem, module, &bits, 1);
}

kl_sig kalyna_mix(const kalyna_spec *spec, kalyna_direction direction, kl_sig columns)
{
    const uint32_t count = kl_width(columns) / KALYNA_COLUMN_BITS;
    kl_sig *mixed = kl_rtl_signals(spec->rtl, count);
    for (uint32_t j = 0; j < count; j++) {
        mixed[j] = multiply(spec, direction == KALYNA_INVERSE ? "unmix" : "mix", direction,
                            kl_word(columns, KALYNA_COLUMN_BITS, j), KALYNA_COLUMN_BITS);
    }
    return kl_concat(mixed, count);
}

kl_sig kalyna_mix_first_rows(const kalyna_spec *spec, kl_sig column, uint32_t width)
{
    const char *stem = kl_rtl_format(spec->rtl, "mix_rows%u", width / 8);
    return multiply(spec, stem, KALYNA_FORWARD, column, width);
}

kl_sig kalyna_unmix_first_bytes(const kalyna_spec *spec, kl_sig bytes)
{
    const char *stem = kl_rtl_format(spec->rtl, "unmix_columns%u", kl_width(bytes) / 8);
    return multiply(spec, stem, KALYNA_INVERSE, bytes, KALYNA_COLUMN_BITS);
}
