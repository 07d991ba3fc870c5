/* Lane template: loads and stores. */
#ifndef KL_MCU_INTERPRETER_ACCESS_H
#define KL_MCU_INTERPRETER_ACCESS_H

#include <endian.h>

#include "mcu/interpreter/lanes.h"

LANE_CODE bool bank_holds(const kl_bank *bank, uint32_t address, uint32_t size)
{
    return (uint64_t)(address - bank->address) + size <= bank->size;
}

/* The bank of the first lane's address, or NULL. */
LANE_CODE kl_bank *find_bank(const runner *run, kl_op *op, uint32_t address)
{
    kl_bank *bank = &run->core->banks[op->last_region];
    if (bank_holds(bank, address, op->variant)) {
        return bank;
    }
    bank = kl_bank_at(run->core, address, op->variant);
    if (bank) {
        op->last_region = (uint32_t)(bank - run->core->banks);
    }
    return bank;
}

/* Whether all lanes stay in the bank, and are aligned alike. */
LANE_CODE bool lanes_agree(const kl_bank *bank, const uint32_t *addresses, uint32_t size,
                           uint32_t spread)
{
    const uint32_t start = bank->address;
    const uint32_t last = bank->size - size;
    uint32_t outside = 0;
    FOR_EACH_LANE (lane) {
        outside |= addresses[lane] - start > last;
    }
    return !outside && (spread & (size - 1)) == 0;
}

/* A Cortex-M splits it into aligned bytes and halfwords, at a cycle each. */
LANE_CODE bool access_misaligned(runner *run, const kl_op *op, kl_bank *bank, step_values *values)
{
    if (op->traits & KL_IS_ALIGNED) {
        return fail(run, KL_MCU_MISALIGNED, values->address[0]);
    }
    run->cycles += op->variant == 4 && values->address[0] % 2 ? 2 : 1;
    for (uint32_t lane = 0; lane < LANES; lane++) {
        uint32_t word = op->kind == KL_OP_STORE ? htole32(values->bus[lane]) : 0;
        if (op->kind == KL_OP_STORE) {
            kl_bank_write(run->core, bank, lane, values->address[lane], (uint8_t *)&word,
                          op->variant);
        } else {
            kl_bank_read(run->core, bank, lane, values->address[lane], (uint8_t *)&word,
                         op->variant);
            values->bus[lane] = le32toh(word);
        }
    }
    return true;
}

LANE_CODE void read_aligned(const kl_bank *bank, uint32_t mask, bool same_address,
                            step_values *values)
{
    const uint32_t *words = bank->words;
    const uint32_t origin = bank->origin;
    if (same_address && bank->has_lanes) {
        const uint32_t offset = values->address[0] - origin;
        const uint32_t *row = words + (size_t)(offset / 4) * LANES;
        FOR_EACH_LANE (lane) {
            values->bus[lane] = row[lane] >> offset % 4 * 8 & mask;
        }
        return;
    }
    const uint32_t stride = 1 + (LANES - 1U) * bank->has_lanes;
    uint32_t indices[LANES];
    FOR_EACH_LANE (lane) {
        indices[lane] =
            (values->address[lane] - origin) / 4 * stride + ((uint32_t)lane & (stride - 1));
    }
    FOR_EACH_LANE (lane) {
        values->bus[lane] = words[indices[lane]];
    }
    FOR_EACH_LANE (lane) {
        values->bus[lane] = values->bus[lane] >> values->address[lane] % 4 * 8 & mask;
    }
}

LANE_CODE void write_aligned(kl_bank *bank, uint32_t size, bool same_address,
                             const step_values *values)
{
    const uint32_t mask = kl_low_mask(8 * size);
    uint32_t lowest = values->address[0];
    uint32_t highest = lowest;
    if (same_address) {
        const uint32_t shift = lowest % 4 * 8;
        uint32_t *row = bank->words + (size_t)((lowest - bank->origin) / 4) * LANES;
        FOR_EACH_LANE (lane) {
            row[lane] = (row[lane] & ~(mask << shift)) | values->bus[lane] << shift;
        }
    }
    for (size_t lane = 0; !same_address && lane < LANES; lane++) {
        const uint32_t address = values->address[lane];
        const uint32_t shift = address % 4 * 8;
        uint32_t *word = &bank->words[(size_t)((address - bank->origin) / 4) * LANES + lane];
        *word = (*word & ~(mask << shift)) | values->bus[lane] << shift;
        lowest = KL_MIN(lowest, address);
        highest = KL_MAX(highest, address);
    }
    bank->dirty_start = KL_MIN(bank->dirty_start, lowest);
    bank->dirty_end = KL_MAX(bank->dirty_end, highest + size);
}

LANE_CODE bool read_generator(runner *run, uint32_t mask, step_values *values)
{
    const kl_mcu_layout *layout = &run->core->program->layout;
    if (values->address[0] != layout->generator_address || layout->generator_address == 0) {
        return fail(run, KL_MCU_STRAY_READ, values->address[0]);
    }
    for (size_t lane = 0; lane < LANES; lane++) {
        values->bus[lane] =
            (uint32_t)kl_random_next(&run->core->generators[lane]) & mask & layout->generator_mask;
    }
    run->cycles += layout->generator_cycles;
    run->result->random_words++;
    return true;
}

/* Moves values->bus to or from memory. */
LANE_CODE bool access_memory(runner *run, kl_op *op, step_values *values, bool stores)
{
    const uint32_t *base = row_of(run, op->a);
    const uint32_t size = op->variant;
    FOR_EACH_LANE (lane) {
        values->address[lane] = base[lane] + values->second[lane];
    }
    const uint32_t spread = spread_of(values->address);
    kl_bank *bank = find_bank(run, op, values->address[0]);
    if (spread != 0 && !(bank && lanes_agree(bank, values->address, size, spread))) {
        return part_ways(run);
    }
    if (stores && !(bank && bank->writable)) {
        return fail(run, KL_MCU_STRAY_WRITE, values->address[0]);
    }
    if (!bank) {
        return read_generator(run, kl_low_mask(8 * size), values);
    }
    if (values->address[0] & (size - 1)) {
        return access_misaligned(run, op, bank, values);
    }
    if (stores) {
        write_aligned(bank, size, spread == 0, values);
    } else {
        read_aligned(bank, kl_low_mask(8 * size), spread == 0, values);
    }
    return true;
}

LANE_CODE bool load(runner *run, kl_op *op, step_values *values)
{
    if (!access_memory(run, op, values, false)) {
        return false;
    }
    const uint32_t sign = op->traits & KL_IS_SIGNED ? 1U << (8 * op->variant - 1) : 0;
    FOR_EACH_LANE (lane) {
        values->result[lane] = (values->bus[lane] ^ sign) - sign;
    }
    return true;
}

LANE_CODE bool store(runner *run, kl_op *op, step_values *values)
{
    const uint32_t *data = row_of(run, op->b);
    const uint32_t mask = kl_low_mask(8U * op->variant);
    FOR_EACH_LANE (lane) {
        values->bus[lane] = data[lane] & mask;
        values->result[lane] = data[lane] & mask;
    }
    return access_memory(run, op, values, true);
}

#endif
