#include "cores/bus/hardware/queues.h"

#include "rtl/control.h"

/* Which of the bus's words within the core's is next, one-hot. */
static kl_sig add_place(kl_module *module, const char *name, uint32_t count, kl_sig moves,
                        kl_sig rewinds)
{
    if (count == 1) {
        return kl_constant(module, 1, 1);
    }
    const kl_sig place = kl_register_with_reset(module, name, count, 1);
    kl_next(place, kl_mux(rewinds, kl_constant(module, count, 1), kl_rotate_down(place, count - 1)),
            kl_or(moves, rewinds));
    return place;
}

/* ORs `part` into the slot of `whole` that `places` names. */
static kl_sig insert(kl_sig whole, kl_sig places, kl_sig part)
{
    return kl_or(whole, kl_spread(places, part));
}

/* Word n of LAST keeps n bytes. */
static kl_sig kept_bytes(const kl_register_file *file, kl_sig is_last)
{
    kl_sig kept[KL_BUS_WORD_BYTES];
    for (uint32_t byte = 0; byte < KL_BUS_WORD_BYTES; byte++) {
        kept[byte] = kl_not(kl_and(is_last, kl_nonzero(kl_slice(file->word_select, 0, byte + 1))));
    }
    return kl_concat(kept, KL_BUS_WORD_BYTES);
}

kl_offered_word kl_add_input_queue(kl_register_file *file, const kl_queue_control *control,
                                   uint32_t bits, kl_sig core_is_ready)
{
    kl_module *module = file->module;
    const uint32_t parts = KL_MAX(bits / KL_BUS_WORD_BITS, 1);
    const uint32_t pieces = KL_MAX(KL_BUS_WORD_BITS / bits, 1);
    const kl_sig unsent = kl_register_with_reset(module, "unsent", pieces, 0);
    const kl_sig valid = kl_bit(unsent, 0);
    const kl_sig sends = kl_name("sends", kl_and(valid, core_is_ready));
    const kl_sig has_room = kl_name("in_ready", kl_unless(control->is_open, valid));
    const kl_sig ends = kl_has_register(file->peripheral, KL_REG_LAST)
                            ? kl_take_write(file, KL_REG_LAST, 0, has_room)
                            : file->low;
    const kl_sig fills =
        kl_name("fills", kl_or(kl_take_write(file, KL_REG_INPUT, 0, has_room), ends));
    const kl_sig place = add_place(module, "in_place", parts, fills, kl_or(ends, control->empty));
    const kl_sig filled = kl_name("filled", kl_gate(fills, place));
    const kl_sig completes = kl_or(ends, kl_bit(filled, parts - 1));
    kl_next(unsent,
            kl_unless(kl_mux(sends, kl_shift_down(unsent, file->low),
                             kl_or(unsent, kl_repeat(completes, pieces))),
                      control->empty),
            (kl_sig){0});

    const kl_sig buffer = kl_register_with_reset(module, "in_buffer", parts * KL_BUS_WORD_BITS, 0);
    const kl_sig rest = kl_shift_down(buffer, kl_constant(module, bits, 0));
    kl_next(
        buffer,
        kl_unless(kl_mux(sends, rest, insert(buffer, filled, file->access.word)), control->empty),
        (kl_sig){0});

    const kl_sig gone = kl_or(sends, control->empty);
    const kl_sig keep = kl_register_with_reset(module, "in_keep", parts * KL_BUS_WORD_BYTES, 0);
    const kl_sig last = kl_low_bit(module, "in_last");
    kl_next(keep, kl_unless(insert(keep, filled, kept_bytes(file, ends)), gone), (kl_sig){0});
    kl_set_or_clear(last, ends, gone);
    file->status[KL_FLAG_IN_READY] = has_room;
    return (kl_offered_word){valid, kl_slice(buffer, 0, bits), keep, last};
}

/* Gathers narrow words until they fill one of the bus. */
static kl_sig add_gathering_queue(kl_register_file *file, const kl_queue_control *control,
                                  const kl_offered_word *offered)
{
    const uint32_t pieces = KL_BUS_WORD_BITS / kl_width(offered->data);
    const kl_sig count =
        kl_register_with_reset(file->module, "gathered", kl_index_width(pieces + 1), 0);
    const kl_sig buffer = kl_register_with_reset(file->module, "out_buffer", KL_BUS_WORD_BITS, 0);
    const kl_sig is_full = kl_name("is_full", kl_is(count, pieces));
    const kl_sig is_valid = kl_name("out_valid", kl_and(is_full, control->is_open));
    const kl_sig empties = kl_name(
        "empties", kl_or(kl_take_read(file, KL_REG_OUTPUT, 0, is_valid, buffer), control->empty));
    const kl_sig changes = kl_name("gathers", kl_or(kl_unless(offered->valid, is_full), empties));
    kl_next(count, kl_unless(kl_step_by(count, 1), empties), changes);
    kl_next(buffer, kl_unless(kl_shift_down(buffer, offered->data), empties), changes);
    file->status[KL_FLAG_OUT_VALID] = is_valid;
    return kl_not(is_full);
}

/* Where an output ends amid the core's word, the rest of that is inner state, and is dropped. */
static kl_sig ends_early(const kl_register_file *file, const kl_queue_control *control,
                         kl_sig reads)
{
    const kl_product *product = file->peripheral->product;
    const uint32_t bytes = product->model.output_bytes;
    if (product->model.output_varies || 8 * bytes % product->stream.out_bits == 0) {
        return file->low;
    }
    const kl_sig given =
        kl_register_with_reset(file->module, "given", kl_index_width(kl_words_for(bytes)), 0);
    const kl_sig ends =
        kl_name("output_ends", kl_and(reads, kl_is(given, kl_words_for(bytes) - 1)));
    kl_next(given, kl_unless(kl_step_by(given, 1), kl_or(ends, control->empty)),
            kl_or(reads, control->empty));
    return ends;
}

kl_sig kl_add_output_queue(kl_register_file *file, const kl_queue_control *control,
                           const kl_offered_word *offered)
{
    const uint32_t parts = kl_width(offered->data) / KL_BUS_WORD_BITS;
    if (parts == 0) {
        return add_gathering_queue(file, control, offered);
    }
    const kl_sig is_valid = kl_name("out_valid", kl_and(offered->valid, control->is_open));
    const kl_sig part = kl_wire(file->module, "out_part", KL_BUS_WORD_BITS);
    const kl_sig reads = kl_take_read(file, KL_REG_OUTPUT, 0, is_valid, part);
    const kl_sig ends = ends_early(file, control, reads);
    const kl_sig place =
        add_place(file->module, "out_place", parts, reads, kl_or(ends, control->empty));
    kl_drive(part, kl_pick(place, offered->data));
    file->status[KL_FLAG_OUT_VALID] = is_valid;
    return kl_or(ends, kl_and(reads, kl_bit(place, parts - 1)));
}
