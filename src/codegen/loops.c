/* Loops, and the values that they carry from pass to pass. */
#include <assert.h>

#include "codegen/program.h"

void kl_code_begin_loop(kl_code *code, kl_value *carried, uint32_t count)
{
    assert(count < kl_isa_registers(code->isa) && !code->isa.guarded);
    for (uint32_t i = 0; i < count; i++) {
        carried[i] = kl_value_settled(carried[i]);
    }
    const uint32_t first = (uint32_t)code->ops.count;
    const uint32_t loop = (uint32_t)code->loops.count;
    for (uint32_t i = 0; i < count; i++) {
        carried[i] = kl_code_numbered_op(code, KL_OP_CARRY, carried[i].id, loop);
    }
    kl_code_with_number(kl_code_add_op(code, KL_OP_LABEL, KL_NONE, KL_NONE, "%u:", loop + 1), loop);
    KL_PUSH(code->loops, (kl_code_loop){{first, first + count}, KL_NONE});
    code->constants.count = 0;
}

/* Each carried value needs a register of its own, and must be made within the loop. */
static kl_value distinct(const kl_value *carried, uint32_t index, kl_op_span carries)
{
    const kl_value value = kl_value_settled(carried[index]);
    bool shared = value.id < carries.first;
    for (uint32_t i = 0; i < index; i++) {
        shared |= carried[i].id == value.id;
    }
    return shared ? kl_code_add_op(value.code, KL_OP_COMPUTE, value.id, KL_NONE, "%s $d, $0",
                                   value.code->isa.thumb ? "mov" : "mv")
                  : value;
}

void kl_code_end_loop(kl_code *code, kl_value *carried, const kl_value *a, kl_value b)
{
    uint32_t loop = (uint32_t)code->loops.count - 1;
    while (code->loops.items[loop].repeat != KL_NONE) {
        loop--;
    }
    const kl_op_span carries = code->loops.items[loop].carries;
    for (uint32_t i = 0; i < carries.end - carries.first; i++) {
        carried[i] = distinct(carried, i, carries);
        code->ops.items[carries.first + i].next = carried[i].id;
    }
    static const char *const tests[2][2] = {{"bnez $0,", "bne $0, $1,"},
                                            {"cmp $0, #0\nbne", "cmp $0, $1\nbne"}};
    const kl_value repeat =
        kl_code_add_op(code, KL_OP_REPEAT, a->id, b.code ? kl_value_settled(b).id : KL_NONE,
                       "%s %ub", tests[code->isa.thumb][b.code != NULL], loop + 1);
    code->loops.items[loop].repeat = kl_code_with_number(repeat, loop).id;
    code->constants.count = 0;
}
