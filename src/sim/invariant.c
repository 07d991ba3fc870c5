#include "sim/invariant.h"

#include <stdlib.h>
#include <string.h>

#include "sim/program.h"

enum {
    ALL_ROWS = 0xffff,
    SPLITS_PER_BIT = 24,
    SPLITS_IN_ALL = 1000,
};

typedef struct {
    const uint32_t *operands; /* NULL for a slot that no gate writes */
    uint32_t arity;
    uint32_t table;
} gate;

typedef struct {
    const kl_sim_program *program;
    const kl_state_layout *layout;
    const uint8_t *bits;
    gate *gates;   /* by slot */
    uint8_t *sets; /* by slot, after a cycle from `bits` */
    uint8_t *case_sets[2];
    uint32_t splits_left;
} analysis;

static void list_gates(const kl_code *code, gate *gates)
{
    static const uint32_t in_order[KL_MAX_ARITY] = {0, 1, 2, 3};
    const uint32_t *operands = code->operands.items;
    uint32_t slot = code->first_slot;
    for (size_t i = 0; i < code->steps.count; i++) {
        const kl_step step = code->steps.items[i];
        for (uint32_t n = 0; step.operation < KL_SHAPE_COUNT && n < step.repeats; n++) {
            gates[slot] = (gate){operands, kl_shape_arity((kl_shape)step.operation),
                                 kl_shape_table((kl_shape)step.operation, in_order)};
            operands += gates[slot++].arity;
        }
    }
}

static uint32_t operand_slot(const gate *of, uint32_t operand)
{
    return of->operands[operand] / (uint32_t)sizeof(kl_lanes);
}

static uint8_t possible_outputs(const gate *of, const uint8_t *sets)
{
    uint32_t rows = ALL_ROWS;
    for (uint32_t i = 0; i < of->arity && i < KL_MAX_ARITY; i++) {
        const uint8_t set = sets[operand_slot(of, i)];
        rows &= (set & KL_MAY_BE_0 ? ~kl_rows_with_one(i) : 0) |
                (set & KL_MAY_BE_1 ? kl_rows_with_one(i) : 0);
    }
    return (uint8_t)((rows & ~of->table ? KL_MAY_BE_0 : 0) | (rows & of->table ? KL_MAY_BE_1 : 0));
}

/* One cycle, in which the gate of `assumed_slot`, if there is one, gives `assumed`. */
static void run_cycle(const analysis *state, uint32_t assumed_slot, uint8_t assumed, uint8_t *sets)
{
    const kl_sim_program *program = state->program;
    memset(sets, KL_MAY_BE_EITHER, program->slot_count);
    for (uint32_t bit = 0; bit < state->layout->count; bit++) {
        sets[state->layout->slots[bit]] = state->bits[bit];
    }
    sets[program->signal_slots[KL_NET_ZERO]] = KL_MAY_BE_0;
    sets[program->signal_slots[KL_NET_ONE]] = KL_MAY_BE_1;
    for (uint32_t slot = 0; slot < program->slot_count; slot++) {
        if (state->gates[slot].operands) {
            sets[slot] =
                slot == assumed_slot ? assumed : possible_outputs(&state->gates[slot], sets);
        }
    }
}

/* What holds for both values of a gate holds anyway. */
static void split_cases(analysis *state, uint32_t slot)
{
    run_cycle(state, slot, KL_MAY_BE_0, state->case_sets[0]);
    run_cycle(state, slot, KL_MAY_BE_1, state->case_sets[1]);
    for (uint32_t i = 0; i < state->program->slot_count; i++) {
        state->sets[i] &= state->case_sets[0][i] | state->case_sets[1][i];
    }
    state->splits_left--;
}

static bool would_grow(const analysis *state, uint32_t bit)
{
    return (state->sets[state->layout->slots[bit]] & ~state->bits[bit]) != 0;
}

static bool contains(const uint32_t *slots, uint32_t count, uint32_t slot)
{
    while (count > 0 && slots[count - 1] != slot) {
        count--;
    }
    return count > 0;
}

/* Gate by gate, a choice between two equal values is unknown when its select is. Splitting on the
 * nearest unknown gates behind the bit recovers that. */
static void try_to_keep(analysis *state, uint32_t bit)
{
    uint32_t near[SPLITS_PER_BIT] = {state->layout->slots[bit]};
    uint32_t count = 1;
    for (uint32_t i = 0; i < count && state->splits_left > 0 && would_grow(state, bit); i++) {
        const gate *behind = &state->gates[near[i]];
        for (uint32_t operand = 0; operand < behind->arity && count < SPLITS_PER_BIT; operand++) {
            const uint32_t slot = operand_slot(behind, operand);
            const bool is_of_this_cycle = slot < near[i] && state->gates[slot].operands;
            if (is_of_this_cycle && state->sets[slot] == KL_MAY_BE_EITHER &&
                !contains(near, count, slot)) {
                near[count++] = slot;
            }
        }
        if (i > 0) {
            split_cases(state, near[i]);
        }
    }
}

void kl_sim_widen_to_invariant(const kl_sim_program *program, const kl_state_layout *layout,
                               uint8_t *bits, uint8_t *nets, size_t net_count)
{
    const uint32_t slots = program->slot_count;
    analysis state = {.program = program,
                      .layout = layout,
                      .bits = bits,
                      .gates = kl_alloc(slots, sizeof(gate)),
                      .sets = kl_alloc(slots, 1),
                      .case_sets = {kl_alloc(slots, 1), kl_alloc(slots, 1)},
                      .splits_left = SPLITS_IN_ALL};
    list_gates(&program->code[KL_PHASE_SETTLE], state.gates);
    list_gates(&program->code[KL_PHASE_EDGE], state.gates);
    for (bool grew = true; grew;) {
        run_cycle(&state, KL_NONE, 0, state.sets);
        for (uint32_t bit = 0; bit < layout->count; bit++) {
            try_to_keep(&state, bit);
        }
        grew = false;
        for (uint32_t bit = 0; bit < layout->count; bit++) {
            grew = grew || would_grow(&state, bit);
            bits[bit] |= state.sets[layout->slots[bit]];
        }
    }
    for (size_t net = 0; net < net_count; net++) {
        nets[net] = state.sets[program->signal_slots[net]];
    }
    free(state.gates);
    free(state.sets);
    free(state.case_sets[0]);
    free(state.case_sets[1]);
}
