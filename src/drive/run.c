#include "drive/run.h"

#include <stdlib.h>
#include <string.h>

#include "drive/planes.h"
#include "drive/run_parts.h"

/* Callers draw their values from the same seed and index. Masks equal to those would leak. */
#define MASK_STREAMS UINT64_C(0xe7037ed1a0b428db)

static kl_held_values new_values(const kl_run_shape *shape)
{
    return (kl_held_values){kl_alloc(shape->key_bits, sizeof(kl_lanes)),
                            kl_alloc(shape->data_bits, sizeof(kl_lanes))};
}

kl_run *kl_run_new(const kl_runner *runner)
{
    kl_run *run = kl_alloc(1, sizeof *run);
    run->runner = runner;
    run->pins = (kl_pins){
        .design = runner->setup.design,
        .binding = &runner->binding,
        .sim = kl_sim_new(runner->program, runner->setup.portable),
        .no_masks = runner->setup.no_masks,
    };
    run->pins.master = kl_bus_master_new(run->pins.design, run->pins.binding, run->pins.sim);
    run->pins.reloader = kl_reloader_new(run->pins.design, run->pins.binding, run->pins.sim);
    run->values = new_values(&runner->shape);
    run->earlier = new_values(&runner->shape);
    run->output = kl_alloc(runner->shape.output_bits, sizeof *run->output);
    run->state.key = run->values.key;
    run->state.data = run->values.data;
    run->state.output = run->output;
    return run;
}

void kl_run_free(kl_run *run)
{
    if (run) {
        kl_bus_master_free(run->pins.master);
        kl_reloader_free(run->pins.reloader);
        kl_sim_free(run->pins.sim);
        free(run->values.key);
        free(run->values.data);
        free(run->earlier.key);
        free(run->earlier.data);
        free(run->output);
        free(run);
    }
}

kl_sim *kl_run_sim(const kl_run *run)
{
    return run->pins.sim;
}

const kl_run_state *kl_run_progress(const kl_run *run)
{
    return &run->state;
}

static void queue_block(kl_run *run, const kl_held_values *values)
{
    run->running = values;
    run->state.cycle = run->runner->shape.first_cycle - 1;
    run->state.started = kl_lanes_all(false);
    run->state.finished = kl_lanes_all(false);
    run->starting = kl_lanes_all(false);
    run->keyed = kl_lanes_all(run->pins.binding->key_load == KL_NONE);
}

/* Idles for a cycle, and then until every lane has been ready. */
static bool prepare_block(kl_run *run, const kl_held_values *values, kl_error *error)
{
    const kl_binding *binding = run->pins.binding;
    queue_block(run, values);
    kl_lanes unready = kl_lanes_all(true);
    for (int32_t waited = 0; kl_lanes_any(&unready); waited++) {
        if (kl_pins_step_failure(&run->pins)) {
            return KL_FAIL(error, KL_CHECK_FAILED, "%s", kl_pins_step_failure(&run->pins));
        }
        if (waited > run->runner->patience) {
            return KL_FAIL(error, KL_CHECK_FAILED,
                           "the netlist breaks its handshake: ready stayed low for %d cycles",
                           run->runner->patience);
        }
        kl_run_idle(run);
        unready = kl_lanes_without(unready, kl_pins_level(&run->pins, binding->ready, true));
    }
    return true;
}

static void hold_planes(kl_run *run, const kl_lanes *given, uint32_t bits, kl_lanes *held)
{
    if (given) {
        memmove(held, given, bits * sizeof *held);
    } else {
        kl_planes_randomise(&run->pins.random, bits, held);
    }
}

static void hold_values(kl_run *run, const kl_run_values *given, const kl_held_values *held)
{
    hold_planes(run, given->key, run->runner->shape.key_bits, held->key);
    hold_planes(run, given->data, run->runner->shape.data_bits, held->data);
}

static void take_traffic(kl_run *run, const kl_run_plan *plan)
{
    run->has_traffic = run->pins.master && plan->traffic;
    if (run->pins.master) {
        kl_bus_master_set_traffic(run->pins.master, plan->traffic);
    }
}

void kl_run_go_on(kl_run *run, const kl_run_plan *plan)
{
    hold_values(run, &plan->values, &run->values);
    kl_planes_prepare(run->pins.design, run->values.key, run->values.data);
    take_traffic(run, plan);
    queue_block(run, &run->values);
}

bool kl_run_begin(kl_run *run, const kl_run_plan *plan, kl_error *error)
{
    kl_pins *pins = &run->pins;
    const kl_lanes all = kl_lanes_all(true);
    pins->random = kl_random_start(plan->seed ^ MASK_STREAMS, plan->index);
    run->independent_lanes = plan->independent_lanes;
    run->lane_seed = plan->independent_lanes ? kl_random_next(&pins->random) : 0;
    hold_values(run, &plan->values, &run->values);
    hold_values(run, &plan->earlier, &run->earlier);
    kl_planes_prepare(pins->design, run->values.key, run->values.data);
    if (plan->rehearse) {
        kl_planes_prepare(pins->design, run->earlier.key, run->earlier.data);
    }
    take_traffic(run, plan);
    run->decrypt =
        pins->binding->decrypt == KL_NONE ? kl_lanes_all(pins->design->decrypts) : plan->decrypt;
    run->state.stray_done = kl_lanes_all(false);
    run->state.alarmed = kl_lanes_all(false);

    kl_pins_power_up(pins);
    kl_pins_set(pins, pins->binding->decrypt, run->decrypt);
    kl_pins_share(pins, KL_ROLE_KEY, run->earlier.key, &all);
    kl_pins_share(pins, KL_ROLE_DATA, run->earlier.data, &all);
    kl_pins_reset(pins);
    if (plan->rehearse &&
        !(prepare_block(run, &run->earlier, error) && kl_run_complete_handshake(run, error))) {
        return false;
    }
    return prepare_block(run, &run->values, error);
}
