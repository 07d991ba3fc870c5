#include "mcu/taint.h"

#include <stdlib.h>
#include <string.h>

#include "mcu/layout.h"

typedef struct {
    const kl_mcu_program *program;
    bool registers[KL_REGISTER_ROWS];
    bool **memory;               /* of each region */
    kl_dependences *dependences; /* NULL outside the measured function */
    uint64_t instruction;
} tracker;

/* NULL for the generator. */
static bool *memory_at(const tracker *taint, uint32_t address, uint32_t size)
{
    const kl_section *regions = taint->program->regions;
    const uint32_t count = taint->program->layout.region_count;
    const uint32_t index = kl_find_region(regions, count, address, size);
    return index < count ? taint->memory[index] + (address - regions[index].address) : NULL;
}

static void note(const tracker *taint, kl_dependence_kind kind, const kl_step *step, bool secret)
{
    if (secret && taint->dependences) {
        kl_suspect(taint->dependences, kind, taint->instruction, step->address);
    }
}

static bool condition_is_secret(const tracker *taint, uint32_t condition)
{
    enum {
        N = 1,
        Z = 2,
        C = 4,
        V = 8
    };
    static const uint8_t flags_read[8] = {Z, C, N, V, C | Z, N | V, N | V | Z, 0};
    bool secret = false;
    for (uint32_t flag = 0; flag < 4; flag++) {
        secret |= (flags_read[condition / 2] >> flag & 1) && taint->registers[KL_FLAG_N + flag];
    }
    return secret;
}

static bool result_is_secret(const tracker *taint, const kl_op *op)
{
    const bool *secret = taint->registers;
    const bool cancels = (op->kind == KL_OP_XOR || op->kind == KL_OP_SUBTRACT) && op->a == op->b &&
                         op->rotation == 0 && op->keep == UINT32_MAX;
    const bool reads_carry = op->kind == KL_OP_ADD_CARRY || op->kind == KL_OP_SUBTRACT_CARRY ||
                             (op->traits & KL_SHIFTS_CARRY_IN);
    if (op->kind == KL_OP_READ_STATUS) {
        return memchr(secret + KL_FLAG_N, true, KL_REGISTER_ROWS - KL_FLAG_N) != NULL;
    }
    return (!cancels && (secret[op->a] || secret[op->b] || secret[op->c])) ||
           (reads_carry && secret[KL_FLAG_C]) || (op->kind == KL_OP_SELECT && secret[KL_FLAG_GE]) ||
           (op->kind == KL_OP_DOUBLE_ACCUMULATE && secret[op->variant]);
}

/* A flag that an operation may leave alone stays secret. */
static void mark_flags(tracker *taint, const kl_op *op, bool secret)
{
    bool *flags = taint->registers;
    const bool writes_status = op->kind == KL_OP_WRITE_STATUS;
    if (op->traits & KL_SETS_NZ) {
        flags[KL_FLAG_N] = flags[KL_FLAG_Z] = secret;
        flags[KL_FLAG_C] |= secret && op->kind == KL_OP_ARM_SHIFT;
    }
    if (op->traits & (KL_SETS_SUM_FLAGS | KL_SETS_SHIFTED_CARRY | KL_SETS_CONSTANT_CARRY)) {
        flags[KL_FLAG_C] = secret;
    }
    if (op->traits & KL_SETS_SUM_FLAGS) {
        flags[KL_FLAG_V] = secret;
    }
    if (writes_status && (op->variant & 2)) {
        memset(flags + KL_FLAG_N, secret, KL_FLAG_GE - KL_FLAG_N);
    }
    if (op->kind >= KL_OP_SATURATE) {
        flags[KL_FLAG_Q] |= secret;
        flags[KL_FLAG_GE] |= secret;
    }
    if (op->kind >= KL_OP_LONG_MULTIPLY) {
        flags[KL_TEMPORARY] = secret;
    }
}

static void follow_access(tracker *taint, const kl_step *step, bool secret_condition)
{
    const kl_op *op = step->op;
    bool *secret = taint->registers;
    const bool stores = op->kind == KL_OP_STORE;
    const bool secret_address = secret[op->a] || secret[stores ? op->c : op->b];
    note(taint, KL_DEPENDS_ADDRESS, step, secret_address);
    bool *bytes = memory_at(taint, step->memory_address, op->variant);
    const bool influenced = secret_address || secret_condition;
    if (stores) {
        memset(bytes, influenced || secret[op->b], op->variant);
    } else {
        secret[op->target] = influenced || (bytes && memchr(bytes, true, op->variant));
    }
}

static void follow_step(tracker *taint, const kl_step *step, bool secret_condition)
{
    const kl_op *op = step->op;
    if ((step->traits & KL_STEP_IDLE) && !secret_condition) {
        return;
    }
    if (step->traits & (KL_STEP_LOADS | KL_STEP_STORES)) {
        follow_access(taint, step, secret_condition);
        return;
    }
    const bool secret =
        secret_condition || (op->kind == KL_OP_BRANCH ? condition_is_secret(taint, op->variant)
                                                      : result_is_secret(taint, op));
    const bool steers = op->kind >= KL_OP_JUMP && op->kind <= KL_OP_COMPARE_BRANCH;
    note(taint, KL_DEPENDS_PATH, step, secret && steers);
    note(taint, KL_DEPENDS_DURATION, step, secret && (op->traits & KL_TAKES_VARYING_TIME));
    mark_flags(taint, op, secret);
    taint->registers[op->target] = secret && !steers;
}

static void follow_function(tracker *taint, const kl_step *first, const kl_step *end)
{
    memset(taint->registers, false, sizeof taint->registers);
    taint->instruction = 0;
    for (const kl_step *step = first; step < end; step++) {
        taint->instruction += step > first && (step->traits & KL_STEP_BEGINS);
        const bool secret_condition =
            (step->traits & KL_STEP_CONDITIONAL) && condition_is_secret(taint, step->condition);
        note(taint, KL_DEPENDS_CONDITION, step, secret_condition);
        follow_step(taint, step, secret_condition);
    }
}

void kl_follow_secrets(const kl_mcu_program *program, const kl_step_log *log,
                       kl_dependences *dependences)
{
    const kl_mcu_layout *layout = &program->layout;
    tracker taint = {.program = program, .memory = kl_alloc(layout->region_count, sizeof(bool *))};
    for (uint32_t i = 0; i < layout->region_count; i++) {
        taint.memory[i] = kl_alloc(program->regions[i].size + 1, sizeof(bool));
    }
    for (uint32_t i = 0; i < layout->buffer_count; i++) {
        const kl_placed_buffer *buffer = &layout->buffers[i];
        memset(memory_at(&taint, buffer->address, buffer->size), buffer->secret, buffer->size);
    }
    for (uint32_t i = 0; i <= layout->measured; i++) {
        const size_t end =
            i + 1 < layout->function_count ? log->first_steps[i + 1] : log->steps.count;
        taint.dependences = i == layout->measured ? dependences : NULL;
        follow_function(&taint, log->steps.items + log->first_steps[i], log->steps.items + end);
    }
    for (uint32_t i = 0; i < layout->region_count; i++) {
        free(taint.memory[i]);
    }
    free(taint.memory);
}
