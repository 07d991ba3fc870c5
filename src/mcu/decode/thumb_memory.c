/* Thumb's loads and stores, with their cycles, and the moves of floating-point registers. */
#include <string.h>

#include "mcu/decode/thumb.h"

/* Before the refill, which is longer after these than after a branch. */
enum {
    LOAD_PC_CYCLES = 3,
    TABLE_BRANCH_CYCLES = 4,
};

static void update_base(const kl_thumb *thumb, const kl_addressing *addressing)
{
    kl_emit_constant(thumb->instruction, KL_OP_ADD, addressing->base, addressing->base,
                     addressing->offset);
}

/* Leaves in `addressing` the register and offset of the first access. */
static void begin_accesses(const kl_thumb *thumb, kl_addressing *addressing)
{
    if (addressing->update == KL_UPDATE_BEFORE) {
        update_base(thumb, addressing);
    }
    if (addressing->update != KL_KEEP_BASE) {
        addressing->offset = 0;
    } else if (addressing->base == KL_ARM_PC && addressing->loads) {
        addressing->base = KL_NO_SOURCE;
        addressing->offset += thumb->pc & ~3U;
    }
}

static kl_op *emit_access(const kl_thumb *thumb, const kl_addressing *at, uint32_t data,
                          uint32_t bytes)
{
    kl_op *op = at->loads ? kl_emit(thumb->instruction, KL_OP_LOAD,
                                    data == KL_ARM_PC ? KL_TEMPORARY : data, at->base, KL_NO_SOURCE)
                          : kl_emit(thumb->instruction, KL_OP_STORE, KL_NO_TARGET, at->base, data);
    op->constant = at->offset;
    op->variant = (uint8_t)bytes;
    return op;
}

static void end_accesses(const kl_thumb *thumb, const kl_addressing *addressing, uint32_t last_data)
{
    if (addressing->update == KL_UPDATE_AFTER) {
        update_base(thumb, addressing);
    }
    if (addressing->loads && last_data == KL_ARM_PC) {
        kl_thumb_jump(thumb, KL_NO_TARGET, KL_TEMPORARY, 0, true);
    }
}

kl_op *kl_thumb_transfer(const kl_thumb *thumb, kl_addressing addressing, uint32_t data,
                         uint32_t bytes)
{
    kl_addressing at = addressing;
    begin_accesses(thumb, &at);
    kl_op *op = emit_access(thumb, &at, data, bytes);
    end_accesses(thumb, &addressing, data);

    /* A store with an offset hides its data phase behind the next instruction. */
    kl_instruction *instruction = thumb->instruction;
    instruction->cycles = addressing.loads ? 2 : 1;
    instruction->waits_for = kl_register_mask(at.base);
    if (addressing.loads && data == KL_ARM_PC) {
        instruction->cycles = LOAD_PC_CYCLES;
    } else if (addressing.loads && addressing.update == KL_KEEP_BASE) {
        instruction->loads = kl_register_mask(data);
        instruction->overlap = 1;
    }
    return op;
}

void kl_thumb_index(const kl_thumb *thumb, kl_op *transfer, uint32_t index, uint32_t distance)
{
    if (transfer->kind == KL_OP_LOAD) {
        transfer->b = (uint8_t)index;
    } else {
        transfer->c = (uint8_t)index;
        thumb->instruction->cycles = 2;
        thumb->instruction->overlap = 1;
    }
    transfer->rotation = (uint8_t)(-distance & 31);
    transfer->keep = UINT32_MAX << distance;
    thumb->instruction->waits_for |= kl_register_mask(index);
}

/* Words in a row. */
static void transfer_words(const kl_thumb *thumb, kl_addressing addressing,
                           const uint8_t *registers, uint32_t count)
{
    kl_addressing at = addressing;
    begin_accesses(thumb, &at);
    if (at.loads && memchr(registers, (int)at.base, count - 1)) {
        kl_emit(thumb->instruction, KL_OP_OR, KL_TEMPORARY, at.base, KL_NO_SOURCE);
        at.base = KL_TEMPORARY;
    }
    for (uint32_t i = 0; i < count; i++) {
        emit_access(thumb, &at, registers[i], 4)->traits = KL_IS_ALIGNED;
        at.offset += 4;
    }
    end_accesses(thumb, &addressing, registers[count - 1]);
    thumb->instruction->cycles = (uint8_t)(1 + count);
    thumb->instruction->waits_for = kl_register_mask(addressing.base);
}

static kl_addressing list_addressing(bool loads, uint32_t base, uint32_t count, bool downwards,
                                     bool updates)
{
    kl_addressing addressing = {.loads = loads, .base = base};
    if (downwards) {
        addressing.offset = -(4 * count);
        addressing.update = updates ? KL_UPDATE_BEFORE : KL_KEEP_BASE;
    } else if (updates) {
        addressing.offset = 4 * count;
        addressing.update = KL_UPDATE_AFTER;
    }
    return addressing;
}

bool kl_thumb_transfer_list(const kl_thumb *thumb, bool loads, uint32_t base, uint32_t list,
                            bool downwards, bool updates)
{
    uint8_t registers[16];
    uint32_t count = 0;
    for (uint8_t number = 0; number < 16; number++) {
        if (kl_bit(list, number)) {
            registers[count++] = number;
        }
    }
    if (count == 0 || base == KL_ARM_PC) {
        return false;
    }
    transfer_words(thumb, list_addressing(loads, base, count, downwards, updates), registers,
                   count);
    return true;
}

bool kl_thumb_multiple(const kl_thumb *thumb)
{
    const uint32_t bits = thumb->bits;
    const uint32_t base = kl_field(bits, 19, 16);
    const bool updates = kl_bit(bits, 21);
    if (kl_bit(bits, 24) == kl_bit(bits, 23) || kl_bit(bits, KL_ARM_SP) ||
        (updates && kl_bit(bits, base))) {
        return false;
    }
    return kl_thumb_transfer_list(thumb, kl_bit(bits, 20), base, bits & 0xFFFF, kl_bit(bits, 24),
                                  updates);
}

static kl_addressing indexing(uint32_t bits, uint32_t distance, bool before, bool upwards,
                              bool updates)
{
    const kl_base_update update = before ? KL_UPDATE_BEFORE : KL_UPDATE_AFTER;
    return (kl_addressing){
        .loads = kl_bit(bits, 20),
        .base = kl_field(bits, 19, 16),
        .offset = upwards ? distance : -distance,
        .update = updates ? update : KL_KEEP_BASE,
    };
}

static bool decode_table_branch(const kl_thumb *thumb)
{
    const uint32_t base = kl_field(thumb->bits, 19, 16);
    const uint32_t halves = kl_bit(thumb->bits, 4);
    const kl_addressing at = {
        .loads = true,
        .base = base == KL_ARM_PC ? KL_NO_SOURCE : base,
        .offset = base == KL_ARM_PC ? thumb->pc : 0,
    };
    kl_thumb_index(thumb, emit_access(thumb, &at, KL_TEMPORARY, 1 + halves), thumb->bits & 15,
                   halves);
    kl_op *jump = kl_thumb_jump(thumb, KL_NO_TARGET, KL_NO_SOURCE, thumb->pc, false);
    jump->b = KL_TEMPORARY;
    kl_thumb_shift(jump, KL_LSL, 1);
    thumb->instruction->cycles = TABLE_BRANCH_CYCLES;
    thumb->instruction->waits_for |= kl_register_mask(at.base);
    return true;
}

bool kl_thumb_dual(const kl_thumb *thumb)
{
    const uint32_t bits = thumb->bits;
    const bool updates = kl_bit(bits, 21);
    if (!kl_bit(bits, 24) && !updates) {
        return (bits & 0xFFF0FFE0U) == 0xE8D0F000U && decode_table_branch(thumb);
    }
    const uint8_t pair[2] = {(uint8_t)kl_field(bits, 15, 12), (uint8_t)kl_field(bits, 11, 8)};
    const kl_addressing addressing =
        indexing(bits, (bits & 0xFF) * 4, kl_bit(bits, 24), kl_bit(bits, 23), updates);
    transfer_words(thumb, addressing, pair, 2);
    return pair[0] != KL_ARM_PC && pair[1] != KL_ARM_PC &&
           !(addressing.loads && pair[0] == pair[1]) &&
           !(updates && (pair[0] == addressing.base || pair[1] == addressing.base));
}

bool kl_thumb_single(const kl_thumb *thumb)
{
    const uint32_t bits = thumb->bits;
    const uint32_t bytes = 1U << kl_field(bits, 22, 21);
    const uint32_t data = kl_field(bits, 15, 12);
    const bool is_signed = kl_bit(bits, 24);
    const bool has_long_offset = kl_bit(bits, 23) || kl_field(bits, 19, 16) == KL_ARM_PC;
    const bool has_index = !has_long_offset && kl_field(bits, 11, 6) == 0;
    kl_addressing at = indexing(bits, has_index ? 0 : bits & 0xFFF, true, kl_bit(bits, 23), false);
    if (!has_long_offset && !has_index) {
        at = indexing(bits, bits & 0xFF, kl_bit(bits, 10), kl_bit(bits, 9), kl_bit(bits, 8));
        if (!kl_bit(bits, 11) || (bits & 0x500) == 0 || (kl_bit(bits, 8) && data == at.base)) {
            return false;
        }
    }
    if (bytes == 8 || (is_signed && (!at.loads || bytes == 4))) {
        return false;
    }
    if (at.loads && data == KL_ARM_PC && bytes < 4) { /* a hint to preload */
        kl_emit_nothing(thumb->instruction);
        return at.update == KL_KEEP_BASE;
    }
    kl_op *op = kl_thumb_transfer(thumb, at, data, bytes);
    op->traits = is_signed ? KL_IS_SIGNED : 0;
    if (has_index) {
        kl_thumb_index(thumb, op, bits & 15, kl_field(bits, 5, 4));
    }
    return true;
}

/* The first single register of an operand whose number is split into four bits and one. */
static uint32_t floating_register(uint32_t four, uint32_t one, bool is_double)
{
    return KL_ARM_S0 + (is_double ? one << 5 | four << 1 : four << 1 | one);
}

/* VLDR, VSTR, VLDM, VSTM, VPUSH and VPOP. */
static bool decode_floating_transfer(const kl_thumb *thumb)
{
    const uint32_t bits = thumb->bits;
    const bool is_double = kl_bit(bits, 8);
    const bool before = kl_bit(bits, 24);
    const bool is_single = before && !kl_bit(bits, 21);
    const uint32_t first = floating_register(kl_field(bits, 15, 12), kl_bit(bits, 22), is_double);
    const uint32_t count = is_single ? 1U + is_double : bits & 0xFF;
    if (count == 0 || first + count > KL_REAL_REGISTERS || (is_double && count % 2) ||
        (!is_single && before == kl_bit(bits, 23))) {
        return false;
    }
    uint8_t registers[32];
    for (uint32_t i = 0; i < count; i++) {
        registers[i] = (uint8_t)(first + i);
    }
    const kl_addressing addressing =
        is_single ? indexing(bits, (bits & 0xFF) * 4, true, kl_bit(bits, 23), false)
                  : list_addressing(kl_bit(bits, 20), kl_field(bits, 19, 16), count, before,
                                    kl_bit(bits, 21));
    transfer_words(thumb, addressing, registers, count);
    return true;
}

static bool move_between_banks(const kl_thumb *thumb, uint32_t core, uint32_t floating)
{
    const bool to_core = kl_bit(thumb->bits, 20);
    kl_emit(thumb->instruction, KL_OP_OR, to_core ? core : floating, KL_NO_SOURCE,
            to_core ? floating : core);
    return floating < KL_REAL_REGISTERS;
}

bool kl_thumb_floating(const kl_thumb *thumb)
{
    const uint32_t bits = thumb->bits;
    const uint32_t rt = kl_field(bits, 15, 12);
    const uint32_t rn = kl_field(bits, 19, 16);
    const uint32_t vm = floating_register(bits & 15, kl_bit(bits, 5), kl_bit(bits, 8));
    if ((bits & 0xFFE00F7FU) == 0xEE000A10U) {
        return move_between_banks(thumb, rt, floating_register(rn, kl_bit(bits, 7), false));
    }
    if ((bits & 0xFFC00F7FU) == 0xEE000B10U) { /* half of a double register */
        const uint32_t low = floating_register(rn, kl_bit(bits, 7), true);
        return move_between_banks(thumb, rt, low + kl_bit(bits, 21));
    }
    if ((bits & 0xFFE00ED0U) == 0xEC400A10U) {
        thumb->instruction->cycles = 2;
        return move_between_banks(thumb, rt, vm) && move_between_banks(thumb, rn, vm + 1);
    }
    if ((bits & 0xFFBF0FD0U) == 0xEEB00A40U) {
        kl_emit(thumb->instruction, KL_OP_OR, floating_register(rt, kl_bit(bits, 22), false),
                KL_NO_SOURCE, vm);
        return true;
    }
    return (bits & 0xFE000E00U) == 0xEC000A00U && decode_floating_transfer(thumb);
}
