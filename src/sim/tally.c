#include "sim/tally.h"

#include <stdlib.h>

enum {
    /* A queue's weight is an odd factor of at most this many bits, shifted left. */
    FACTOR_BITS = 8,
    FACTOR_LIMIT = 1 << FACTOR_BITS,
    SHIFT_LIMIT = 64,
    /* Heavier signals, such as the clock, take several queues, lest their rounding show. */
    HEAVY_WEIGHT = 8 * KL_TYPICAL_WEIGHT,
    /* Counters run in batches, which spares the kernel many short loops. */
    BATCH = 8
};

typedef struct {
    uint32_t sign;
    uint32_t factor;
    uint32_t shift;
} queue_weight;

struct kl_tally {
    kl_sim_program *program;
    kl_indices queues[KL_SIGN_COUNT][FACTOR_LIMIT / 2][SHIFT_LIMIT];
    KL_LIST(queue_weight) due; /* an entry for each 15 toggles that wait */
    kl_indices readers;        /* for each scratch slot, how many queues hold it */
    kl_indices free_slots;
};

static uint32_t bit_length(uint64_t value)
{
    return value == 0 ? 0 : 64 - (uint32_t)__builtin_clzll(value);
}

static kl_indices *queue_of(kl_tally *tally, queue_weight weight)
{
    return &tally->queues[weight.sign][weight.factor / 2][weight.shift];
}

/* The slot freed last is the likeliest to be in the cache. */
static uint32_t take_slot(kl_tally *tally)
{
    if (tally->free_slots.count > 0) {
        return tally->free_slots.items[--tally->free_slots.count];
    }
    KL_PUSH(tally->readers, 0);
    return (uint32_t)tally->readers.count - 1;
}

/* `weight` has at most FACTOR_BITS significant bits. */
static void enqueue(kl_tally *tally, uint32_t slot, uint32_t sign, uint64_t weight)
{
    if (weight == 0) {
        return;
    }
    const uint32_t shift = (uint32_t)__builtin_ctzll(weight);
    const queue_weight parts = {sign, (uint32_t)(weight >> shift), shift};
    kl_indices *queue = queue_of(tally, parts);
    KL_PUSH(*queue, slot);
    tally->readers.items[slot]++;
    if (queue->count % 15 == 0) {
        KL_PUSH(tally->due, parts);
    }
}

/* Counts 2^bits - 1 entries of a queue, with zeros for any that it lacks. The kernel reads all
 * inputs before it writes, so an output may reuse an input's slot. */
static void add_counter(kl_tally *tally, queue_weight weight, uint32_t bits)
{
    kl_code *code = &tally->program->code[KL_PHASE_SETTLE];
    kl_indices *queue = queue_of(tally, weight);
    kl_code_add_step(code, KL_COUNT_3 + bits - 2);
    for (uint32_t input = 1; input < 1U << bits; input++) {
        const uint32_t slot = queue->count > 0 ? queue->items[--queue->count] : KL_SCRATCH_ZERO;
        KL_PUSH(code->counter_operands, kl_slot_offset(slot));
        if (slot != KL_SCRATCH_ZERO && --tally->readers.items[slot] == 0) {
            KL_PUSH(tally->free_slots, slot);
        }
    }
    for (uint32_t bit = 0; bit < bits; bit++) {
        const uint32_t slot = take_slot(tally);
        KL_PUSH(code->counter_operands, kl_slot_offset(slot));
        enqueue(tally, slot, weight.sign, (uint64_t)weight.factor << (weight.shift + bit));
    }
}

kl_tally *kl_tally_start(kl_sim_program *program)
{
    kl_tally *tally = kl_alloc(1, sizeof *tally);
    tally->program = program;
    for (uint32_t slot = 0; slot < KL_FIRST_FREE_SCRATCH; slot++) {
        KL_PUSH(tally->readers, 0);
    }
    return tally;
}

/* The value of the lowest of the weight's FACTOR_BITS leading bits. */
static uint64_t rounding_step(uint64_t weight)
{
    return (uint64_t)1 << (KL_MAX(bit_length(weight), (uint32_t)FACTOR_BITS) - FACTOR_BITS);
}

uint32_t kl_tally_add(kl_tally *tally, int64_t signed_weight)
{
    if (signed_weight == 0) {
        return KL_SCRATCH_DISCARD;
    }
    const uint32_t sign = signed_weight < 0 ? KL_NEGATIVE : KL_POSITIVE;
    uint64_t weight = (uint64_t)llabs(signed_weight);
    const uint32_t slot = take_slot(tally);
    while (weight >= HEAVY_WEIGHT) {
        const uint64_t rest = weight % rounding_step(weight);
        enqueue(tally, slot, sign, weight - rest);
        weight = rest;
    }
    /* Ties go to the even multiple, so that rounding has no bias. */
    const uint64_t step = rounding_step(weight);
    const uint64_t nudge = step == 1 ? 0 : step / 2 - 1 + (weight / step) % 2;
    enqueue(tally, slot, sign, (weight + nudge) / step * step);
    return slot;
}

void kl_tally_catch_up(kl_tally *tally)
{
    if (tally->due.count < BATCH) {
        return;
    }
    /* The list grows as counters fill further queues. */
    for (size_t i = 0; i < tally->due.count; i++) {
        const queue_weight weight = tally->due.items[i];
        if (queue_of(tally, weight)->count >= 15) {
            add_counter(tally, weight, 4);
        }
    }
    tally->due.count = 0;
}

/* Counts down the queues of one shift and the odd factors in [lowest, limit) to two entries. */
static void count_down(kl_tally *tally, uint32_t sign, uint32_t lowest, uint32_t limit,
                       uint32_t shift)
{
    for (uint32_t bits = 4; bits >= 2; bits--) {
        for (uint32_t factor = lowest; factor < limit; factor += 2) {
            const queue_weight weight = {sign, factor, shift};
            while (queue_of(tally, weight)->count >= (1U << bits) - 1) {
                add_counter(tally, weight, bits);
            }
        }
    }
}

/* Empties the queues whose factors have more than `half` bits, and at most twice that, into those
 * of the factors' upper and lower halves. */
static void halve_factors(kl_tally *tally, uint32_t sign, uint32_t half)
{
    const uint32_t lowest = (1U << half) + 1;
    const uint32_t limit = 1U << (2 * half);
    for (uint32_t shift = 0; shift < SHIFT_LIMIT; shift++) {
        count_down(tally, sign, lowest, limit, shift);
        for (uint32_t factor = lowest; factor < limit; factor += 2) {
            const uint64_t lower = factor % (1U << half);
            kl_indices *queue = queue_of(tally, (queue_weight){sign, factor, shift});
            while (queue->count > 0) {
                const uint32_t slot = queue->items[--queue->count];
                enqueue(tally, slot, sign, lower << shift);
                enqueue(tally, slot, sign, (factor - lower) << shift);
                tally->readers.items[slot]--;
            }
        }
    }
}

static void finish_sum(kl_tally *tally, uint32_t sign)
{
    for (uint32_t half = FACTOR_BITS / 2; half > 0; half /= 2) {
        halve_factors(tally, sign, half);
    }
    for (uint32_t shift = 0; shift < SHIFT_LIMIT; shift++) {
        const queue_weight weight = {sign, 1, shift};
        const kl_indices *queue = queue_of(tally, weight);
        count_down(tally, sign, 1, 2, shift);
        if (queue->count == 2) {
            add_counter(tally, weight, 2);
        }
        tally->program->energy_slots[sign][shift] =
            queue->count > 0 ? queue->items[0] : KL_SCRATCH_ZERO;
    }
    for (uint32_t factor = 1; factor < FACTOR_LIMIT; factor += 2) {
        for (uint32_t shift = 0; shift < SHIFT_LIMIT; shift++) {
            free(queue_of(tally, (queue_weight){sign, factor, shift})->items);
        }
    }
}

void kl_tally_finish(kl_tally *tally)
{
    finish_sum(tally, KL_POSITIVE);
    finish_sum(tally, KL_NEGATIVE);
    tally->program->scratch_count = (uint32_t)tally->readers.count;
    free(tally->due.items);
    free(tally->readers.items);
    free(tally->free_slots.items);
    free(tally);
}
