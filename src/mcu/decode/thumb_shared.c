/* The operations that several groups of Thumb instructions emit. Declared in thumb.h. */
#include "mcu/decode/thumb.h"

void kl_thumb_extract(kl_op *op, uint32_t low, uint32_t width, bool is_signed)
{
    op->rotation = (uint8_t)low;
    op->keep = kl_low_mask(width);
    op->sign = is_signed ? 1U << (width - 1) : 0;
    op->constant = -op->sign;
}

void kl_thumb_shift(kl_op *op, uint32_t type, uint32_t distance)
{
    op->variant = (uint8_t)((distance - 1) & 31);
    if (type == KL_LSL) {
        op->rotation = (uint8_t)(-distance & 31);
        op->keep = UINT32_MAX << distance;
        op->variant = op->rotation;
    } else if (distance != 0) {
        kl_thumb_extract(op, distance, type == KL_ROR ? 32 : 32 - distance, type == KL_ASR);
    } else if (type == KL_LSR) {
        op->keep = 0;
    } else if (type == KL_ASR) {
        kl_thumb_extract(op, 31, 1, true);
    } else {
        kl_thumb_extract(op, 1, 31, false);
        op->traits |= KL_SHIFTS_CARRY_IN;
        op->variant = 0;
    }
}

void kl_thumb_set_flags(kl_op *op)
{
    op->traits |= KL_SETS_NZ;
    if (op->kind >= KL_OP_ADD && op->kind <= KL_OP_REVERSE_SUBTRACT) {
        op->traits |= KL_SETS_SUM_FLAGS;
    } else if (op->rotation != 0 || op->keep != UINT32_MAX) {
        op->traits |= KL_SETS_SHIFTED_CARRY;
    }
}

kl_op *kl_thumb_jump(const kl_thumb *thumb, uint32_t link, uint32_t a, uint32_t constant,
                     bool exchanges)
{
    kl_op *op = kl_emit_constant(thumb->instruction, KL_OP_JUMP, link, a, constant);
    op->traits = exchanges ? KL_IS_ALIGNED : 0;
    return op;
}

void kl_thumb_branch(const kl_thumb *thumb, uint32_t condition, uint32_t offset)
{
    kl_op *op = kl_emit_constant(thumb->instruction, KL_OP_BRANCH, KL_NO_TARGET, KL_NO_SOURCE,
                                 thumb->pc + offset);
    op->variant = (uint8_t)condition;
}
