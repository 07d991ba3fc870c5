/* The calling conventions: ILP32, AAPCS and avr-gcc's. */

#include "base/random.h"
#include "mcu/decode/op.h"
#include "mcu/layout.h"

enum {
    RISCV_GP = 3,
    AVR_ZERO = 1,
    AVR_ARGUMENTS_END = 26,
    AVR_ARGUMENTS_START = 8,
};

typedef struct {
    uint32_t sp;
    uint32_t link;
    uint32_t first_argument; /* which also returns the value */
    uint32_t argument_count;
    uint64_t kept; /* a mask of the registers that a function must leave as it found them */
} convention;

static const convention conventions[] = {
    [KL_CPU_RV32] = {2, 1, 10, 8, 0x0FFC0318},                               /* gp, tp, s0-s11 */
    [KL_CPU_CORTEX_M] = {KL_ARM_SP, KL_ARM_LR, 0, 4, 0xFFFF000000000FF0ULL}, /* r4-r11, s16-s31 */
    [KL_CPU_AVR] = {KL_AVR_SP, 0, 24, 0, 0x3003FFFE},                        /* r1-r17, r28, r29 */
};

static uint32_t argument_value(const kl_mcu_layout *layout, const kl_mcu_argument *argument)
{
    return argument->is_buffer ? layout->buffers[argument->value].address : argument->value;
}

static void stack_bytes(kl_start *start, uint32_t value, uint32_t count)
{
    for (uint32_t i = 0; i < count; i++) {
        start->stack[start->stack_size++] = (uint8_t)(value >> 8 * i);
    }
}

static void pass_in_words(const kl_mcu_layout *layout, const kl_mcu_function *function,
                          uint32_t top, kl_start *start)
{
    const convention *rules = &conventions[layout->family];
    for (uint32_t i = 0; i < function->argument_count; i++) {
        const uint32_t value = argument_value(layout, &function->arguments[i]);
        if (i < rules->argument_count) {
            start->registers[rules->first_argument + i] = value;
        } else {
            stack_bytes(start, value, 4);
        }
    }
    start->stack_address = (top - start->stack_size) & ~15U;
    start->final_sp = start->stack_address;
    start->registers[rules->sp] = start->stack_address;
    start->registers[rules->link] = layout->return_address | (layout->family == KL_CPU_CORTEX_M);
}

static void pass_on_avr(const kl_mcu_layout *layout, const kl_mcu_function *function, uint32_t top,
                        kl_start *start)
{
    /* The return address counts words, and stands with its high byte first. */
    const uint32_t return_size = layout->return_address >> 17 ? 3 : 2;
    for (uint32_t i = return_size; i-- > 0;) {
        stack_bytes(start, layout->return_address / 2 >> 8 * i, 1);
    }
    uint32_t next = AVR_ARGUMENTS_END;
    for (uint32_t i = 0; i < function->argument_count; i++) {
        const kl_mcu_argument *argument = &function->arguments[i];
        const uint32_t size = argument->is_long && !argument->is_buffer ? 4 : 2;
        const uint32_t value = argument_value(layout, argument);
        if (next < AVR_ARGUMENTS_START + size) {
            next = 0;
            stack_bytes(start, value, size);
            continue;
        }
        next -= size;
        for (uint32_t byte = 0; byte < size; byte++) {
            start->registers[next + byte] = value >> 8 * byte & 0xFF;
        }
    }
    start->stack_address = top - start->stack_size;
    start->registers[AVR_ZERO] = 0;
    start->registers[KL_AVR_SP] = start->stack_address - KL_AVR_RAM - 1;
    start->final_sp = start->registers[KL_AVR_SP] + return_size;
}

/* Registers hold fixed junk, so that a lost one is noticed and an unset one points nowhere. */
static void fill_registers(const kl_mcu_program *program, kl_start *start)
{
    kl_random random = kl_random_start(0, 0);
    const kl_cpu_family family = program->layout.family;
    for (uint32_t i = 0; i < KL_START_REGISTERS; i++) {
        const uint32_t junk = (uint32_t)kl_random_next(&random);
        start->registers[i] =
            family == KL_CPU_AVR ? (0x9B + 37 * i) & 0xFF : junk >> 4 | 0xA0000000U;
    }
    if (family == KL_CPU_RV32) {
        kl_error absent;
        const kl_symbol *pointer = kl_image_symbol(program->image, "__global_pointer$", &absent);
        start->registers[0] = 0;
        start->registers[RISCV_GP] = pointer ? pointer->address : start->registers[RISCV_GP];
    }
}

static bool check_arguments(const kl_mcu_plan *plan, const kl_mcu_function *function,
                            kl_error *error)
{
    if (function->argument_count > KL_MCU_MAX_ARGUMENTS) {
        return KL_FAIL(error, KL_BAD_INPUT, "%s has %u arguments; the most is %d", function->symbol,
                       function->argument_count, KL_MCU_MAX_ARGUMENTS);
    }
    for (uint32_t i = 0; i < function->argument_count; i++) {
        const kl_mcu_argument *argument = &function->arguments[i];
        if (argument->is_buffer && argument->value >= plan->buffer_count) {
            return KL_FAIL(error, KL_BAD_INPUT, "argument %u of %s is a buffer that does not exist",
                           i + 1, function->symbol);
        }
    }
    return true;
}

bool kl_prepare_start(kl_mcu_program *program, uint32_t function, kl_error *error)
{
    kl_mcu_layout *layout = &program->layout;
    const kl_mcu_function *called = &program->plan.functions[function];
    const kl_symbol *symbol = kl_image_symbol(program->image, called->symbol, error);
    if (!symbol || !check_arguments(&program->plan, called, error)) {
        return false;
    }
    if (!symbol->is_code) {
        return KL_FAIL(error, KL_BAD_INPUT, "%s, at 0x%x in %s, is data and not a function",
                       symbol->name, symbol->address, kl_image_path(program->image));
    }
    layout->sp_register = conventions[layout->family].sp;
    layout->value_register = conventions[layout->family].first_argument;
    kl_start *start = &layout->starts[function];
    const kl_section *stack = &program->regions[layout->stack_region];
    start->entry = symbol->address;
    fill_registers(program, start);
    if (layout->family == KL_CPU_AVR) {
        pass_on_avr(layout, called, stack->address + stack->size, start);
    } else {
        pass_in_words(layout, called, stack->address + stack->size, start);
    }
    return true;
}

void kl_judge_return(const kl_mcu_layout *layout, uint32_t function, const uint32_t *registers,
                     size_t stride, kl_mcu_result *result)
{
    const kl_start *start = &layout->starts[function];
    result->outcome = KL_MCU_BROKE_CONVENTION;
    result->detail = layout->sp_register;
    if (registers[layout->sp_register * stride] != start->final_sp) {
        return;
    }
    for (uint64_t kept = conventions[layout->family].kept; kept != 0; kept &= kept - 1) {
        result->detail = (uint32_t)__builtin_ctzll(kept);
        if (registers[result->detail * stride] != start->registers[result->detail]) {
            return;
        }
    }
    result->outcome = KL_MCU_RETURNED;
    result->detail = 0;
}

void kl_merge_result(const kl_mcu_layout *layout, kl_mcu_result *whole, const kl_mcu_result *part)
{
    if (part->function == layout->measured) {
        *whole = *part;
    } else if (part->outcome != KL_MCU_RETURNED) {
        const uint32_t fault_address = whole->fault_address;
        *whole = *part;
        whole->fault_address = fault_address;
    }
}
