#include "sim/kernels.h"

#include <string.h>

#include "sim/vector.h"

/* The memory behind one is a kl_lanes. */
typedef kl_vector vector __attribute__((may_alias));

/* The lists of a kl_code, and the outputs, as far as the steps have come. */
typedef struct {
    char *values;
    char *scratch;
    const uint32_t *operands;
    const uint32_t *toggle_targets;
    const uint32_t *counter_operands;
    vector *output;
    uint64_t *toggles;
    vector metered;
} cursor;

KL_KERNEL void meter(cursor *at, const vector *toggled)
{
    const vector counted = *toggled & at->metered;
    *(vector *)(at->scratch + *at->toggle_targets++) = counted;
    uint64_t count = 0;
#pragma GCC unroll 8
    for (uint32_t word = 0; word < KL_LANE_WORDS; word++) {
        count += (uint64_t)__builtin_popcountll(counted[word]);
    }
    *at->toggles++ += count;
}

/* Operands beyond the arity repeat earlier ones, and the compiler drops them. */
#define OPERAND(index, arity) (*(const vector *)(at->values + at->operands[(index) % (arity)]))

#define SHAPE_KERNEL(name, arity, function)                                                        \
    KL_KERNEL void run_##name(cursor *at, uint32_t repeats, bool metering)                         \
    {                                                                                              \
        for (const vector *end = at->output + repeats; at->output != end; at->output++) {          \
            __attribute__((unused)) const vector a = OPERAND(0, arity), b = OPERAND(1, arity),     \
                                                 c = OPERAND(2, arity), d = OPERAND(3, arity);     \
            const vector value = (function);                                                       \
            vector toggled = value;                                                                \
            if (KL_SHAPE_##name != KL_SHAPE_PULSE) {                                               \
                toggled ^= *at->output;                                                            \
            }                                                                                      \
            *at->output = value;                                                                   \
            at->operands += (arity);                                                               \
            if (metering) {                                                                        \
                meter(at, &toggled);                                                               \
            }                                                                                      \
        }                                                                                          \
    }
KL_SHAPES(SHAPE_KERNEL)

KL_KERNEL const vector *counter_input(cursor *at)
{
    return (const vector *)(at->scratch + *at->counter_operands++);
}

/* Each of these adds the next 2, 4 or 8 inputs to the low bits of a count, and sets the bit above
 * them to the overflow. */
KL_KERNEL void add_2(cursor *at, vector *ones, vector *overflow)
{
    const vector *first = counter_input(at);
    kl_full_add(ones, overflow, first, counter_input(at));
}

KL_KERNEL void add_4(cursor *at, vector *bits, vector *overflow)
{
    vector twos[2];
    add_2(at, bits, &twos[0]);
    add_2(at, bits, &twos[1]);
    kl_full_add(&bits[1], overflow, &twos[0], &twos[1]);
}

KL_KERNEL void add_8(cursor *at, vector *bits, vector *overflow)
{
    vector fours[2];
    add_4(at, bits, &fours[0]);
    add_4(at, bits, &fours[1]);
    kl_full_add(&bits[2], overflow, &fours[0], &fours[1]);
}

KL_KERNEL void run_counters(cursor *at, uint32_t repeats, uint32_t bit_count)
{
    for (uint32_t repeat = 0; repeat < repeats; repeat++) {
        vector bits[4];
        bits[0] = *counter_input(at);
        add_2(at, bits, &bits[1]);
        if (bit_count > 2) {
            add_4(at, bits, &bits[2]);
        }
        if (bit_count > 3) {
            add_8(at, bits, &bits[3]);
        }
#pragma GCC unroll 4
        for (uint32_t bit = 0; bit < bit_count; bit++) {
            *(vector *)(at->scratch + *at->counter_operands++) = bits[bit];
        }
    }
}

/* Returns the operands of the next read. */
static const uint32_t *read_ram(const kl_sim_memory *memory, const uint32_t *operands)
{
    const kl_ram *ram = &memory->rams[operands[0]];
    kl_ram_read(ram, memory->ram_contents[operands[0]], memory->values, operands + 2,
                memory->values + operands[1]);
    return operands + 2 + ram->memory.address_bits;
}

#define SHAPE_CASE(name, arity, function)                                                          \
    case KL_SHAPE_##name:                                                                          \
        run_##name(at, step.repeats, metering);                                                    \
        break;

KL_KERNEL void run_step(cursor *at, kl_step step, bool metering)
{
    const uint32_t counters = metering ? step.repeats : 0;
    switch (step.operation) {
        KL_SHAPES(SHAPE_CASE)
    case KL_COUNT_3:
        run_counters(at, counters, 2);
        break;
    case KL_COUNT_7:
        run_counters(at, counters, 3);
        break;
    default:
        run_counters(at, counters, 4);
        break;
    }
}

KL_KERNEL void run_code(const kl_code *code, const kl_sim_memory *memory, const kl_lanes *metered,
                        bool metering)
{
    cursor at = {
        .values = (char *)memory->values,
        .scratch = (char *)memory->scratch,
        .operands = code->operands.items,
        .toggle_targets = code->toggle_targets.items,
        .counter_operands = code->counter_operands.items,
        .output = (vector *)(memory->values + code->first_slot),
        .toggles = memory->toggles + code->first_slot,
    };
    if (metering) {
        vector lanes;
        memcpy(&lanes, metered, sizeof lanes);
        at.metered = lanes;
    }
    const kl_step *steps = code->steps.items;
    const size_t step_count = code->steps.count;
    const uint32_t *read_operands = code->read_operands.items;
    for (size_t step = 0; step < step_count; step++) {
        if (__builtin_expect(steps[step].operation == KL_READ_RAM, 0)) {
            read_operands = read_ram(memory, read_operands);
        } else {
            run_step(&at, steps[step], metering);
        }
    }
}

static void run_portable(const kl_code *code, const kl_sim_memory *memory)
{
    run_code(code, memory, NULL, false);
}

static void run_metered_portable(const kl_code *code, const kl_sim_memory *memory,
                                 const kl_lanes *metered)
{
    run_code(code, memory, metered, true);
}

KL_AVX2 static void run_avx2(const kl_code *code, const kl_sim_memory *memory)
{
    run_code(code, memory, NULL, false);
}

KL_AVX2 static void run_metered_avx2(const kl_code *code, const kl_sim_memory *memory,
                                     const kl_lanes *metered)
{
    run_code(code, memory, metered, true);
}

const kl_kernels *kl_choose_kernels(bool portable)
{
    static const kl_kernels for_any = {"portable", run_portable, run_metered_portable};
    static const kl_kernels for_avx2 = {"avx2", run_avx2, run_metered_avx2};
    return !portable && kl_has_avx2() ? &for_avx2 : &for_any;
}
