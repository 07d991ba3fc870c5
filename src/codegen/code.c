/* A function's list of operations, and its arguments and constants. */
#include "codegen/code.h"

#include <assert.h>
#include <stdlib.h>

#include "codegen/program.h"

kl_code *kl_code_new(kl_isa isa, const char *name, uint32_t local_words)
{
    kl_code *code = kl_alloc(1, sizeof *code);
    code->isa = isa;
    code->name = kl_arena_string(&code->arena, name);
    code->local_words = local_words;
    return code;
}

void kl_code_free(kl_code *code)
{
    free(code->ops.items);
    free(code->loops.items);
    free(code->free_spans.items);
    free(code->constants.items);
    kl_arena_free(&code->arena);
    free(code);
}

kl_isa kl_code_isa(const kl_code *code)
{
    return code->isa;
}

static kl_side usual_side(const kl_code *code, const kl_op *op)
{
    kl_side side =
        op->kind == KL_OP_LOAD || op->kind == KL_OP_LOCAL ? KL_SIDE_MIXED : KL_SIDE_PUBLIC;
    for (size_t k = 0; k < KL_OP_INPUTS; k++) {
        side |= op->inputs[k] == KL_NONE ? KL_SIDE_PUBLIC : code->ops.items[op->inputs[k]].side;
    }
    return side;
}

static kl_value push(kl_code *code, kl_op op)
{
    op.side = usual_side(code, &op);
    KL_PUSH(code->ops, op);
    return (kl_value){.code = code, .id = (uint32_t)code->ops.count - 1};
}

kl_value kl_code_numbered_op(kl_code *code, kl_op_kind kind, uint32_t input, uint32_t number)
{
    return push(code, (kl_op){kind, "", {input, KL_NONE}, number, .next = KL_NONE});
}

kl_value kl_code_with_number(kl_value value, uint32_t number)
{
    value.code->ops.items[value.id].number = number;
    return value;
}

kl_value kl_code_add_op(kl_code *code, kl_op_kind kind, uint32_t first, uint32_t second,
                        const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    const char *text = kl_arena_vformat(&code->arena, format, arguments);
    va_end(arguments);
    return push(code, (kl_op){kind, text, {first, second}, KL_NONE, .next = KL_NONE});
}

void kl_code_comment(kl_code *code, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    const char *text = kl_arena_vformat(&code->arena, format, arguments);
    va_end(arguments);
    kl_code_add_op(code, KL_OP_COMMENT, KL_NONE, KL_NONE, "%s", text);
}

void kl_code_begin_free_order(kl_code *code)
{
    KL_PUSH(code->free_spans, (kl_op_span){(uint32_t)code->ops.count, (uint32_t)code->ops.count});
}

void kl_code_end_free_order(kl_code *code)
{
    code->free_spans.items[code->free_spans.count - 1].end = (uint32_t)code->ops.count;
}

kl_value kl_code_argument(kl_code *code, uint32_t index)
{
    assert(index < 4);
    return kl_code_numbered_op(code, KL_OP_ARGUMENT, KL_NONE, index);
}

bool kl_thumb_immediate_fits(uint32_t number)
{
    const uint32_t low = number & 0xff;
    return number == low || number == low * 0x00010001U || number == low * 0x01010101U ||
           number == (number & 0xff00) * 0x00010001U || number >> __builtin_ctz(number) <= 0xff;
}

static kl_value new_constant(kl_code *code, uint32_t number)
{
    if (!code->isa.thumb) {
        return kl_code_add_op(code, KL_OP_CONSTANT, KL_NONE, KL_NONE, "li $d, 0x%x", number);
    }
    if (kl_thumb_immediate_fits(number) || kl_thumb_immediate_fits(~number) || number <= 0xffff) {
        return kl_code_add_op(code, KL_OP_CONSTANT, KL_NONE, KL_NONE, "mov $d, #0x%x", number);
    }
    return kl_code_add_op(code, KL_OP_CONSTANT, KL_NONE, KL_NONE, "movw $d, #0x%x\nmovt $d, #0x%x",
                          number & 0xffff, number >> 16);
}

kl_value kl_code_constant(kl_code *code, uint32_t number)
{
    for (size_t i = 0; i < code->constants.count; i++) {
        if (code->ops.items[code->constants.items[i]].number == number) {
            return (kl_value){.code = code, .id = code->constants.items[i]};
        }
    }
    const kl_value constant = kl_code_with_number(new_constant(code, number), number);
    KL_PUSH(code->constants, constant.id);
    return constant;
}

kl_value kl_code_address(kl_code *code, const char *symbol, int32_t offset)
{
    const char *address = offset ? kl_arena_format(&code->arena, "%s%+d", symbol, offset) : symbol;
    if (code->isa.thumb) {
        return kl_code_add_op(code, KL_OP_CONSTANT, KL_NONE, KL_NONE,
                              "movw $d, #:lower16:%s\nmovt $d, #:upper16:%s", address, address);
    }
    return kl_code_add_op(code, KL_OP_CONSTANT, KL_NONE, KL_NONE, "lla $d, %s", address);
}

kl_value kl_value_held(kl_value value)
{
    kl_code_numbered_op(value.code, KL_OP_HOLD, value.id, KL_NONE);
    return value;
}

kl_value kl_value_on_side(kl_value value, kl_side side)
{
    value.code->ops.items[value.id].side = side;
    return value;
}
