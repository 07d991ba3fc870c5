/* The interpreter's memory, and its store of decoded instructions. */
#include <stddef.h>
#include <string.h>

#include "mcu/interpreter/core.h"

static uint32_t initial_word(const kl_section *region, uint32_t address)
{
    uint32_t word = 0;
    for (uint32_t i = 0; region->bytes && i < 4; i++) {
        if (kl_region_holds(region, address + i, 1)) {
            word |= (uint32_t)region->bytes[address + i - region->address] << 8 * i;
        }
    }
    return word;
}

static uint32_t *word_at(const kl_mcu_core *core, const kl_bank *bank, uint32_t lane,
                         uint32_t address)
{
    const size_t row = (address - bank->origin) / 4;
    return &bank->words[bank->has_lanes ? row * core->lanes + lane : row];
}

static void restore(const kl_mcu_core *core, kl_bank *bank, const kl_section *region)
{
    const uint32_t lanes = bank->has_lanes ? core->lanes : 1;
    for (uint32_t address = bank->dirty_start & ~3U; address < bank->dirty_end; address += 4) {
        const uint32_t word = initial_word(region, address);
        uint32_t *row = word_at(core, bank, 0, address);
        if (word == 0) {
            memset(row, 0, lanes * sizeof *row);
        }
        for (uint32_t lane = 0; word != 0 && lane < lanes; lane++) {
            row[lane] = word;
        }
    }
    bank->dirty_start = bank->address + bank->size;
    bank->dirty_end = bank->address;
}

void kl_banks_open(kl_mcu_core *core)
{
    const uint32_t count = core->program->layout.region_count;
    core->banks = kl_arena_alloc(&core->arena, count, sizeof *core->banks);
    for (uint32_t i = 0; i < count; i++) {
        const kl_section *region = &core->program->regions[i];
        kl_bank *bank = &core->banks[i];
        *bank = (kl_bank){
            .address = region->address,
            .size = region->size,
            .origin = region->address & ~3U,
            .writable = region->writable,
            .has_lanes = region->writable || !region->bytes,
            .dirty_start = region->address,
            .dirty_end = region->address + (region->bytes ? region->size : 0),
        };
        const size_t rows = region->size / 4 + 2;
        bank->words = kl_alloc(rows * (bank->has_lanes ? core->lanes : 1), sizeof *bank->words);
        if (region->executable) {
            bank->decoded = kl_alloc(region->size + 2, sizeof *bank->decoded);
        }
        restore(core, bank, region);
    }
}

void kl_banks_reset(kl_mcu_core *core)
{
    for (uint32_t i = 0; i < core->program->layout.region_count; i++) {
        restore(core, &core->banks[i], &core->program->regions[i]);
    }
}

kl_bank *kl_bank_at(const kl_mcu_core *core, uint32_t address, uint32_t size)
{
    const uint32_t count = core->program->layout.region_count;
    const uint32_t index = kl_find_region(core->program->regions, count, address, size);
    return index < count ? &core->banks[index] : NULL;
}

void kl_bank_write(const kl_mcu_core *core, kl_bank *bank, uint32_t lane, uint32_t address,
                   const uint8_t *bytes, uint32_t size)
{
    for (uint32_t i = 0; i < size;) {
        uint32_t *word = word_at(core, bank, lane, address + i);
        const uint32_t shift = (address + i) % 4 * 8;
        if (shift == 0 && size - i >= 4) {
            *word = bytes[i] | (uint32_t)bytes[i + 1] << 8 | (uint32_t)bytes[i + 2] << 16 |
                    (uint32_t)bytes[i + 3] << 24;
            i += 4;
        } else {
            *word = (*word & ~(0xFFU << shift)) | (uint32_t)bytes[i] << shift;
            i++;
        }
    }
    if (bank->writable) {
        bank->dirty_start = KL_MIN(bank->dirty_start, address);
        bank->dirty_end = KL_MAX(bank->dirty_end, address + size);
    }
}

void kl_bank_read(const kl_mcu_core *core, const kl_bank *bank, uint32_t lane, uint32_t address,
                  uint8_t *bytes, uint32_t size)
{
    for (uint32_t i = 0; i < size; i++) {
        bytes[i] = (uint8_t)(*word_at(core, bank, lane, address + i) >> (address + i) % 4 * 8);
    }
}

kl_instruction *kl_bank_decode(kl_mcu_core *core, kl_bank *bank, uint32_t address, bool in_it_block)
{
    const kl_mcu_layout *layout = &core->program->layout;
    const uint32_t bits = initial_word(&core->program->regions[bank - core->banks], address);
    kl_instruction instruction;
    if (layout->family == KL_CPU_RV32) {
        kl_decode_rv32(&instruction, bits, address, layout->features);
    } else {
        const uint16_t halves[2] = {(uint16_t)bits, (uint16_t)(bits >> 16)};
        kl_decode_thumb(&instruction, halves, address, layout->features, in_it_block);
    }
    const size_t size = offsetof(kl_instruction, ops) + instruction.op_count * sizeof(kl_op);
    kl_instruction *kept = kl_arena_duplicate(&core->arena, &instruction, size, 1);
    bank->decoded[address - bank->address + in_it_block] = kept;
    return kept;
}
