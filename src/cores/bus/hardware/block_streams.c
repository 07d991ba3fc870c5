/* A block in every cycle, through AXI4-Stream. Declared in block_path.h.
 *
 * A pipeline cannot stall, so a block enters only if a queue has room for its result. */
#include "cores/bus/hardware/block_path.h"

#include "rtl/block_memory.h"
#include "rtl/control.h"

enum {
    /* A slot is taken for the latency, and for one cycle each to write and to read it. */
    QUEUE_SLACK = 2
};

/* Pointers have one more bit than an address, which tells a full queue from an empty one. */
static kl_sig add_pointer(const char *name, uint32_t address_bits, kl_sig moves)
{
    const kl_sig pointer = kl_register_with_reset(moves.module, name, address_bits + 1, 0);
    kl_next(pointer, kl_step_by(pointer, 1), moves);
    return pointer;
}

typedef struct {
    kl_sig moves;
    kl_sig pointer;
} queue_end;

static kl_sig add_memory(const kl_peripheral *peripheral, const char *name, queue_end in,
                         kl_sig word, queue_end out)
{
    const uint32_t bits = kl_width(in.pointer) - 1;
    const kl_ram_shape shape = {
        .name = kl_rtl_format(peripheral->rtl, "%s_%s_queue", peripheral->prefix, name),
        .words = UINT32_C(1) << bits,
        .width = kl_width(word),
    };
    return kl_call(name, kl_ram_module(peripheral->rtl, &shape),
                   KL_SIGS(in.moves, kl_slice(in.pointer, 0, bits), word, out.moves,
                           kl_slice(out.pointer, 0, bits)));
}

/* A wipe fills every slot of the queue. Returns whether blocks are still to be sent for that. */
static kl_sig add_flush(const kl_block_orders *orders, uint32_t address_bits, kl_sig enters)
{
    kl_module *module = enters.module;
    const kl_sig left = kl_register_with_reset(module, "flush_left", address_bits + 1, 0);
    const kl_sig flushing = kl_name("flushing", kl_nonzero(left));
    const kl_sig all = kl_constant(module, address_bits + 1, UINT64_C(1) << address_bits);
    kl_next(left, kl_mux(orders->flush, all, kl_step_by(left, -1)),
            kl_or(orders->flush, kl_and(flushing, enters)));
    return flushing;
}

static void add_mode(kl_register_file *file, const kl_block_orders *orders)
{
    const kl_sig mode = kl_low_bit(file->module, "decrypt");
    const kl_sig flush_mode = kl_low_bit(file->module, "flush_decrypts");
    kl_next(mode, kl_bit(file->access.word, kl_flag_rules[KL_FLAG_DECRYPT_MODE].bit),
            kl_take_write(file, KL_REG_MODE, 0, file->high));
    kl_next(flush_mode, orders->flush_decrypts, orders->flush);
    kl_take_read(file, KL_REG_MODE, 0, file->high, mode);
    kl_to_core(file, "decrypt", kl_mux(orders->wiping, flush_mode, mode));
}

kl_sig kl_pass_blocks_through_streams(kl_register_file *file, const kl_block_orders *orders)
{
    const kl_peripheral *peripheral = file->peripheral;
    kl_module *module = file->module;
    const kl_sig block = kl_input(module, "s_axis_tdata", 8 * peripheral->block_bytes);
    const kl_sig is_last = kl_input(module, "s_axis_tlast", 1);
    const kl_sig is_offered = kl_input(module, "s_axis_tvalid", 1);
    const kl_sig is_wanted = kl_or(kl_input(module, "m_axis_tready", 1), orders->wiping);

    const uint32_t bits = kl_index_width(peripheral->product->cycles + QUEUE_SLACK);
    queue_end entry = {.moves = kl_wire(module, "enters", 1)};
    queue_end result = {.moves = kl_from_core(file, "done")};
    queue_end fetch = {.moves = kl_wire(module, "fetches", 1)};
    entry.pointer = add_pointer("entered", bits, entry.moves);
    result.pointer = add_pointer("finished", bits, result.moves);
    fetch.pointer = add_pointer("fetched", bits, fetch.moves);

    const kl_sig has_room = kl_name(
        "has_room", kl_not(kl_is(kl_xor(entry.pointer, fetch.pointer), UINT64_C(1) << bits)));
    const kl_sig takes =
        kl_name("takes", kl_every(KL_SIGS(orders->is_open, orders->has_key, has_room)));
    const kl_sig flushing = add_flush(orders, bits, entry.moves);
    kl_drive(entry.moves, kl_or(kl_and(takes, is_offered), kl_and(flushing, has_room)));
    kl_output(module, "s_axis_tready", takes);
    kl_to_core(file, "start", entry.moves);
    kl_to_core(file, "block", kl_reverse_bytes(kl_unless(block, orders->wiping)));
    if (peripheral->is_unified) {
        add_mode(file, orders);
    }

    const kl_sig holds = kl_low_bit(module, "holds_result");
    const kl_sig is_empty = kl_equal(result.pointer, fetch.pointer);
    kl_drive(fetch.moves, kl_unless(kl_or(kl_not(holds), is_wanted), is_empty));
    kl_set_or_clear(holds, fetch.moves, is_wanted);
    const kl_sig gives = kl_name("gives", kl_unless(holds, orders->wiping));
    const kl_sig results = add_memory(peripheral, "result", result,
                                      kl_reverse_bytes(kl_from_core(file, "block")), fetch);
    const kl_sig lasts = add_memory(peripheral, "last", entry, kl_and(takes, is_last), fetch);
    kl_output(module, "m_axis_tdata", kl_gate(gives, results));
    kl_output(module, "m_axis_tlast", kl_gate(gives, lasts));
    kl_output(module, "m_axis_tvalid", gives);
    file->works = kl_differs(entry.pointer, result.pointer);
    return kl_any(KL_SIGS(flushing, holds, kl_differs(entry.pointer, fetch.pointer)));
}
