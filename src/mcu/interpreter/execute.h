/* Lane template: fetches instructions and runs them, until the function returns or fails. */
#ifndef KL_MCU_INTERPRETER_EXECUTE_H
#define KL_MCU_INTERPRETER_EXECUTE_H

#include "mcu/interpreter/access.h"
#include "mcu/interpreter/compute.h"
#include "mcu/interpreter/observe.h"

/* The rest of a running function's state. */
typedef struct {
    runner run;
    kl_bank *code;
    uint32_t address; /* of the instruction in hand */
    uint32_t it_state;
    uint8_t condition; /* of the instruction in hand, in an IT block */
    uint32_t last_load;
    uint32_t last_computed;
    bool is_thumb;
    bool metered;
    kl_step_log *log;
} sequencer;

LANE_CODE void fill_result(step_values *values, uint32_t value)
{
    FOR_EACH_LANE (lane) {
        values->result[lane] = value;
    }
}

LANE_CODE bool jump(sequencer *state, const kl_op *op, step_values *values)
{
    runner *run = &state->run;
    const uint32_t *base = row_of(run, op->a);
    FOR_EACH_LANE (lane) {
        values->address[lane] = base[lane] + values->second[lane];
    }
    if (spread_of(values->address) != 0) {
        return part_ways(run);
    }
    const uint32_t target = values->address[0];
    if ((op->traits & KL_IS_ALIGNED) && target % 2 == 0) {
        return fail(run, KL_MCU_STRAY_JUMP, target);
    }
    fill_result(values, op->target == KL_NO_TARGET ? 0 : run->next | state->is_thumb);
    run->next = target & ~1U;
    run->cycles += KL_REFILL_CYCLES;
    return true;
}

LANE_CODE bool branch(runner *run, const kl_op *op, step_values *values)
{
    bool taken = false;
    if (op->kind != KL_OP_NOTHING &&
        !(op->kind == KL_OP_BRANCH ? test_flags(run, op->variant, &taken)
                                   : test_operands(run, op, &taken))) {
        return false;
    }
    if (taken) {
        run->next = op->constant;
        run->cycles += KL_REFILL_CYCLES;
    }
    fill_result(values, 0);
    return true;
}

LANE_CODE bool evaluate(sequencer *state, kl_op *op, step_values *values)
{
    runner *run = &state->run;
    shift_operand(run, op, op->kind == KL_OP_STORE ? op->c : op->b, values->second);
    if (op->kind >= KL_OP_ADD) {
        compute(run, op, values);
        if (op->traits & KL_SETS_NZ) {
            set_flags(run, op, values);
        }
        return true;
    }
    switch (op->kind) {
    case KL_OP_LOAD:
        return load(run, op, values);
    case KL_OP_STORE:
        return store(run, op, values);
    case KL_OP_JUMP:
        return jump(state, op, values);
    default:
        return branch(run, op, values);
    }
}

LANE_CODE void record(const sequencer *state, kl_step step)
{
    step.condition = state->condition;
    kl_log_step(state->log, &step);
}

LANE_CODE void charge_cycles(sequencer *state, const kl_instruction *instruction)
{
    runner *run = &state->run;
    run->cycles += instruction->cycles;
    run->cycles += (state->last_computed & instruction->waits_for) != 0;
    if (state->last_load & instruction->waits_for) {
        run->cycles += instruction->stall;
    } else if (state->last_load) {
        run->cycles -= instruction->overlap;
    }
    state->last_load = instruction->loads;
    state->last_computed = instruction->computes;
}

LANE_CODE bool perform(sequencer *state, kl_instruction *instruction, uint32_t traits)
{
    runner *run = &state->run;
    charge_cycles(state, instruction);
    for (kl_op *op = instruction->ops; op < instruction->ops + instruction->op_count; op++) {
        step_values values;
        if (!evaluate(state, op, &values)) {
            return false;
        }
        if (state->metered) {
            meter_step(run, op, &values);
        }
        if (LANES == 1 && state->log) {
            record(state, active_step(run, op, &values, state->address, traits));
            traits &= ~(uint32_t)KL_STEP_BEGINS;
        }
        uint32_t *target = row_of(run, op->target);
        FOR_EACH_LANE (lane) {
            target[lane] = values.result[lane];
        }
    }
    return true;
}

/* It takes as many steps as it would have, so that traces stay aligned. */
LANE_CODE void pass_over(sequencer *state, const kl_instruction *instruction, uint32_t traits)
{
    state->run.cycles++;
    state->last_load = 0;
    state->last_computed = 0;
    for (uint32_t i = 0; i < instruction->op_count; i++) {
        if (state->metered) {
            meter_idle_step(&state->run);
        }
        if (LANES == 1 && state->log) {
            record(state, kl_idle_step(&instruction->ops[i], state->address, traits));
            traits &= ~(uint32_t)KL_STEP_BEGINS;
        }
    }
}

LANE_CODE bool dispatch(sequencer *state, kl_instruction *instruction, bool skipped)
{
    uint32_t traits = KL_STEP_BEGINS;
    bool takes_effect = true;
    if (state->it_state != 0) {
        state->condition = (uint8_t)(state->it_state >> 4);
        if (!test_flags(&state->run, state->condition, &takes_effect)) {
            return false;
        }
        traits |= KL_STEP_CONDITIONAL;
        const uint32_t advanced = (state->it_state & 0xE0) | (state->it_state << 1 & 0x1F);
        state->it_state = state->it_state & 7 ? advanced : 0;
    }
    if (skipped || !takes_effect) {
        pass_over(state, instruction, traits);
        return true;
    }
    if (instruction->decoding != KL_DECODED) {
        return fail(&state->run,
                    instruction->decoding == KL_TRAP ? KL_MCU_TRAPPED : KL_MCU_BAD_INSTRUCTION,
                    instruction->bits);
    }
    state->it_state |= instruction->it_state;
    return perform(state, instruction, traits);
}

/* Gives NULL, and leaves the address of the last instruction, where there is no code. */
LANE_CODE kl_instruction *fetch(sequencer *state)
{
    const uint32_t address = state->run.next;
    const uint32_t size = state->is_thumb ? 2 : 4;
    if (!bank_holds(state->code, address, size) || (address & (size - 1))) {
        kl_bank *bank = kl_bank_at(state->run.core, address, size);
        if (!bank || !bank->decoded || (address & (size - 1))) {
            return NULL;
        }
        state->code = bank;
    }
    const bool in_it_block = state->it_state != 0;
    kl_instruction *instruction =
        state->code->decoded[address - state->code->address + in_it_block];
    if (!instruction) {
        instruction = kl_bank_decode(state->run.core, state->code, address, in_it_block);
    }
    state->address = address;
    state->run.next = address + instruction->size;
    return instruction;
}

/* Gives whether the instruction is to be skipped. */
LANE_CODE bool inject(sequencer *state, const kl_mcu_fault *fault)
{
    state->run.result->fault_address = state->address;
    if (fault->kind == KL_MCU_FLIP) {
        *row_of(&state->run, fault->register_number) ^= fault->bits;
    }
    return fault->kind == KL_MCU_SKIP;
}

/* A stack pointer outside the stack is being used as an ordinary register. */
LANE_CODE bool watch_stack(runner *run, uint32_t sp_register, uint32_t bottom, uint32_t *lowest)
{
    const uint32_t *sp = row_of(run, sp_register);
    if (sp[0] - bottom >= *lowest - bottom) {
        return true;
    }
    *lowest = sp[0];
    return spread_of(sp) == 0 || part_ways(run);
}

LANE_CODE void run_instructions(sequencer *state, kl_execution *execution)
{
    const kl_mcu_program *program = state->run.core->program;
    const uint32_t bottom = program->regions[program->layout.stack_region].address;
    const uint32_t sp_register = program->layout.sp_register;
    const uint64_t limit = execution->instruction_limit;
    const uint64_t fault_time = execution->fault.kind ? execution->fault.instruction : UINT64_MAX;
    uint64_t instructions = 0;
    uint64_t steps = 0;
    for (;;) {
        kl_instruction *instruction = fetch(state);
        if (!instruction) {
            if (state->run.next != program->layout.return_address) {
                fail(&state->run, KL_MCU_STRAY_JUMP, state->run.next);
            }
            break;
        }
        if (instructions == limit) {
            fail(&state->run, KL_MCU_ENDLESS, 0);
            break;
        }
        const bool skipped = instructions == fault_time && inject(state, &execution->fault);
        if (!dispatch(state, instruction, skipped) ||
            !watch_stack(&state->run, sp_register, bottom, &execution->lowest_sp)) {
            break;
        }
        instructions++;
        steps += instruction->op_count;
    }
    execution->result.instructions = instructions;
    execution->result.steps = steps;
}

LANE_CODE bool execute(kl_mcu_core *core, kl_execution *execution)
{
    kl_bank no_code = {0};
    sequencer state = {
        .run = {.core = core, .result = &execution->result, .next = execution->entry},
        .code = &no_code,
        .address = execution->entry,
        .is_thumb = core->program->layout.family == KL_CPU_CORTEX_M,
        .metered = execution->metered,
        .log = execution->log,
    };
    run_instructions(&state, execution);
    execution->result.address = state.address;
    execution->result.cycles = state.run.cycles;
    return !state.run.parted;
}

#endif
