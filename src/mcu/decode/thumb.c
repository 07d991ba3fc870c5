/* Sorts Thumb instructions into their groups, and decodes those of control. */
#include "mcu/decode/thumb.h"

#include "mcu/cpu.h"

/* MRS and MSR on PRIMASK and BASEPRI, with which firmware brackets its critical sections. */
static bool decode_mask_move(const kl_thumb *thumb, bool writes)
{
    const uint32_t bits = thumb->bits;
    const uint32_t mask = kl_bit(bits, 0) ? KL_BASEPRI : KL_PRIMASK;
    if (writes) {
        kl_emit_constant(thumb->instruction, KL_OP_AND, mask, kl_field(bits, 19, 16),
                         mask == KL_BASEPRI ? 0xFF : 1);
    } else {
        kl_emit(thumb->instruction, KL_OP_OR, kl_field(bits, 11, 8), KL_NO_SOURCE, mask);
    }
    thumb->instruction->cycles = 2;
    return true;
}

/* Of the special registers, only the flags and two masks are simulated. */
static bool decode_system(const kl_thumb *thumb)
{
    const uint32_t bits = thumb->bits;
    kl_instruction *instruction = thumb->instruction;
    const bool writes_mask = (bits & 0xFFF0FFFEU) == 0xF3808810U;
    if (writes_mask || (bits & 0xFFFFF0FEU) == 0xF3EF8010U) {
        return decode_mask_move(thumb, writes_mask);
    }
    if ((bits & 0xFFF0F3FFU) == 0xF3808000U) {
        const uint32_t parts = kl_field(bits, 11, 10);
        kl_op *op = kl_emit(instruction, KL_OP_WRITE_STATUS, KL_NO_TARGET, kl_field(bits, 19, 16),
                            KL_NO_SOURCE);
        op->variant = (uint8_t)parts;
        instruction->cycles = 2;
        return parts == 2 || (parts != 0 && thumb->has_dsp);
    }
    if ((bits & 0xFFFFF0FFU) == 0xF3EF8000U) {
        kl_emit(instruction, KL_OP_READ_STATUS, kl_field(bits, 11, 8), KL_NO_SOURCE, KL_NO_SOURCE);
        instruction->cycles = 2;
        return true;
    }
    const uint32_t barrier = bits & 0xFFFFFFF0U;
    kl_emit_nothing(instruction);
    if (barrier == 0xF3BF8F60U) {
        instruction->cycles += KL_REFILL_CYCLES;
        return true;
    }
    return bits == 0xF3AF8000U || barrier == 0xF3BF8F40U || barrier == 0xF3BF8F50U;
}

static bool decode_control(const kl_thumb *thumb)
{
    const uint32_t bits = thumb->bits;
    const uint32_t sign = kl_bit(bits, 26);
    const uint32_t low = kl_field(bits, 10, 0) << 1;
    if (kl_bit(bits, 12)) {
        const uint32_t offset = sign << 24 | (kl_bit(~bits, 13) ^ sign) << 23 |
                                (kl_bit(~bits, 11) ^ sign) << 22 | kl_field(bits, 25, 16) << 12;
        kl_thumb_jump(thumb, kl_bit(bits, 14) ? KL_ARM_LR : KL_NO_TARGET, KL_NO_SOURCE,
                      thumb->pc + kl_sign_extend(offset | low, 25), false);
        return true;
    }
    if (kl_field(bits, 25, 23) == 7) {
        return decode_system(thumb);
    }
    const uint32_t offset =
        sign << 20 | kl_bit(bits, 11) << 19 | kl_bit(bits, 13) << 18 | kl_field(bits, 21, 16) << 12;
    kl_thumb_branch(thumb, kl_field(bits, 25, 22), kl_sign_extend(offset | low, 21));
    return !kl_bit(bits, 14) && !thumb->in_it_block;
}

static bool decode_wide(const kl_thumb *thumb)
{
    const uint32_t bits = thumb->bits;
    if (kl_field(bits, 28, 27) == 2) {
        if (kl_bit(bits, 15)) {
            return decode_control(thumb);
        }
        return kl_bit(bits, 25) ? kl_thumb_plain_immediate(thumb)
                                : kl_thumb_modified_immediate(thumb);
    }
    switch (bits >> 24) {
    case 0xE8:
    case 0xE9:
        return kl_bit(bits, 22) ? kl_thumb_dual(thumb) : kl_thumb_multiple(thumb);
    case 0xEA:
    case 0xEB:
        return kl_thumb_shifted_register(thumb);
    case 0xEC:
    case 0xED:
    case 0xEE:
        return thumb->has_dsp && kl_thumb_floating(thumb);
    case 0xF8:
    case 0xF9:
        return kl_thumb_single(thumb);
    case 0xFA:
        return kl_field(bits, 15, 12) == 15 && kl_thumb_register(thumb);
    case 0xFB:
        return kl_bit(bits, 23) ? kl_thumb_long_multiply(thumb) : kl_thumb_multiply(thumb);
    default:
        return false;
    }
}

/* The decoders turn each proper use of the program counter into a constant or a jump. */
static bool fits_processor(const kl_thumb *thumb)
{
    const kl_instruction *instruction = thumb->instruction;
    for (const kl_op *op = instruction->ops; op < instruction->ops + instruction->op_count; op++) {
        const bool names_pc = op->target == KL_ARM_PC || op->a == KL_ARM_PC || op->b == KL_ARM_PC ||
                              op->c == KL_ARM_PC;
        if (names_pc || (op->kind >= KL_OP_SATURATE_HALVES && !thumb->has_dsp)) {
            return false;
        }
    }
    return true;
}

/* Nothing forwards a result to the address of the next access, unless that is a moved base. */
static uint32_t late_results(const kl_instruction *instruction)
{
    uint32_t targets = 0;
    for (const kl_op *op = instruction->ops; op < instruction->ops + instruction->op_count; op++) {
        if (op->kind < KL_OP_ADD) {
            return 0;
        }
        targets |= kl_register_mask(op->target);
    }
    return targets;
}

/* BKPT, UDF (which __builtin_trap() becomes), SVC, WFE and WFI. */
static bool is_trap(uint32_t bits)
{
    return bits >> 8 == 0xBE || bits >> 8 == 0xDE || bits >> 8 == 0xDF || bits == 0xBF20 ||
           bits == 0xBF30;
}

void kl_decode_thumb(kl_instruction *instruction, const uint16_t halves[2], uint32_t address,
                     uint32_t features, bool in_it_block)
{
    const bool wide = halves[0] >= 0xE800;
    const kl_thumb thumb = {
        .instruction = instruction,
        .bits = wide ? (uint32_t)halves[0] << 16 | halves[1] : halves[0],
        .pc = address + 4,
        .has_dsp = (features & KL_CPU_DSP) != 0,
        .in_it_block = in_it_block,
    };
    *instruction = (kl_instruction){.bits = thumb.bits, .size = wide ? 4 : 2, .cycles = 1};
    if (is_trap(thumb.bits)) {
        kl_refuse(instruction, KL_TRAP);
    } else if (!(wide ? decode_wide(&thumb) : kl_thumb_narrow(&thumb)) || !fits_processor(&thumb)) {
        kl_refuse(instruction, KL_UNDEFINED);
    }
    instruction->computes = late_results(instruction);
}
