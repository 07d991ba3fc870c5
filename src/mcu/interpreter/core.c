#include "mcu/interpreter/core.h"

#include <stdlib.h>

kl_mcu_core *kl_mcu_core_new(const kl_mcu_program *program, uint32_t lanes)
{
    kl_mcu_core *core = kl_alloc_aligned(1, sizeof *core);
    core->program = program;
    core->lanes = lanes;
    kl_banks_open(core);
    return core;
}

void kl_mcu_core_free(kl_mcu_core *core)
{
    if (!core) {
        return;
    }
    for (uint32_t i = 0; i < core->program->layout.region_count; i++) {
        free(core->banks[i].words);
        free(core->banks[i].decoded);
    }
    kl_arena_free(&core->arena);
    free(core);
}

static void move_buffers(kl_mcu_core *core, const kl_mcu_call *calls, bool inwards)
{
    const kl_mcu_layout *layout = &core->program->layout;
    for (uint32_t i = 0; i < layout->buffer_count; i++) {
        const kl_placed_buffer *buffer = &layout->buffers[i];
        kl_bank *bank = kl_bank_at(core, buffer->address, buffer->size);
        for (uint32_t lane = 0; lane < core->lanes && (inwards || bank->writable); lane++) {
            uint8_t *bytes = calls[lane].data + buffer->offset;
            if (inwards) {
                kl_bank_write(core, bank, lane, buffer->address, bytes, buffer->size);
            } else {
                kl_bank_read(core, bank, lane, buffer->address, bytes, buffer->size);
            }
        }
    }
}

static void enter(kl_mcu_core *core, const kl_start *start)
{
    kl_bank *stack = &core->banks[core->program->layout.stack_region];
    for (uint32_t row = 0; row < KL_REGISTER_ROWS; row++) {
        const uint32_t value = row < KL_START_REGISTERS ? start->registers[row] : row == KL_FLAG_Z;
        for (uint32_t lane = 0; lane < core->lanes; lane++) {
            core->registers[row * core->lanes + lane] = value;
        }
    }
    for (uint32_t lane = 0; lane < core->lanes && start->stack_size > 0; lane++) {
        kl_bank_write(core, stack, lane, start->stack_address, start->stack, start->stack_size);
    }
}

static kl_execution plan_execution(const kl_mcu_layout *layout, const kl_mcu_call *call,
                                   uint32_t function, const kl_observers *observers)
{
    const bool measured = function == layout->measured;
    kl_step_log *log = observers->log;
    if (log) {
        log->first_steps[function] = log->steps.count;
    }
    return (kl_execution){
        .entry = layout->starts[function].entry,
        .instruction_limit = kl_instruction_limit(layout, call, function),
        .fault = measured ? call->fault : (kl_mcu_fault){0},
        .metered = measured && observers->leakage,
        .log = log && (measured || log->all_functions) ? log : NULL,
        .lowest_sp = layout->starts[function].final_sp,
        .result = {.function = function},
    };
}

/* Code that writes below the stack pointer has used that much stack too. */
static bool execute(kl_mcu_core *core, kl_execution *execution, const kl_start *start)
{
    kl_bank *stack = &core->banks[core->program->layout.stack_region];
    const uint32_t earlier_start = stack->dirty_start;
    stack->dirty_start = start->final_sp;
    const bool together =
        core->lanes == 1 ? kl_execute_one(core, execution) : kl_execute_many(core, execution);
    execution->result.stack_bytes =
        start->final_sp - KL_MIN(execution->lowest_sp, stack->dirty_start);
    stack->dirty_start = KL_MIN(stack->dirty_start, earlier_start);
    return together;
}

/* Whether the function returned as it should, in every lane. */
static bool run_function(kl_mcu_core *core, kl_mcu_call *calls, uint32_t function,
                         const kl_observers *observers)
{
    const kl_mcu_layout *layout = &core->program->layout;
    kl_execution execution = plan_execution(layout, calls, function, observers);
    enter(core, &layout->starts[function]);
    bool all_returned = execute(core, &execution, &layout->starts[function]);
    for (uint32_t lane = 0; lane < core->lanes; lane++) {
        kl_mcu_result result = execution.result;
        result.returned = core->registers[layout->value_register * core->lanes + lane];
        if (result.outcome == KL_MCU_RETURNED) {
            kl_judge_return(layout, function, core->registers + lane, core->lanes, &result);
        }
        kl_merge_result(layout, &calls[lane].result, &result);
        all_returned = all_returned && result.outcome == KL_MCU_RETURNED;
    }
    return all_returned;
}

bool kl_mcu_core_run(kl_mcu_core *core, kl_mcu_call *calls, const kl_observers *observers)
{
    kl_banks_reset(core);
    move_buffers(core, calls, true);
    for (uint32_t lane = 0; lane < core->lanes; lane++) {
        core->generators[lane] = kl_random_start(calls[lane].seed, KL_GENERATOR_STREAM);
        calls[lane].result = (kl_mcu_result){0};
    }
    if (observers->leakage) {
        kl_meter_start(&core->meter, observers);
    }
    const kl_mcu_layout *layout = &core->program->layout;
    for (uint32_t function = 0; function < layout->function_count; function++) {
        if (run_function(core, calls, function, observers)) {
            continue;
        }
        if (core->lanes > 1) {
            return false;
        }
        if (!kl_can_go_on(calls)) {
            break;
        }
    }
    if (observers->leakage) {
        kl_meter_finish(&core->meter, core->lanes);
    }
    move_buffers(core, calls, false);
    return true;
}
