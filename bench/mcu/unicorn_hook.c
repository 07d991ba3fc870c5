#include "unicorn_hook.h"

#include <stdlib.h>

#include <unicorn/unicorn.h>

enum {
    PAGE_SIZE = 4096,
    MOST_REGISTERS = 31,
    KEPT_SAMPLES = 1 << 16,
};

struct hooked_unicorn {
    const kl_mcu_layout *layout;
    uc_engine *unicorn;
    int names[MOST_REGISTERS];
    void *places[MOST_REGISTERS];
    int register_count;
    uint32_t first_register; /* our number for names[0] */
    uint32_t values[MOST_REGISTERS];
    uint32_t before[MOST_REGISTERS];
    uint64_t count;
    int16_t samples[KEPT_SAMPLES];
};

__attribute__((target_clones("popcnt", "default"))) static int16_t distance(hooked_unicorn *peer)
{
    int bits = 0;
    for (int i = 0; i < peer->register_count; i++) {
        bits += __builtin_popcount(peer->before[i] ^ peer->values[i]);
        peer->before[i] = peer->values[i];
    }
    return (int16_t)bits;
}

static void on_instruction(uc_engine *unicorn, uint64_t address, uint32_t size, void *context)
{
    (void)address;
    (void)size;
    hooked_unicorn *peer = context;
    uc_reg_read_batch(unicorn, peer->names, peer->places, peer->register_count);
    peer->samples[peer->count++ % KEPT_SAMPLES] = distance(peer);
}

static bool check(uc_err status, kl_error *error)
{
    return !status || KL_FAIL(error, KL_SYSTEM_FAILED, "Unicorn failed: %s", uc_strerror(status));
}

static uc_err open_unicorn(hooked_unicorn *peer)
{
    const bool is_riscv = peer->layout->family == KL_CPU_RV32;
    peer->register_count = is_riscv ? 31 : 15;
    peer->first_register = is_riscv;
    for (int i = 0; i < peer->register_count; i++) {
        peer->names[i] = (is_riscv ? UC_RISCV_REG_X1 : UC_ARM_REG_R0) + i;
        peer->places[i] = &peer->values[i];
    }
    if (is_riscv) {
        return uc_open(UC_ARCH_RISCV, UC_MODE_RISCV32, &peer->unicorn);
    }
    peer->names[13] = UC_ARM_REG_SP;
    peer->names[14] = UC_ARM_REG_LR;
    const uc_err status = uc_open(UC_ARCH_ARM, UC_MODE_THUMB, &peer->unicorn);
    return status ? status : uc_ctl_set_cpu_model(peer->unicorn, UC_CPU_ARM_CORTEX_M4);
}

/* Unicorn refuses a page that an earlier region has mapped, which does no harm. */
static void load_region(uc_engine *unicorn, const kl_section *region)
{
    for (uint32_t page = region->address / PAGE_SIZE * PAGE_SIZE;
         page < region->address + region->size; page += PAGE_SIZE) {
        uc_mem_map(unicorn, page, PAGE_SIZE, UC_PROT_ALL);
    }
    if (region->bytes) {
        uc_mem_write(unicorn, region->address, region->bytes, region->size);
    }
}

static bool run_functions(hooked_unicorn *peer, uint32_t first, uint32_t end, kl_error *error)
{
    const kl_mcu_layout *layout = peer->layout;
    uc_err status = UC_ERR_OK;
    for (const kl_start *start = layout->starts + first; !status && start < layout->starts + end;
         start++) {
        for (int i = 0; i < peer->register_count; i++) {
            peer->values[i] = start->registers[peer->first_register + (uint32_t)i];
        }
        uc_reg_write_batch(peer->unicorn, peer->names, peer->places, peer->register_count);
        uc_mem_write(peer->unicorn, start->stack_address, start->stack, start->stack_size);
        status = uc_emu_start(peer->unicorn, start->entry | (layout->family == KL_CPU_CORTEX_M),
                              layout->return_address, 0, 0);
    }
    return check(status, error);
}

static bool load(hooked_unicorn *peer, const kl_mcu_program *program, const uint8_t *data,
                 kl_error *error)
{
    const kl_mcu_layout *layout = &program->layout;
    load_region(peer->unicorn, &(kl_section){.address = layout->return_address, .size = 4});
    for (uint32_t i = 0; i < layout->region_count; i++) {
        load_region(peer->unicorn, &program->regions[i]);
    }
    for (uint32_t i = 0; i < layout->buffer_count; i++) {
        const kl_placed_buffer *buffer = &layout->buffers[i];
        uc_mem_write(peer->unicorn, buffer->address, data + buffer->offset, buffer->size);
    }
    uc_hook hook = 0;
    return check(
               uc_hook_add(peer->unicorn, &hook, UC_HOOK_CODE, (void *)on_instruction, peer, 1, 0),
               error) &&
           run_functions(peer, 0, layout->measured, error);
}

hooked_unicorn *hooked_unicorn_new(const kl_mcu_program *program, const uint8_t *data,
                                   kl_error *error)
{
    hooked_unicorn *peer = kl_alloc(1, sizeof *peer);
    peer->layout = &program->layout;
    if (!check(open_unicorn(peer), error) || !load(peer, program, data, error)) {
        hooked_unicorn_free(peer);
        return NULL;
    }
    return peer;
}

void hooked_unicorn_free(hooked_unicorn *peer)
{
    if (peer && peer->unicorn) {
        uc_close(peer->unicorn);
    }
    free(peer);
}

bool hooked_unicorn_trace(hooked_unicorn *peer, uint64_t *count, kl_error *error)
{
    peer->count = 0;
    const bool ok = run_functions(peer, peer->layout->measured, peer->layout->measured + 1, error);
    *count += peer->count;
    return ok;
}

bool hooked_unicorn_finish(hooked_unicorn *peer, uint8_t *data, kl_error *error)
{
    const kl_mcu_layout *layout = peer->layout;
    if (!run_functions(peer, layout->measured + 1, layout->function_count, error)) {
        return false;
    }
    for (uint32_t i = 0; i < layout->buffer_count; i++) {
        const kl_placed_buffer *buffer = &layout->buffers[i];
        uc_mem_read(peer->unicorn, buffer->address, data + buffer->offset, buffer->size);
    }
    return true;
}
