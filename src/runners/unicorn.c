/* keylathe-unicorn: runs Cortex-M and RV32IM calls in Unicorn, and reports their path and end. */
#include <stdlib.h>
#include <string.h>

#include <unicorn/unicorn.h>

#include "base/random.h"
#include "runners/serve.h"

enum {
    PAGE_SIZE = 4096
};

typedef struct {
    uint64_t start;
    uint64_t end;
    uint8_t *bytes;
} mapping;

struct kl_emulator {
    const kl_mcu_layout *layout;
    const kl_section *regions;
    uc_engine *unicorn;
    KL_LIST(mapping) mappings;
    kl_random generator;
    uint64_t instruction_limit;
    uint64_t path;
    kl_mcu_result result;
};

static void on_instruction(uc_engine *unicorn, uint64_t address, uint32_t size, void *context)
{
    (void)size;
    kl_emulator *emulator = context;
    emulator->path = kl_extend_path(emulator->path, (uint32_t)address);
    emulator->result.address = (uint32_t)address;
    if (emulator->result.instructions++ == emulator->instruction_limit) {
        emulator->result.outcome = KL_MCU_ENDLESS;
        uc_emu_stop(unicorn);
    }
}

static uint64_t on_generator(uc_engine *unicorn, uint64_t offset, unsigned size, void *context)
{
    (void)unicorn;
    (void)offset;
    (void)size;
    kl_emulator *emulator = context;
    return (uint32_t)kl_random_next(&emulator->generator) & emulator->layout->generator_mask;
}

/* Regions that share a page must share a mapping. */
static void cover(kl_emulator *emulator, uint32_t address, uint32_t size)
{
    mapping wanted = {
        .start = (uint64_t)address / PAGE_SIZE * PAGE_SIZE,
        .end = ((uint64_t)address + size) / PAGE_SIZE * PAGE_SIZE + PAGE_SIZE,
    };
    size_t kept = 0;
    for (size_t i = 0; i < emulator->mappings.count; i++) {
        const mapping other = emulator->mappings.items[i];
        if (other.start < wanted.end && wanted.start < other.end) {
            wanted.start = KL_MIN(wanted.start, other.start);
            wanted.end = KL_MAX(wanted.end, other.end);
        } else {
            emulator->mappings.items[kept++] = other;
        }
    }
    emulator->mappings.count = kept;
    KL_PUSH(emulator->mappings, wanted);
}

static uc_err map_memory(kl_emulator *emulator)
{
    const kl_mcu_layout *layout = emulator->layout;
    cover(emulator, layout->return_address, 4);
    for (uint32_t i = 0; i < layout->region_count; i++) {
        cover(emulator, emulator->regions[i].address, emulator->regions[i].size);
    }
    uc_err status = UC_ERR_OK;
    for (size_t i = 0; i < emulator->mappings.count && !status; i++) {
        mapping *pages = &emulator->mappings.items[i];
        pages->bytes = kl_alloc_aligned(pages->end - pages->start, 1);
        status = uc_mem_map_ptr(emulator->unicorn, pages->start, pages->end - pages->start,
                                UC_PROT_ALL, pages->bytes);
    }
    if (!status && layout->generator_address != 0) {
        status = uc_mmio_map(emulator->unicorn, layout->generator_address & ~(PAGE_SIZE - 1U),
                             PAGE_SIZE, on_generator, emulator, NULL, NULL);
    }
    return status;
}

uint8_t *kl_emulator_memory(kl_emulator *emulator, uint32_t address)
{
    const mapping *pages = emulator->mappings.items;
    while (address < pages->start || address >= pages->end) {
        pages++;
    }
    return pages->bytes + (address - pages->start);
}

static uc_err open_unicorn(kl_emulator *emulator)
{
    if (emulator->layout->family == KL_CPU_RV32) {
        return uc_open(UC_ARCH_RISCV, UC_MODE_RISCV32, &emulator->unicorn);
    }
    const int model =
        emulator->layout->features & KL_CPU_DSP ? UC_CPU_ARM_CORTEX_M4 : UC_CPU_ARM_CORTEX_M3;
    const uc_err status = uc_open(UC_ARCH_ARM, UC_MODE_THUMB, &emulator->unicorn);
    return status ? status : uc_ctl_set_cpu_model(emulator->unicorn, model);
}

kl_emulator *kl_emulator_new(const kl_mcu_layout *layout, const kl_section *regions,
                             kl_error *error)
{
    kl_emulator *emulator = kl_alloc(1, sizeof *emulator);
    *emulator = (kl_emulator){.layout = layout, .regions = regions};
    uc_hook hook = 0;
    uc_err status = open_unicorn(emulator);
    status = status ? status : map_memory(emulator);
    status = status ? status
                    : uc_hook_add(emulator->unicorn, &hook, UC_HOOK_CODE, (void *)on_instruction,
                                  emulator, 1, 0);
    if (status) {
        kl_error_set(error, KL_SYSTEM_FAILED, "Unicorn failed: %s", uc_strerror(status));
        free(emulator);
        return NULL;
    }
    for (uint32_t i = 0; i < layout->region_count; i++) {
        kl_restore_region(&regions[i], kl_emulator_memory(emulator, regions[i].address));
    }
    return emulator;
}

void kl_emulator_reset(kl_emulator *emulator, uint64_t seed)
{
    emulator->generator = kl_random_start(seed, KL_GENERATOR_STREAM);
    for (uint32_t i = 0; i < emulator->layout->region_count; i++) {
        const kl_section *region = &emulator->regions[i];
        if (region->writable) {
            kl_restore_region(region, kl_emulator_memory(emulator, region->address));
        }
    }
}

/* Unicorn's number for one of our registers, or 0 if there is none. */
static int unicorn_register(const kl_mcu_layout *layout, int number)
{
    if (layout->family == KL_CPU_RV32) {
        return number < 32 ? UC_RISCV_REG_X0 + number : 0;
    }
    if (number == KL_ARM_SP || number == KL_ARM_LR) {
        return number == KL_ARM_SP ? UC_ARM_REG_SP : UC_ARM_REG_LR;
    }
    if (number >= KL_ARM_S0) {
        return layout->features & KL_CPU_DSP ? UC_ARM_REG_S0 + number - KL_ARM_S0 : 0;
    }
    return number < KL_ARM_SP ? UC_ARM_REG_R0 + number : 0;
}

static void move_registers(const kl_emulator *emulator, uint32_t *registers, bool inwards)
{
    for (int number = 0; number < KL_START_REGISTERS; number++) {
        const int name = unicorn_register(emulator->layout, number);
        if (name != 0 && inwards) {
            uc_reg_write(emulator->unicorn, name, &registers[number]);
        } else if (name != 0) {
            uc_reg_read(emulator->unicorn, name, &registers[number]);
        }
    }
}

kl_mcu_result kl_emulator_run(kl_emulator *emulator, const kl_function_order *order,
                              kl_ending *ending)
{
    const kl_mcu_layout *layout = emulator->layout;
    const kl_start *start = &layout->starts[order->function];
    const bool is_thumb = layout->family == KL_CPU_CORTEX_M;
    memcpy(ending->registers, start->registers, sizeof ending->registers);
    move_registers(emulator, ending->registers, true);
    if (is_thumb) {
        const uint32_t clear = 0;
        const bool has_ge = layout->features & KL_CPU_DSP;
        uc_reg_write(emulator->unicorn, has_ge ? UC_ARM_REG_APSR_NZCVQG : UC_ARM_REG_APSR_NZCVQ,
                     &clear);
        uc_reg_write(emulator->unicorn, UC_ARM_REG_PRIMASK, &clear);
        uc_reg_write(emulator->unicorn, UC_ARM_REG_BASEPRI, &clear);
    }
    emulator->instruction_limit = order->instruction_limit;
    emulator->path = 0;
    emulator->result = (kl_mcu_result){0};
    if (uc_emu_start(emulator->unicorn, start->entry | is_thumb, layout->return_address, 0, 0)) {
        emulator->result.outcome = KL_MCU_TRAPPED;
    }
    move_registers(emulator, ending->registers, false);
    ending->path = emulator->path;
    return emulator->result;
}
