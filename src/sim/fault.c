/* Forces cut the code into pieces that end at the forced gates, so the kernels know nothing of them
 * and a cycle without any is as fast as ever. */
#include "sim/fault.h"

#include <stdlib.h>

#include "sim/machine.h"

typedef struct {
    uint32_t slot;
    uint32_t lane;
    kl_fault_model model;
} slot_force;

struct kl_forcing {
    size_t count;
    slot_force forces[]; /* by slot */
};

/* How far a code has run. */
typedef struct {
    const kl_code *code;
    size_t step;
    uint32_t repeats_done; /* of that step */
    size_t operand;
    size_t read_operand;
    uint32_t slot;
} position;

static void apply(kl_lanes *value, uint32_t lane, kl_fault_model model)
{
    kl_lane_set(value, lane,
                model == KL_FAULT_FLIP ? !kl_lane_get(value, lane) : model == KL_FAULT_STUCK_1);
}

bool kl_sim_can_upset(const kl_sim_program *program, uint32_t instance)
{
    return program->stored_slots[instance] != 0;
}

bool kl_sim_can_force(const kl_sim_program *program, kl_net net)
{
    const kl_code *settle = &program->code[KL_PHASE_SETTLE];
    return program->signal_slots[net] - settle->first_slot < settle->gate_count &&
           !program->is_clock[net];
}

void kl_sim_upset(kl_sim *sim, uint32_t instance, uint32_t lane, kl_fault_model model)
{
    apply(&sim->memory.values[sim->program->stored_slots[instance]], lane, model);
}

static int compare_slots(const void *left, const void *right)
{
    const slot_force *a = left;
    const slot_force *b = right;
    return (a->slot > b->slot) - (a->slot < b->slot);
}

void kl_forcing_free(kl_forcing *forcing)
{
    free(forcing);
}

void kl_sim_force(kl_sim *sim, const kl_net_force *forces, size_t count)
{
    kl_forcing_free(sim->forcing);
    sim->forcing = NULL;
    if (count == 0) {
        return;
    }
    sim->forcing = kl_alloc(1, sizeof *sim->forcing + count * sizeof(slot_force));
    sim->forcing->count = count;
    for (size_t i = 0; i < count; i++) {
        const uint32_t slot = sim->program->signal_slots[forces[i].net];
        sim->forcing->forces[i] = (slot_force){slot, forces[i].lane, forces[i].model};
    }
    qsort(sim->forcing->forces, count, sizeof(slot_force), compare_slots);
}

/* An empty list has no items, and C allows no sum with NULL. */
static uint32_t *items_from(const kl_indices *list, size_t first)
{
    return first > 0 ? list->items + first : list->items;
}

/* Runs the gates up to, and without, the one that writes `end_slot`. */
static void run_until(const kl_sim *sim, position *at, uint32_t end_slot)
{
    enum {
        STEPS_AT_ONCE = 256
    };
    kl_step steps[STEPS_AT_ONCE];
    while (at->slot < end_slot) {
        kl_code piece = {.steps.items = steps,
                         .operands.items = items_from(&at->code->operands, at->operand),
                         .read_operands.items =
                             items_from(&at->code->read_operands, at->read_operand),
                         .first_slot = at->slot};
        while (at->slot < end_slot && piece.steps.count < STEPS_AT_ONCE) {
            const kl_step step = at->code->steps.items[at->step];
            if (step.operation == KL_READ_RAM) {
                const kl_ram *ram =
                    &sim->memory.rams[at->code->read_operands.items[at->read_operand]];
                at->read_operand += 2 + (size_t)ram->memory.address_bits;
                steps[piece.steps.count++] = step;
            }
            if (step.operation >= KL_SHAPE_COUNT || at->repeats_done == step.repeats) {
                at->step++;
                at->repeats_done = 0;
                continue;
            }
            const uint32_t repeats = KL_MIN(step.repeats - at->repeats_done, end_slot - at->slot);
            steps[piece.steps.count++] = (kl_step){step.operation, repeats};
            at->repeats_done += repeats;
            at->operand += (size_t)repeats * kl_shape_arity((kl_shape)step.operation);
            at->slot += repeats;
        }
        sim->kernels->run(&piece, &sim->memory);
    }
}

void kl_run_with_forces(kl_sim *sim, const kl_code *code)
{
    position at = {.code = code, .slot = code->first_slot};
    for (size_t i = 0; i < sim->forcing->count; i++) {
        const slot_force *force = &sim->forcing->forces[i];
        run_until(sim, &at, force->slot + 1);
        apply(&sim->memory.values[force->slot], force->lane, force->model);
    }
    run_until(sim, &at, code->first_slot + code->gate_count);
}
