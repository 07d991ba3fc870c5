#include "cores/aes/sequencer.h"

#include "base/memory.h"
#include "rtl/control.h"

enum {
    MAX_ROWS = 128
};

static const char *const flag_names[AES_SOURCE] = {
    [AES_LOAD_BLOCK] = "load_block",
    [AES_READ_STATE] = "read_state",
    [AES_MIX] = "mix",
    [AES_SKIP_KEY] = "skip_key",
    [AES_ADD_KEY] = "add_key",
    [AES_SUBTRACT_KEY] = "subtract_key",
    [AES_FOLD] = "fold",
    [AES_UNMIX] = "unmix",
    [AES_SUBSTITUTE] = "substitute",
    [AES_SHIFT] = "shift",
    [AES_INVERSE] = "inverse",
    [AES_FORWARD] = "forward",
    [AES_LOAD_FIRST_WORDS] = "load_first_words",
    [AES_LOAD_LAST_WORDS] = "load_last_words",
    [AES_PREPARE] = "prepare",
    [AES_EXPAND] = "expand",
    [AES_BACKWARD] = "backward",
    [AES_LAST] = "last",
    [AES_UNROTATED] = "unrotated",
};

const char *aes_step_bit_name(kl_rtl *rtl, uint32_t bit)
{
    if (bit < AES_SOURCE) {
        return flag_names[bit];
    }
    if (bit < AES_POSITION) {
        return kl_rtl_format(rtl, "source%u", bit - AES_SOURCE);
    }
    return bit < AES_CONSTANT ? kl_rtl_format(rtl, "position%u", bit - AES_POSITION)
                              : kl_rtl_format(rtl, "constant%u", bit - AES_CONSTANT);
}

kl_sig aes_step_counter(kl_module *module, const aes_schedule *schedule)
{
    const uint32_t groups = KL_MAX(schedule->counts[0], schedule->counts[1]) / schedule->group;
    return kl_register_with_reset(module, "step", kl_index_width(groups), 0);
}

kl_sig aes_advance_steps(kl_sig counter, kl_sig advance, const aes_step *last_of_group)
{
    const kl_sig last = last_of_group->bits[AES_LAST];
    const kl_sig following = kl_step_by(counter, 1);
    const kl_sig done = kl_low_bit(counter.module, "done");
    kl_next(counter, kl_gate(kl_not(last), following), advance);
    kl_next(done, kl_and(advance, last), (kl_sig){0});
    return done;
}

/* A row for each value of the counter, and then as many again to decrypt in a unified core. Rows
 * past the end repeat the last step, so that a counter which a fault has put there returns to 0. */
static uint32_t fill_rows(const aes_schedule *schedule, uint32_t slot, uint32_t counter_bits,
                          uint64_t *rows)
{
    uint32_t count = 0;
    for (uint32_t decrypt = 0; decrypt < 2; decrypt++) {
        const uint32_t groups = schedule->counts[decrypt] / schedule->group;
        for (uint32_t i = 0; groups > 0 && i < 1U << counter_bits; i++) {
            rows[count++] =
                schedule->steps[decrypt][KL_MIN(i, groups - 1) * schedule->group + slot];
        }
    }
    return count;
}

/* The table has only the bits that vary, each with an output of its name. */
static kl_module *table_module(kl_rtl *rtl, const char *name, const uint64_t *rows, uint32_t count,
                               uint64_t varying)
{
    uint64_t entries[MAX_ROWS] = {0};
    uint32_t bits[AES_STEP_BITS];
    uint32_t width = 0;
    for (uint32_t bit = 0; bit < AES_STEP_BITS; bit++) {
        if (varying >> bit & 1) {
            for (uint32_t row = 0; row < count; row++) {
                entries[row] |= (rows[row] >> bit & 1) << width;
            }
            bits[width++] = bit;
        }
    }
    kl_module *module = kl_module_new(rtl, name);
    kl_module_describe(module, "What each step does to the state and to the window of key words.");
    const kl_sig step = kl_input(module, "step", kl_index_width(count));
    const kl_sig entry = kl_name("entry", kl_lookup(step, entries, width));
    for (uint32_t i = 0; i < width; i++) {
        kl_output(module, aes_step_bit_name(rtl, bits[i]), kl_bit(entry, i));
    }
    return module;
}

aes_step aes_constant_step(kl_module *module, uint64_t bits)
{
    aes_step step;
    for (uint32_t bit = 0; bit < AES_STEP_BITS; bit++) {
        step.bits[bit] = kl_constant(module, 1, bits >> bit & 1);
    }
    return step;
}

aes_step aes_decode_step(const aes_schedule *schedule, uint32_t slot, kl_sig counter,
                         kl_sig decrypt)
{
    kl_rtl *rtl = kl_module_rtl(counter.module);
    uint64_t rows[MAX_ROWS] = {0};
    const uint32_t count = fill_rows(schedule, slot, kl_width(counter), rows);
    uint64_t varying = 0;
    for (uint32_t row = 1; row < count; row++) {
        varying |= rows[row] ^ rows[0];
    }
    const bool unified = schedule->counts[0] > 0 && schedule->counts[1] > 0;
    const kl_sig address = unified ? kl_concat(KL_SIGS(counter, decrypt)) : counter;
    const char *instance = schedule->group > 1 ? kl_rtl_format(rtl, "steps%u", slot) : "steps";
    kl_module *table =
        table_module(rtl, kl_rtl_format(rtl, "aes_%s", instance), rows, count, varying);
    const kl_sig call = kl_call(instance, table, &address, 1);
    aes_step step = aes_constant_step(counter.module, rows[0]);
    for (uint32_t bit = 0; bit < AES_STEP_BITS; bit++) {
        if (varying >> bit & 1) {
            step.bits[bit] = kl_result(call, aes_step_bit_name(rtl, bit));
        }
    }
    return step;
}
