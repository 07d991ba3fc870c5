#include "mcu/interpreter/rare.h"

#include "base/memory.h"
#include "mcu/decode/thumb.h"

static int64_t widen(uint32_t value, bool is_signed)
{
    return is_signed ? (int64_t)(int32_t)value : (int64_t)value;
}

static uint32_t reverse_bits(uint32_t value)
{
    value = (value & 0x55555555U) << 1 | (value >> 1 & 0x55555555U);
    value = (value & 0x33333333U) << 2 | (value >> 2 & 0x33333333U);
    value = (value & 0x0F0F0F0FU) << 4 | (value >> 4 & 0x0F0F0F0FU);
    return __builtin_bswap32(value);
}

static uint32_t or_combine(uint32_t value)
{
    uint32_t result = 0;
    for (uint32_t mask = 0xFF; mask != 0; mask <<= 8) {
        result |= value & mask ? mask : 0;
    }
    return result;
}

static uint32_t of_one_operand(kl_op_kind kind, uint32_t value)
{
    switch (kind) {
    case KL_OP_LEADING_ZEROS:
        return value ? (uint32_t)__builtin_clz(value) : 32;
    case KL_OP_TRAILING_ZEROS:
        return value ? (uint32_t)__builtin_ctz(value) : 32;
    case KL_OP_COUNT_ONES:
        return (uint32_t)__builtin_popcount(value);
    case KL_OP_OR_COMBINE:
        return or_combine(value);
    case KL_OP_EXTEND_BYTE:
        return kl_sign_extend(value, 8);
    case KL_OP_EXTEND_HALF:
        return kl_sign_extend(value, 16);
    case KL_OP_REVERSE_BYTES:
        return __builtin_bswap32(value);
    case KL_OP_REVERSE_HALVES:
        return kl_rotate_right(__builtin_bswap32(value), 16);
    case KL_OP_REVERSE_SIGNED_HALF:
        return kl_sign_extend(__builtin_bswap32(value) >> 16, 16);
    default:
        return reverse_bits(value);
    }
}

static uint32_t riscv_divide(uint32_t a, uint32_t s, uint32_t variant)
{
    const bool is_signed = !(variant & 1);
    const bool wants_remainder = variant & 2;
    if (s == 0) {
        return wants_remainder ? a : UINT32_MAX;
    }
    const int64_t dividend = widen(a, is_signed);
    const int64_t divisor = widen(s, is_signed);
    return (uint32_t)(wants_remainder ? dividend % divisor : dividend / divisor);
}

/* The shifts work in 64 bits, with the carry beside the result. */
static uint32_t arm_shift(const kl_op *op, uint32_t value, uint32_t distance, kl_lane lane)
{
    if (distance == 0) {
        return value;
    }
    uint32_t result = kl_rotate_right(value, distance);
    uint32_t carry = result >> 31;
    if (op->variant == KL_LSL) {
        const uint64_t wide = (uint64_t)value << KL_MIN(distance, 33);
        result = (uint32_t)wide;
        carry = (uint32_t)(wide >> 32) & 1;
    } else if (op->variant != KL_ROR) {
        const int64_t wide = widen(value, op->variant == KL_ASR) * 2 >> KL_MIN(distance, 33);
        result = (uint32_t)(wide >> 1);
        carry = (uint32_t)wide & 1;
    }
    if (op->traits & KL_SETS_NZ) {
        *kl_lane_register(lane, KL_FLAG_C) = carry;
    }
    return result;
}

static uint32_t read_status(kl_lane lane)
{
    return (*kl_lane_register(lane, KL_FLAG_N) & 0x80000000U) |
           (uint32_t)(*kl_lane_register(lane, KL_FLAG_Z) == 0) << 30 |
           *kl_lane_register(lane, KL_FLAG_C) << 29 | *kl_lane_register(lane, KL_FLAG_V) << 28 |
           *kl_lane_register(lane, KL_FLAG_Q) << 27 | *kl_lane_register(lane, KL_FLAG_GE) << 16;
}

static uint32_t write_status(uint32_t value, uint32_t parts, kl_lane lane)
{
    if (parts & 2) {
        *kl_lane_register(lane, KL_FLAG_N) = value;
        *kl_lane_register(lane, KL_FLAG_Z) = kl_bit(~value, 30);
        *kl_lane_register(lane, KL_FLAG_C) = kl_bit(value, 29);
        *kl_lane_register(lane, KL_FLAG_V) = kl_bit(value, 28);
        *kl_lane_register(lane, KL_FLAG_Q) = kl_bit(value, 27);
    }
    if (parts & 1) {
        *kl_lane_register(lane, KL_FLAG_GE) = kl_field(value, 19, 16);
    }
    return value;
}

static uint64_t product(uint32_t a, bool a_is_signed, uint32_t s, bool s_is_signed)
{
    return (uint64_t)widen(a, a_is_signed) * (uint64_t)widen(s, s_is_signed);
}

uint32_t kl_rare_result(const kl_op *op, uint32_t a, uint32_t s, uint32_t c, kl_lane lane)
{
    const bool is_signed = op->traits & KL_IS_SIGNED;
    const uint32_t variant = op->variant;
    switch (op->kind) {
    case KL_OP_EXTREME:
        return (widen(a, !(variant & 1)) < widen(s, !(variant & 1))) == (variant >> 1) ? s : a;
    case KL_OP_MULTIPLY_HIGH:
        return (uint32_t)(product(a, variant != 3, s, variant == 1) >> 32);
    case KL_OP_RISCV_DIVIDE:
        return riscv_divide(a, s, variant);
    case KL_OP_ARM_DIVIDE:
        return s ? (uint32_t)(widen(a, is_signed) / widen(s, is_signed)) : 0;
    case KL_OP_ARM_SHIFT:
        return arm_shift(op, a, s & 0xFF, lane);
    case KL_OP_LONG_MULTIPLY:
        return kl_split_product(product(a, is_signed, s, is_signed) + c, lane);
    case KL_OP_DOUBLE_ACCUMULATE:
        return kl_split_product((uint64_t)a * s + c + *kl_lane_register(lane, variant), lane);
    case KL_OP_SATURATE:
        return (uint32_t)kl_saturate((int32_t)s, variant, is_signed,
                                     kl_lane_register(lane, KL_FLAG_Q));
    case KL_OP_READ_STATUS:
        return read_status(lane);
    case KL_OP_WRITE_STATUS:
        return write_status(a, variant, lane);
    default:
        return op->kind <= KL_OP_REVERSE_BITS ? of_one_operand(op->kind, a | s)
                                              : kl_dsp_result(op, a, s, c, lane);
    }
}
