/* Prepares a design for runs. Declared in run.h. */
#include <stdlib.h>
#include <string.h>

#include "drive/drive.h"
#include "drive/planes.h"
#include "drive/run_parts.h"
#include "netlist/region.h"

static uint32_t role_bits(const kl_bound_signal *signals, uint32_t count, kl_role role)
{
    uint32_t bits = 0;
    for (uint32_t i = 0; i < count; i++) {
        bits += signals[i].signal->role == role ? signals[i].width : 0;
    }
    return bits;
}

static bool compile(kl_runner *runner, kl_error *error)
{
    const kl_design *design = runner->setup.design;
    const kl_binding *binding = &runner->binding;
    runner->shape = (kl_run_shape){
        .key_bits = role_bits(binding->inputs, design->inputs.count, KL_ROLE_KEY),
        .data_bits = role_bits(binding->inputs, design->inputs.count, KL_ROLE_DATA),
        .output_bits = role_bits(binding->outputs, design->outputs.count, KL_ROLE_DATA),
    };
    kl_sim_setup setup = runner->setup.sim;
    setup.netlist = runner->setup.netlist;
    setup.clock = binding->clock;
    setup.previewed = &binding->ready;
    setup.previewed_count = binding->ready < binding->first_value_net;
    runner->program = kl_sim_compile(&setup, error);
    return runner->program != NULL;
}

/* The trial counts from the key load. Later runs count from the start that follows it. */
static void note_cycles(kl_runner *runner, const kl_run *run)
{
    int32_t start = INT32_MAX;
    int32_t earliest = INT32_MAX;
    int32_t latest = 0;
    for (uint32_t lane = 0; lane < KL_LANE_COUNT; lane++) {
        start = KL_MIN(start, run->starts[lane]);
        earliest = KL_MIN(earliest, run->state.ends[lane]);
        latest = KL_MAX(latest, run->state.ends[lane]);
    }
    runner->shape.first_cycle = -start;
    runner->shape.earliest_end = earliest - start;
    runner->shape.last_cycle = latest - start;
}

static bool try_design(kl_runner *runner, kl_error *error)
{
    kl_run *run = kl_run_new(runner);
    const kl_run_plan trial = {.decrypt = kl_lanes_all(runner->setup.decrypt)};
    const bool ok = kl_run_begin(run, &trial, error) && kl_run_complete(run, error);
    if (ok) {
        note_cycles(runner, run);
    }
    kl_run_free(run);
    return ok;
}

/* A generator may give random bits even from a seed of zero, so its readers get zeros instead. */
static bool stop_generators(kl_runner *runner, kl_error *error)
{
    const kl_design *design = runner->setup.design;
    if (!runner->setup.no_masks || design->generator_count == 0) {
        return true;
    }
    runner->setup.netlist = runner->own_netlist = kl_netlist_copy(runner->setup.netlist);
    kl_region region;
    const bool found = kl_region_find(runner->own_netlist, design->generators,
                                      design->generator_count, &region, error);
    if (found) {
        kl_region_silence(&region, runner->own_netlist);
    }
    kl_region_free(&region);
    return found;
}

kl_runner *kl_runner_new(const kl_runner_setup *setup, kl_error *error)
{
    kl_runner *runner = kl_alloc(1, sizeof *runner);
    runner->setup = *setup;
    const uint64_t patience = kl_patience(setup->design, setup->netlist);
    runner->patience = (int32_t)KL_MIN(patience, (uint64_t)INT32_MAX / 2);
    if (stop_generators(runner, error) &&
        kl_bind_design(setup->design, runner->setup.netlist, &runner->binding, error) &&
        compile(runner, error) && (setup->untried || try_design(runner, error))) {
        return runner;
    }
    kl_runner_free(runner);
    return NULL;
}

void kl_runner_free(kl_runner *runner)
{
    if (runner) {
        kl_sim_program_free(runner->program);
        kl_arena_free(&runner->binding.arena);
        kl_netlist_free(runner->own_netlist);
        free(runner);
    }
}

const kl_runner_setup *kl_runner_settings(const kl_runner *runner)
{
    return &runner->setup;
}

const kl_run_shape *kl_runner_shape(const kl_runner *runner)
{
    return &runner->shape;
}

const kl_binding *kl_runner_binding(const kl_runner *runner)
{
    return &runner->binding;
}

const kl_sim_program *kl_runner_program(const kl_runner *runner)
{
    return runner->program;
}

/* Runs random keys and data from the stream `draw`. All else is the same for any stream. */
static bool run_drawn_values(kl_run *run, uint64_t draw)
{
    const kl_run_shape *shape = &run->runner->shape;
    kl_lanes *planes = kl_alloc((size_t)shape->key_bits + shape->data_bits, sizeof *planes);
    kl_random random = kl_random_start(0, draw);
    kl_planes_randomise(&random, shape->key_bits + shape->data_bits, planes);
    const kl_run_plan plan = {
        .values = {planes, planes + shape->key_bits},
        .decrypt = kl_lanes_all(run->runner->setup.decrypt),
    };
    kl_error ignored;
    const bool ok = kl_run_begin(run, &plan, &ignored) && kl_run_complete_handshake(run, &ignored);
    free(planes);
    return ok;
}

const char *kl_runner_doubt(const kl_runner *runner)
{
    if (runner->setup.design->model || runner->shape.output_bits == 0) {
        return NULL;
    }
    kl_run *first = kl_run_new(runner);
    kl_run *second = kl_run_new(runner);
    const bool is_same =
        run_drawn_values(first, 0) && run_drawn_values(second, 1) &&
        memcmp(first->output, second->output, runner->shape.output_bits * sizeof(kl_lanes)) == 0;
    kl_run_free(first);
    kl_run_free(second);
    return is_same
               ? "The design may not have run: in a trial, its output did not follow its key "
                 "or data. Check \"cycles\", the reset's level and the constants in design.json."
               : NULL;
}
