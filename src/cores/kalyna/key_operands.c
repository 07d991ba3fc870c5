#include "cores/kalyna/key_operands.h"

uint32_t kalyna_size_constant(const kalyna_spec *spec)
{
    return spec->columns + spec->key_words + 1;
}

uint32_t kalyna_second_key_word(const kalyna_spec *spec)
{
    return spec->key_words - spec->columns;
}

/* A key of one block turns by a word each time. One of two gives each half before it turns. */
uint32_t kalyna_first_key_word(const kalyna_spec *spec, uint32_t index)
{
    const bool one_block = spec->key_words == spec->columns;
    return (one_block ? index : index / 2 + spec->columns * (index % 2)) % spec->key_words;
}

kl_sig kalyna_first_key_word_of(const kalyna_spec *spec, kl_sig index)
{
    const uint32_t bits = kl_index_width(spec->key_words);
    if (spec->key_words == spec->columns) {
        return kl_resize(index, bits);
    }
    const kl_sig turns = kl_resize(kl_slice(index, 1, kl_width(index) - 1), bits);
    const kl_sig half =
        kl_concat(KL_SIGS(kl_constant(index.module, bits - 1, 0), kl_bit(index, 0)));
    return kl_xor(turns, half);
}

kl_sig kalyna_key_word_to_read(const kalyna_spec *spec, kl_sig second_block, kl_sig seed,
                               kl_sig index)
{
    const kl_sig seed_word = kalyna_first_key_word_of(spec, index);
    const kl_sig second_word =
        kl_constant(seed.module, kl_width(seed_word), kalyna_second_key_word(spec));
    return kl_choose(KL_SIGS(second_block, second_word, seed, seed_word));
}

kl_sig kalyna_key_window(kl_sig key, uint32_t low, uint32_t width)
{
    return kl_slice(kl_rotate_down(key, low), 0, width);
}

kl_sig kalyna_pick_key(kl_sig one_hot, kl_sig key, uint32_t width)
{
    const uint32_t count = kl_width(one_hot);
    kl_sig *windows = kl_rtl_signals(kl_module_rtl(key.module), count);
    for (uint32_t i = 0; i < count; i++) {
        windows[i] = kalyna_key_window(key, i * kl_width(key) / count, width);
    }
    return kl_name("key_words", kl_pick(one_hot, kl_concat(windows, count)));
}

uint64_t kalyna_tweak_constant(uint32_t index)
{
    return UINT64_C(0x0001000100010001) << index;
}

kl_sig kalyna_tweak_constant_of(kl_sig one_hot_index, uint32_t width)
{
    return kl_name("tweak_constant", kl_repeat(kl_resize(one_hot_index, 16), width / 16));
}

kl_sig kalyna_odd_key(kl_sig even_key)
{
    const uint32_t columns = kl_width(even_key) / KALYNA_COLUMN_BITS;
    return kl_rotate_down(even_key, 8 * (2 * columns + 3));
}
