/* arch=compact: a ring for the state and a window of key words, which share one word of S-boxes.
 * compact_control.h gives the schedule. */
#include "cores/aes/key_rings.h"
#include "cores/aes/layers.h"
#include "cores/aes/sboxes.h"
#include "rtl/control.h"
#include "rtl/registers.h"

/* MixColumns and its inverse work in place, as a column reaches the head of the ring. The inverse
 * comes after the subkey, and so takes that whole column at once. */
static kl_sig with_mixed_head(const aes_compact_control *c, kl_sig state, kl_sig key_column)
{
    const kl_sig plain = kl_word(state, AES_WORD_BITS, 0);
    const kl_sig mixed = kl_mux(c->mix, aes_mix_columns(plain, false), plain);
    const kl_sig unmixed = aes_mix_columns(kl_xor(plain, key_column), true);
    const kl_sig head = kl_name("head_column", kl_mux(c->unmix, unmixed, mixed));
    return kl_concat(KL_SIGS(head, kl_slice(state, AES_WORD_BITS, AES_BLOCK_BITS - AES_WORD_BITS)));
}

/* The ring turns in every beat, and what it takes in before a step's first result has left again by
 * the step's end. Only v1 has steps that pass the S-boxes by, and must wait out their gap. */
static kl_sig turned_state(const aes_compact_control *c, kl_sig state, kl_sig tail)
{
    const uint32_t width = kl_width(tail);
    kl_sig columns[AES_COLUMNS];
    for (uint32_t i = 0; i < AES_COLUMNS; i++) {
        const kl_sig column = kl_word(state, AES_WORD_BITS, i);
        const kl_sig next =
            i + 1 < AES_COLUMNS ? kl_slice(state, AES_WORD_BITS * (i + 1), width) : tail;
        columns[i] = kl_shift_down(column, kl_mux(c->hold_state, kl_slice(column, 0, width), next));
    }
    return kl_name("state_turned", kl_concat(columns, AES_COLUMNS));
}

/* Row 0 never moves, and so needs no multiplexers. */
static kl_sig shifted_state(const aes_compact_control *c, kl_sig state)
{
    const kl_sig shifted = aes_shift_rows(state, false);
    kl_sig parts[2 * AES_COLUMNS];
    for (size_t i = 0; i < AES_COLUMNS; i++) {
        const uint32_t low = AES_WORD_BITS * (uint32_t)i;
        parts[2 * i] = kl_slice(state, low, 8);
        parts[2 * i + 1] =
            kl_mux(c->shift, kl_slice(shifted, low + 8, 24), kl_slice(state, low + 8, 24));
    }
    return kl_concat(parts, KL_COUNT(parts));
}

static void describe(const aes_spec *spec, const aes_schedule *schedule, kl_product *product)
{
    const uint32_t gap = aes_gap_beats(spec);
    aes_set_latency(schedule, AES_BLOCK_BITS / spec->width + gap, gap, product);
    product->architecture = kl_rtl_format(
        spec->rtl,
        "The state turns through a datapath of %u bits, once for each subkey. Between two turns "
        "the same S-boxes serve the key schedule, which works out each subkey as it is used.%s",
        spec->width,
        spec->decrypts ? " To decrypt, the key schedule first runs to its end, and then backwards."
                       : "");
    product->output_warning = "the state between rounds and words of the key schedule";
}

aes_outputs aes_compact(const aes_spec *spec, const aes_inputs *in, kl_product *product)
{
    const aes_schedule schedule = aes_schedule_of(spec, 1);
    aes_compact_control c;
    aes_outputs out;
    aes_build_compact_control(spec, &schedule, in, &c, &out);

    const kl_sig state = kl_register(in->module, "state", AES_BLOCK_BITS);
    const kl_sig from_sboxes = kl_wire(in->module, "from_sboxes", spec->width);
    const aes_key_ring_inputs key_inputs = {in->key, kl_slice(state, 0, spec->width), from_sboxes};
    const aes_key_ring_outputs key = aes_build_key_rings(spec, &schedule, &c, &key_inputs);

    const kl_sig mixed = with_mixed_head(&c, state, key.column);
    const kl_sig word =
        kl_name("word", kl_merge(KL_SIGS(kl_pick(c.block_choice, in->block),
                                         kl_gate(c.read_state, kl_slice(mixed, 0, spec->width)))));
    const kl_sig keyed = kl_name(
        "keyed", aes_apply_key(word, kl_gate(c.use_key, key.subkey), c.add_key, c.subtract_key));
    const kl_sig to_sboxes =
        kl_name("to_sboxes", kl_merge(KL_SIGS(kl_gate(c.feed_sboxes, keyed), key.to_sboxes)));
    kl_drive(from_sboxes, kl_delay_line("sbox_delay", "aes",
                                        aes_substitute(spec, "sbox", to_sboxes, c.inverse_sboxes),
                                        aes_gap_beats(spec) - aes_sbox_latency(spec)));
    const kl_sig tail = kl_name("state_tail", kl_mux(c.substitute, from_sboxes, keyed));
    kl_next(state, shifted_state(&c, turned_state(&c, mixed, tail)), (kl_sig){0});

    describe(spec, &schedule, product);
    out.block = kl_name("state_in_order", kl_mux(c.reversed, aes_reverse_columns(state), state));
    return out;
}
