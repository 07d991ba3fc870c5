/* Pads a message a part of a lane at a time. Declared in parts.h. */
#include "cores/keccak/parts.h"

#include "base/memory.h"

/* A lane's part in a word touches one byte or more. */
static uint32_t bytes_touched(const keccak_spec *spec)
{
    return KL_MAX(spec->slices / 8, 1);
}

kl_sig keccak_select(kl_sig whole, uint32_t width, kl_sig index)
{
    while (kl_width(whole) > width) {
        const uint32_t half = kl_width(whole) / 2;
        const kl_sig is_upper = kl_bit(index, kl_index_width(kl_width(whole) / width) - 1);
        whole = kl_mux(is_upper, kl_slice(whole, half, half), kl_slice(whole, 0, half));
    }
    return whole;
}

kl_sig keccak_pad(const keccak_spec *spec, kl_sig part, kl_sig word, kl_sig kept,
                  kl_sig first_spare)
{
    const uint32_t count = bytes_touched(spec);
    const uint32_t width = spec->slices / count;
    const kl_sig suffix = keccak_select(kl_constant(part.module, 8, spec->suffix), width, word);
    kl_sig bytes[8];
    for (uint32_t byte = 0; byte < count; byte++) {
        bytes[byte] = kl_or(kl_gate(kl_bit(kept, byte), kl_word(part, width, byte)),
                            kl_gate(kl_bit(first_spare, byte), suffix));
    }
    return kl_concat(bytes, count);
}

kl_sig keccak_touched_marks(const keccak_spec *spec, kl_sig byte_marks, kl_sig word)
{
    const uint32_t index_bits = spec->slices < 8 ? 3 : kl_width(word);
    return keccak_select(byte_marks, bytes_touched(spec),
                         kl_slice(word, kl_width(word) - index_bits, index_bits));
}
