#include "cores/aes/sboxes.h"

#include "logic/byte_field.h"
#include "logic/sbox/module.h"
#include "rtl/block_memory.h"
#include "rtl/stage_products.h"

enum {
    AFFINE_CONSTANT = 0x63,
    AND_DEPTH = 4,
    ROM_PORTS = 2
};

/* The best that `bench/aes tower` finds. */
const kl_tower_recipe aes_tower_recipes[AES_BOX_KINDS] = {
    [AES_FORWARD_BOX] = {1, 164, 192, 2, 14, 3},
    [AES_INVERSE_BOX] = {0, 178, 57, 3, 10, 12},
    [AES_BOTH_BOXES] = {1, 93, 116, 3, 10, 12},
};

static const char *const box_names[AES_BOX_KINDS] = {"aes_sbox", "aes_inverse_sbox",
                                                     "aes_two_way_sbox"};

static uint8_t affine_map(uint32_t x)
{
    const uint32_t spread = x ^ x << 1 ^ x << 2 ^ x << 3 ^ x << 4;
    return (uint8_t)(spread ^ spread >> 8 ^ AFFINE_CONSTANT);
}

kl_tower_function aes_tower_function(aes_box box)
{
    kl_tower_function function = {.polynomial = AES_POLYNOMIAL};
    for (uint32_t x = 0; x < KL_SBOX_MAX_ENTRIES; x++) {
        function.before[box == AES_INVERSE_BOX ? affine_map(x) : x] = (uint8_t)x;
        function.after[x] = box == AES_FORWARD_BOX ? affine_map(x) : (uint8_t)x;
    }
    return function;
}

static kl_sbox_set tables_of(aes_box box)
{
    uint8_t tables[2][KL_SBOX_MAX_ENTRIES];
    for (uint32_t x = 0; x < KL_SBOX_MAX_ENTRIES; x++) {
        const uint8_t y = affine_map(kl_byte_inverse(AES_POLYNOMIAL, (uint8_t)x));
        tables[AES_FORWARD_BOX][x] = y;
        tables[AES_INVERSE_BOX][y] = (uint8_t)x;
    }
    kl_sbox_set set = {0};
    for (aes_box own = AES_FORWARD_BOX; own <= AES_INVERSE_BOX; own++) {
        if (box == own || box == AES_BOTH_BOXES) {
            kl_sbox_set_add(&set, tables[own]);
        }
    }
    return set;
}

static kl_module *tower_module(const aes_spec *spec, const char *name, aes_box box)
{
    const kl_tower_function function = aes_tower_function(box);
    kl_tower_sbox circuit;
    kl_tower_sbox_derive(&function, &aes_tower_recipes[box], &circuit);
    kl_module *module =
        kl_tower_sbox_module(spec->rtl, name, &circuit, spec->protection.mask != KL_MASK_OFF);
    kl_tower_sbox_free(&circuit);
    return module;
}

static kl_sig apply_affine(const char *stem, const uint8_t *table, kl_sig x)
{
    kl_bit_matrix matrix = kl_bit_matrix_new(8, 8);
    for (uint32_t i = 0; i < 8 * 8; i++) {
        if ((table[1U << i % 8] ^ table[0]) >> i / 8 & 1) {
            kl_bit_matrix_flip(&matrix, i / 8, i % 8);
        }
    }
    kl_xor_network network = kl_xor_network_greedy(&matrix, KL_XOR_ANY_DEPTH);
    const kl_sig linear = kl_xor_network_apply(&network, stem, x);
    kl_xor_network_free(&network);
    kl_bit_matrix_free(&matrix);
    return kl_xor(linear, kl_constant(x.module, 8, table[0]));
}

static kl_module *two_way_tower(const aes_spec *spec, const char *name)
{
    const kl_tower_function forward = aes_tower_function(AES_FORWARD_BOX);
    const kl_tower_function backward = aes_tower_function(AES_INVERSE_BOX);
    kl_module *module = kl_module_new(spec->rtl, name);
    kl_module_describe(module, "The S-box, or with select high its inverse, round one inversion.");
    const kl_sig x = kl_input(module, "x", 8);
    const kl_sig select = kl_input(module, "select", 1);
    const kl_sig element =
        kl_name("element", kl_mux(select, apply_affine("before", backward.before, x), x));
    const kl_sig inverse =
        kl_call("inversion", tower_module(spec, "aes_inversion", AES_BOTH_BOXES), &element, 1);
    kl_output(module, "y", kl_mux(select, inverse, apply_affine("after", forward.after, inverse)));
    return module;
}

static kl_module *new_box(const aes_spec *spec, aes_box box)
{
    if (spec->sbox_style == AES_SBOX_TABLE) {
        const kl_sbox_set set = tables_of(box);
        return kl_sbox_table_module(spec->rtl, box_names[box], &set);
    }
    return box == AES_BOTH_BOXES ? two_way_tower(spec, box_names[box])
                                 : tower_module(spec, box_names[box], box);
}

static kl_module *box_module(const aes_spec *spec, aes_box box)
{
    static const char *const secrets[] = {"x", NULL};
    kl_module *module = kl_module_find(spec->rtl, box_names[box]);
    module = module ? module : new_box(spec, box);
    return spec->protection.mask == KL_MASK_HPC ? kl_stage_products(module, secrets, 0) : module;
}

static kl_module *rom_module(const aes_spec *spec, aes_box box, uint32_t ports)
{
    const kl_sbox_set set = tables_of(box);
    uint64_t entries[2 * KL_SBOX_MAX_ENTRIES] = {0};
    for (uint32_t row = 0; row < set.count * KL_SBOX_MAX_ENTRIES; row++) {
        entries[row] = kl_sbox_entry(&set, row);
    }
    const kl_rom_shape shape = {
        .name = kl_rtl_format(spec->rtl, "%s_rom%u", box_names[box], ports),
        .entries = entries,
        .address_width = 8 + kl_sbox_select_bits(&set),
        .width = 8,
        .ports = ports,
    };
    return kl_rom_module(spec->rtl, &shape);
}

/* Two bytes share a block RAM. */
static kl_sig look_up(const aes_spec *spec, const char *instance, aes_box box, kl_sig bytes,
                      kl_sig inverse)
{
    const uint32_t ports = kl_width(bytes) / 8;
    kl_sig addresses[ROM_PORTS] = {{0}};
    for (uint32_t port = 0; port < ports; port++) {
        const kl_sig byte = kl_word(bytes, 8, port);
        addresses[port] = box == AES_BOTH_BOXES ? kl_concat(KL_SIGS(byte, inverse)) : byte;
    }
    const kl_sig first = kl_call(instance, rom_module(spec, box, ports), addresses, ports);
    return ports == 1 ? first : kl_concat(KL_SIGS(first, kl_result(first, "data1")));
}

uint32_t aes_sbox_latency(const aes_spec *spec)
{
    return spec->protection.mask == KL_MASK_HPC ? AND_DEPTH : spec->sbox_style == AES_SBOX_BRAM;
}

kl_sig aes_substitute(const aes_spec *spec, const char *stem, kl_sig bytes, kl_sig inverse)
{
    const aes_box box = kl_is_constant(inverse, 0)   ? AES_FORWARD_BOX
                        : kl_is_constant(inverse, 1) ? AES_INVERSE_BOX
                                                     : AES_BOTH_BOXES;
    const bool in_rom = spec->sbox_style == AES_SBOX_BRAM;
    const uint32_t width = in_rom ? KL_MIN(kl_width(bytes), 8U * ROM_PORTS) : 8;
    const uint32_t count = kl_width(bytes) / width;
    kl_sig *results = kl_rtl_signals(spec->rtl, count);
    for (uint32_t i = 0; i < count; i++) {
        const char *instance = kl_rtl_format(spec->rtl, "%s%u", stem, i);
        const kl_sig arguments[] = {kl_word(bytes, width, i), inverse};
        results[i] = in_rom ? look_up(spec, instance, box, arguments[0], inverse)
                            : kl_call(instance, box_module(spec, box), arguments,
                                      box == AES_BOTH_BOXES ? 2 : 1);
    }
    return kl_concat(results, count);
}

kl_sig aes_substitute_forwards(const aes_spec *spec, const char *stem, kl_sig bytes)
{
    return aes_substitute(spec, stem, bytes, kl_constant(bytes.module, 1, 0));
}
