/* keylathe-simavr: runs AVR calls in simavr, an instruction at a time. Each access is checked
 * before simavr makes it. */
#include <stdlib.h>
#include <string.h>

#include <sim_avr.h>
#include <sim_core.h>

#include "runners/avr_taint.h"
#include "runners/serve.h"

enum {
    READABLE = 1,
    WRITABLE = 2,
    EXECUTABLE = 4,
};

struct kl_emulator {
    const kl_mcu_layout *layout;
    const kl_section *regions;
    avr_t *avr;
    uint8_t data_rights[KL_AVR_DATA_SIZE];
    uint8_t *flash_rights;
    kl_avr_effects *effects; /* of each word of flash; size 0 until it first runs */
    kl_avr_taint taint;
};

typedef struct {
    kl_emulator *emulator;
    const kl_function_order *order;
    kl_mcu_result result;
    uint32_t lowest_sp;
    bool sp_is_half_written;
} activation;

uint8_t *kl_emulator_memory(kl_emulator *emulator, uint32_t address)
{
    return address < KL_AVR_RAM ? emulator->avr->flash + address
                                : emulator->avr->data + (address - KL_AVR_RAM);
}

static void load_region(kl_emulator *emulator, const kl_section *region)
{
    kl_restore_region(region, kl_emulator_memory(emulator, region->address));
    if (region->address < KL_AVR_RAM) {
        memset(emulator->flash_rights + region->address,
               region->executable ? READABLE | EXECUTABLE : READABLE, region->size);
    } else {
        memset(emulator->data_rights + (region->address - KL_AVR_RAM),
               region->writable ? READABLE | WRITABLE : READABLE, region->size);
    }
}

kl_emulator *kl_emulator_new(const kl_mcu_layout *layout, const kl_section *regions,
                             kl_error *error)
{
    avr_t *avr = avr_make_mcu_by_name(layout->device);
    if (!avr || avr_init(avr) != 0) {
        kl_error_set(error, KL_SYSTEM_FAILED, "simavr lacks the %s", layout->device);
        return NULL;
    }
    kl_emulator *emulator = kl_alloc(1, sizeof *emulator);
    emulator->layout = layout;
    emulator->regions = regions;
    emulator->avr = avr;
    emulator->flash_rights = kl_alloc(avr->flashend + 1, 1);
    emulator->effects = kl_alloc(avr->flashend / 2 + 1, sizeof *emulator->effects);
    memset(emulator->data_rights + KL_AVR_RAMPZ, READABLE | WRITABLE, R_SREG + 1 - KL_AVR_RAMPZ);
    for (uint32_t i = 0; i < layout->region_count; i++) {
        load_region(emulator, &regions[i]);
    }
    return emulator;
}

void kl_emulator_reset(kl_emulator *emulator, uint64_t seed)
{
    (void)seed;
    for (uint32_t i = 0; i < emulator->layout->region_count; i++) {
        const kl_section *region = &emulator->regions[i];
        if (region->writable) {
            kl_restore_region(region, kl_emulator_memory(emulator, region->address));
        }
    }
}

static uint32_t pair_at(const uint8_t *bytes, uint32_t low)
{
    return bytes[low] | (uint32_t)bytes[low + 1] << 8;
}

static bool fail(activation *run, kl_mcu_outcome outcome, uint32_t detail)
{
    run->result.outcome = outcome;
    run->result.detail = detail;
    return false;
}

static bool may_use_flash(const kl_emulator *emulator, uint32_t address, uint8_t right)
{
    return address <= emulator->avr->flashend && (emulator->flash_rights[address] & right);
}

/* In the addresses of the ELF file. */
static uint32_t accessed_address(const avr_t *avr, const kl_avr_effects *effects)
{
    uint32_t address = effects->offset;
    if (effects->pointer != KL_NO_SOURCE) {
        address += pair_at(avr->data, effects->pointer == KL_AVR_SP ? R_SPL : effects->pointer);
    }
    if (effects->access == KL_AVR_LOADS_FAR_FLASH) {
        return (uint32_t)avr->data[KL_AVR_RAMPZ] << 16 | address;
    }
    return effects->access == KL_AVR_LOADS_FLASH ? address
                                                 : KL_AVR_RAM + address % KL_AVR_DATA_SIZE;
}

static bool check_access(activation *run, kl_avr_access access, uint32_t address)
{
    const kl_emulator *emulator = run->emulator;
    if (access == KL_AVR_LOADS_FLASH || access == KL_AVR_LOADS_FAR_FLASH) {
        const bool has_rampz = access == KL_AVR_LOADS_FLASH || emulator->avr->rampz != 0;
        return (has_rampz && may_use_flash(emulator, address, READABLE)) ||
               fail(run, KL_MCU_STRAY_READ, address);
    }
    const bool writes = access == KL_AVR_STORES || access == KL_AVR_CALLS;
    const uint32_t size = access >= KL_AVR_CALLS ? emulator->avr->address_size : 1;
    for (uint32_t i = 0; i < size; i++) {
        const uint32_t byte = (writes ? address - i : address + i) % KL_AVR_DATA_SIZE;
        if (!(emulator->data_rights[byte] & (writes ? WRITABLE : READABLE))) {
            return fail(run, writes ? KL_MCU_STRAY_WRITE : KL_MCU_STRAY_READ, KL_AVR_RAM + byte);
        }
        run->sp_is_half_written ^= writes && (byte == R_SPL || byte == R_SPH);
    }
    return true;
}

/* A store, or an instruction that writes no register, has a step without a target. */
static uint32_t steps_of(const kl_avr_effects *effects)
{
    const bool has_bare_step = effects->access == KL_AVR_STORES || effects->target_count == 0;
    return effects->target_count + (has_bare_step ? 1U : 0U);
}

static void log_steps(const activation *run, const kl_avr_effects *effects, const uint8_t *before,
                      uint32_t accessed)
{
    const uint8_t *after = run->emulator->avr->data;
    const uint32_t bare_steps = steps_of(effects) - effects->target_count;
    for (uint32_t i = 0; i < steps_of(effects); i++) {
        kl_step step = {.address = run->result.address, .target = KL_NO_TARGET};
        for (uint32_t port = 0; port < KL_PORTS; port++) {
            step.sources[port] = i == 0 ? effects->sources[port] : KL_NO_SOURCE;
            step.operands[port] = step.sources[port] < 32 ? before[step.sources[port]] : 0;
        }
        if (i >= bare_steps) {
            step.target = effects->targets[i - bare_steps];
            step.before = before[step.target];
            step.result = after[step.target];
            step.traits = KL_STEP_HAS_RESULT;
        }
        if (i == 0 && effects->access != KL_AVR_NO_ACCESS && effects->access < KL_AVR_CALLS) {
            const bool stores = effects->access == KL_AVR_STORES;
            step.result = stores ? step.operands[1] : step.result;
            step.bus = step.result;
            step.memory_address = accessed;
            step.traits = KL_STEP_HAS_RESULT | (stores ? KL_STEP_STORES : KL_STEP_LOADS);
        }
        step.traits |= i == 0 ? KL_STEP_BEGINS : 0;
        kl_log_step(run->order->log, &step);
    }
}

static void follow_secrets(const activation *run, const kl_avr_effects *effects, uint32_t accessed)
{
    kl_emulator *emulator = run->emulator;
    const kl_avr_exposure exposure =
        kl_avr_follow(&emulator->taint, effects, accessed, emulator->avr->address_size);
    kl_dependences *found = run->order->dependences;
    if (found && exposure.path) {
        kl_suspect(found, KL_DEPENDS_PATH, run->result.instructions, run->result.address);
    }
    if (found && exposure.address) {
        kl_suspect(found, KL_DEPENDS_ADDRESS, run->result.instructions, run->result.address);
    }
}

static bool perform(activation *run, const kl_avr_effects *effects)
{
    avr_t *avr = run->emulator->avr;
    if (effects->decoding != KL_DECODED) {
        return fail(run, effects->decoding == KL_TRAP ? KL_MCU_TRAPPED : KL_MCU_BAD_INSTRUCTION,
                    pair_at(avr->flash, avr->pc));
    }
    const uint32_t accessed = effects->access ? accessed_address(avr, effects) : 0;
    if (effects->access && !check_access(run, effects->access, accessed)) {
        return false;
    }
    if (run->order->follows_secrets) {
        follow_secrets(run, effects, accessed);
    }
    uint8_t before[32];
    memcpy(before, avr->data, sizeof before);
    avr->run_cycle_count = 0; /* or it would go on to the next instruction */
    avr->pc = avr_run_one(avr);
    if (run->order->log) {
        log_steps(run, effects, before, accessed);
    }
    if (!run->sp_is_half_written) {
        run->lowest_sp = KL_MIN(run->lowest_sp, pair_at(avr->data, R_SPL));
    }
    return true;
}

static void skip(activation *run, const kl_avr_effects *effects)
{
    avr_t *avr = run->emulator->avr;
    for (uint32_t i = 0; run->order->log && i < steps_of(effects); i++) {
        const kl_step step = kl_idle_step(NULL, avr->pc, i == 0 ? KL_STEP_BEGINS : 0);
        kl_log_step(run->order->log, &step);
    }
    avr->pc += effects->size;
    avr->cycle++;
}

static bool run_instruction(activation *run)
{
    avr_t *avr = run->emulator->avr;
    const kl_mcu_fault *fault = &run->order->fault;
    if (!may_use_flash(run->emulator, avr->pc, EXECUTABLE)) {
        return fail(run, KL_MCU_STRAY_JUMP, avr->pc);
    }
    run->result.address = avr->pc;
    if (run->result.instructions == run->order->instruction_limit) {
        return fail(run, KL_MCU_ENDLESS, 0);
    }
    kl_avr_effects *effects = &run->emulator->effects[avr->pc / 2];
    if (effects->size == 0) {
        *effects = kl_avr_effects_of((uint16_t)pair_at(avr->flash, avr->pc),
                                     (uint16_t)pair_at(avr->flash, avr->pc + 2));
    }
    const bool struck = fault->kind && fault->instruction == run->result.instructions;
    run->result.fault_address = struck ? avr->pc : run->result.fault_address;
    if (struck && fault->kind == KL_MCU_FLIP) {
        avr->data[fault->register_number] ^= (uint8_t)fault->bits;
    }
    if (struck && fault->kind == KL_MCU_SKIP) {
        skip(run, effects);
    } else if (!perform(run, effects)) {
        return false;
    }
    run->result.instructions++;
    run->result.steps += steps_of(effects);
    return true;
}

static void enter(avr_t *avr, const kl_start *start)
{
    for (uint32_t i = 0; i < KL_AVR_SP; i++) {
        avr->data[i] = (uint8_t)start->registers[i];
    }
    memset(avr->data + KL_AVR_RAMPZ, 0, R_SREG + 1 - KL_AVR_RAMPZ);
    memset(avr->sreg, 0, sizeof avr->sreg);
    avr->data[R_SPL] = (uint8_t)start->registers[KL_AVR_SP];
    avr->data[R_SPH] = (uint8_t)(start->registers[KL_AVR_SP] >> 8);
    avr->pc = start->entry;
    avr->cycle = 0;
    avr->state = cpu_Running;
}

kl_mcu_result kl_emulator_run(kl_emulator *emulator, const kl_function_order *order,
                              kl_ending *ending)
{
    avr_t *avr = emulator->avr;
    const kl_start *start = &emulator->layout->starts[order->function];
    activation run = {
        .emulator = emulator, .order = order, .lowest_sp = start->registers[KL_AVR_SP]};
    enter(avr, start);
    if (order->follows_secrets && order->function == 0) {
        kl_avr_taint_reset(&emulator->taint, emulator->layout);
    }
    kl_avr_taint_enter(&emulator->taint);
    while (avr->pc != emulator->layout->return_address && run_instruction(&run)) {
    }
    for (uint32_t i = 0; i < KL_AVR_SP; i++) {
        ending->registers[i] = avr->data[i];
    }
    ending->registers[KL_AVR_SP] = pair_at(avr->data, R_SPL);
    run.result.cycles = avr->cycle;
    run.result.stack_bytes = start->final_sp - run.lowest_sp;
    run.result.returned = pair_at(avr->data, emulator->layout->value_register);
    return run.result;
}
