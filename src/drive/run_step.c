/* One cycle of a run. Declared in run.h. */
#include "drive/run.h"
#include "drive/run_parts.h"

bool kl_run_finished(const kl_run *run)
{
    const kl_lanes unfinished = kl_lanes_not(run->state.finished);
    return !kl_lanes_any(&unfinished);
}

static void read_output(const kl_run *run, const kl_lanes *lanes, kl_lanes *output)
{
    for (uint32_t i = 0; i < run->pins.design->outputs.count; i++) {
        const kl_bound_signal *port = &run->pins.binding->outputs[i];
        for (uint32_t bit = 0; bit < port->width && port->signal->role == KL_ROLE_DATA; bit++) {
            *output = kl_lanes_choose(*lanes, kl_pins_joined_bit(&run->pins, port, bit), *output);
            output++;
        }
    }
}

void kl_run_read_output(const kl_run *run, kl_lanes *output)
{
    const kl_lanes all = kl_lanes_all(true);
    read_output(run, &all, output);
}

bool kl_run_output_received(const kl_run *run, kl_lanes *received)
{
    const kl_bound_signal *output = run->pins.binding->data_out;
    if (!output || output->signal->value_bits != run->runner->shape.output_bits) {
        return false;
    }
    for (uint32_t bit = 0; bit < output->width; bit++) {
        received[bit] = run->state.started;
        for (uint32_t share = 0; share < output->signal->share_count; share++) {
            const kl_net net = output->nets[share * output->width + bit];
            received[bit] =
                kl_lanes_and(received[bit], kl_bus_master_received(run->pins.master, net));
        }
    }
    return true;
}

typedef enum {
    DRAW_RANDOM_INPUTS,
    DRAW_KEY_SHARES,
    DRAW_DATA_SHARES,
    DRAW_KINDS
} draw_kind;

/* A draw that no lane needs is skipped, which would shift all later ones in a single stream. */
static void prepare_draw(kl_run *run, draw_kind kind)
{
    if (run->independent_lanes) {
        const uint64_t stream = (uint64_t)(uint32_t)run->state.cycle * DRAW_KINDS + kind;
        run->pins.random = kl_random_start(run->lane_seed, stream);
    }
}

static void lower_strobes(kl_run *run)
{
    kl_pins *pins = &run->pins;
    const kl_lanes all = kl_lanes_all(true);
    kl_pins_set(pins, pins->binding->start, kl_lanes_all(false));
    kl_pins_set(pins, pins->binding->key_load, kl_lanes_all(false));
    kl_pins_randomise(pins, KL_ROLE_RANDOM, &all);
}

static void stamp(int32_t cycles[KL_LANE_COUNT], const kl_lanes *lanes, int32_t cycle)
{
    for (uint32_t word = 0; word < KL_LANE_WORDS; word++) {
        for (uint64_t bits = lanes->words[word]; bits != 0; bits &= bits - 1) {
            cycles[64 * word + (uint32_t)__builtin_ctzll(bits)] = cycle;
        }
    }
}

/* Gives each lane that is ready its key load or its start. */
static void give_orders(kl_run *run)
{
    kl_pins *pins = &run->pins;
    const kl_binding *binding = pins->binding;
    const kl_lanes waiting = kl_lanes_not(run->state.started);
    run->starting = kl_lanes_all(false);
    if (!kl_lanes_any(&waiting)) {
        return;
    }
    kl_pins_preview(pins);
    const kl_lanes ready = kl_lanes_and(waiting, kl_pins_coming_level(pins, binding->ready, true));
    const kl_lanes loading = kl_lanes_without(ready, run->keyed);
    run->starting = kl_lanes_and(ready, run->keyed);
    run->keyed = kl_lanes_or(run->keyed, loading);
    run->state.started = kl_lanes_or(run->state.started, run->starting);
    stamp(run->starts, &run->starting, run->state.cycle);
    prepare_draw(run, DRAW_KEY_SHARES);
    kl_pins_share(pins, KL_ROLE_KEY, run->running->key,
                  binding->key_load == KL_NONE ? &run->starting : &loading);
    prepare_draw(run, DRAW_DATA_SHARES);
    kl_pins_share(pins, KL_ROLE_DATA, run->running->data, &run->starting);
    kl_pins_set(pins, binding->key_load, loading);
    kl_pins_set(pins, binding->start, run->starting);
}

static kl_lanes done_lanes(const kl_run *run, const kl_lanes *busy)
{
    const kl_pins *pins = &run->pins;
    kl_lanes done = kl_pins_level(pins, pins->binding->done, false);
    const int64_t due_start = (int64_t)run->state.cycle - pins->design->cycles;
    if (pins->binding->done == KL_NONE && due_start >= run->runner->shape.first_cycle) {
        for (uint32_t lane = 0; lane < KL_LANE_COUNT; lane++) {
            kl_lane_set(&done, lane, kl_lane_get(busy, lane) && run->starts[lane] == due_start);
        }
    }
    return done;
}

static void observe(kl_run *run)
{
    kl_run_state *state = &run->state;
    kl_lanes busy = kl_lanes_without(state->started, state->finished);
    /* A clocked design has not yet taken a block that starts in this very cycle. */
    if (run->pins.design->clock) {
        busy = kl_lanes_without(busy, run->starting);
    }
    state->done = done_lanes(run, &busy);
    state->alarm = kl_pins_level(&run->pins, run->pins.binding->alarm, false);
    state->alarmed = kl_lanes_or(state->alarmed, state->alarm);
    state->stray_done = kl_lanes_or(state->stray_done, kl_lanes_without(state->done, busy));
    const kl_lanes finishing = kl_lanes_and(state->done, busy);
    if (kl_lanes_any(&finishing)) {
        state->finished = kl_lanes_or(state->finished, finishing);
        stamp(state->ends, &finishing, state->cycle);
        read_output(run, &finishing, run->output);
    }
}

void kl_run_step(kl_run *run)
{
    run->state.cycle++;
    prepare_draw(run, DRAW_RANDOM_INPUTS);
    lower_strobes(run);
    if (run->pins.design->pipelined) {
        kl_pins_share(&run->pins, KL_ROLE_DATA, run->earlier.data, &run->starting);
    }
    give_orders(run);
    if (run->cycler.cycle) {
        run->cycler.cycle(run->cycler.context, &run->pins);
    } else {
        kl_pins_cycle(&run->pins, NULL, NULL);
    }
    observe(run);
}

void kl_run_idle(kl_run *run)
{
    lower_strobes(run);
    kl_pins_cycle(&run->pins, NULL, NULL);
    observe(run);
}
