/* Loads, stores and a function's local words. */
#include <assert.h>

#include "codegen/program.h"

static kl_value load(const char *thumb, const char *riscv, kl_value base, int32_t offset)
{
    const uint32_t id = kl_value_settled(base).id;
    if (base.code->isa.thumb) {
        return kl_code_add_op(base.code, KL_OP_LOAD, id, KL_NONE, "%s $d, [$0, #%d]", thumb,
                              offset);
    }
    return kl_code_add_op(base.code, KL_OP_LOAD, id, KL_NONE, "%s $d, %d($0)", riscv, offset);
}

kl_value kl_value_load(kl_value base, int32_t offset)
{
    return load("ldr", "lw", base, offset);
}

kl_value kl_value_load_byte(kl_value base, int32_t offset)
{
    return load("ldrb", "lbu", base, offset);
}

kl_value kl_value_load_indexed(kl_value base, kl_value index)
{
    if (!base.code->isa.thumb) {
        return kl_value_load(kl_value_add(kl_value_shift_left(index, 2), base), 0);
    }
    base = kl_value_settled(base);
    return kl_code_add_op(base.code, KL_OP_LOAD, base.id, kl_value_settled(index).id,
                          "ldr $d, [$0, $1, lsl #2]");
}

void kl_value_store(kl_value base, int32_t offset, kl_value value)
{
    base = kl_value_settled(base);
    kl_code_add_op(base.code, KL_OP_STORE, base.id, kl_value_settled(value).id,
                   base.code->isa.thumb ? "str $1, [$0, #%d]" : "sw $1, %d($0)", offset);
}

kl_value kl_code_local(kl_code *code, uint32_t word)
{
    assert(word < code->local_words);
    return kl_code_numbered_op(code, KL_OP_LOCAL, KL_NONE, word);
}

kl_value kl_code_local_byte(kl_code *code, uint32_t byte)
{
    assert(byte / 4 < code->local_words);
    const kl_value value =
        kl_code_add_op(code, KL_OP_LOAD, KL_NONE, KL_NONE,
                       code->isa.thumb ? "ldrb $d, [sp, #%u]" : "lbu $d, %u(sp)", byte);
    return kl_code_with_number(value, byte / 4);
}

void kl_code_set_local(kl_code *code, uint32_t word, kl_value value)
{
    assert(word < code->local_words);
    kl_code_numbered_op(code, KL_OP_SET_LOCAL, kl_value_settled(value).id, word);
}
