#include "cores/aes/layers.h"

#include "cores/aes/operations.h"
#include "cores/stored_circuits.h"

enum {
    ROWS = 4,
    BLOCK_BYTES = ROWS * AES_COLUMNS,
    V1_CONSTANTS = 10
};

kl_sig aes_shift_rows(kl_sig block, bool inverse)
{
    kl_sig bytes[BLOCK_BYTES];
    for (uint32_t i = 0; i < BLOCK_BYTES; i++) {
        const uint32_t columns_ahead = inverse ? AES_COLUMNS - i % ROWS : i % ROWS;
        bytes[i] = kl_word(block, 8, (i + ROWS * columns_ahead) % BLOCK_BYTES);
    }
    return kl_concat(bytes, BLOCK_BYTES);
}

static kl_module *mix_module(kl_rtl *rtl, const char *stem, bool inverse)
{
    static const uint8_t first_rows[2][ROWS] = {{0x02, 0x03, 0x01, 0x01}, {0x0e, 0x0b, 0x0d, 0x09}};
    const char *name = kl_rtl_format(rtl, "aes_%s", stem);
    kl_module *module = kl_module_find(rtl, name);
    if (module) {
        return module;
    }
    uint16_t elements[ROWS * ROWS];
    for (uint32_t i = 0; i < ROWS * ROWS; i++) {
        elements[i] = first_rows[inverse][(i + ROWS - i / ROWS) % ROWS];
    }
    kl_bit_matrix matrix = kl_bit_matrix_from_field(elements, ROWS, ROWS, AES_POLYNOMIAL);
    kl_xor_network network = kl_stored_xor_network("aes", stem, &matrix);
    module = kl_xor_network_module(rtl, name, &network);
    kl_xor_network_free(&network);
    kl_bit_matrix_free(&matrix);
    return module;
}

kl_sig aes_mix_columns(kl_sig columns, bool inverse)
{
    const char *stem = inverse ? "unmix" : "mix";
    kl_module *module = mix_module(kl_module_rtl(columns.module), stem, inverse);
    const uint32_t count = kl_width(columns) / AES_WORD_BITS;
    kl_sig mixed[AES_COLUMNS];
    for (uint32_t i = 0; i < count; i++) {
        const kl_sig column = kl_word(columns, AES_WORD_BITS, i);
        mixed[i] = kl_call(stem, module, &column, 1);
    }
    return kl_concat(mixed, count);
}

kl_sig aes_reverse_columns(kl_sig block)
{
    kl_sig columns[AES_COLUMNS];
    for (uint32_t i = 0; i < AES_COLUMNS; i++) {
        columns[i] = kl_word(block, AES_WORD_BITS, AES_COLUMNS - 1 - i);
    }
    return kl_concat(columns, AES_COLUMNS);
}

static kl_sig byte_by_byte(kl_sig (*operation)(kl_sig, kl_sig), kl_sig a, kl_sig b)
{
    kl_sig bytes[BLOCK_BYTES];
    for (uint32_t i = 0; i < kl_width(a) / 8; i++) {
        bytes[i] = operation(kl_word(a, 8, i), kl_word(b, 8, i));
    }
    return kl_concat(bytes, kl_width(a) / 8);
}

kl_sig aes_apply_key(kl_sig state, kl_sig key, kl_sig add, kl_sig subtract)
{
    const kl_sig added = kl_mux(add, byte_by_byte(kl_add, state, key), kl_xor(state, key));
    return kl_mux(subtract, byte_by_byte(kl_subtract, state, key), added);
}

kl_sig aes_fold(kl_sig words, uint32_t width)
{
    return kl_xor(kl_xor(kl_word(words, width, 0), kl_word(words, width, 1)),
                  kl_xor(kl_word(words, width, 2), kl_word(words, width, 3)));
}

kl_sig aes_folded_subkey(kl_sig subkey, kl_sig fold)
{
    const kl_sig sum = kl_name("key_fold", kl_gate(fold, aes_fold(subkey, AES_WORD_BITS)));
    return kl_xor(subkey, kl_repeat(sum, AES_COLUMNS));
}

/* Round constant number (byte + 3 + 2 column) mod 16, or zero if there is none of that number. */
kl_sig aes_v1_key_constant(kl_sig byte, kl_sig column)
{
    uint64_t constants[16] = {0};
    for (uint32_t number = 0; number < V1_CONSTANTS; number++) {
        constants[(number + 16 - 3) % 16] = aes_round_constant(number);
    }
    const kl_sig twice = kl_concat(KL_SIGS(kl_constant(byte.module, 1, 0), kl_resize(column, 3)));
    return kl_name("key_constant", kl_lookup(kl_add(kl_slice(byte, 0, 4), twice), constants, 8));
}

kl_sig aes_v1_first_subkey(kl_sig substituted)
{
    kl_sig constants[AES_COLUMNS];
    for (uint32_t i = 0; i < AES_COLUMNS; i++) {
        const kl_sig constant = aes_v1_key_constant(kl_word(substituted, 8, ROWS * i),
                                                    kl_constant(substituted.module, 2, i));
        constants[i] = kl_resize(constant, AES_WORD_BITS);
    }
    return kl_xor(substituted, kl_concat(constants, AES_COLUMNS));
}
