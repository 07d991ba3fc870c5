#include "drive/drive.h"

#include <stdlib.h>

#include "drive/batch.h"
#include "drive/messages.h"

enum {
    /* Each lane pays for one warm-up, so longer batches waste less; shorter ones spread better. */
    MOST_BLOCKS_A_LANE = 16
};

struct kl_driver {
    kl_drive_setup setup;
    kl_binding binding;
    kl_sim_program *program;
    kl_sim **sims; /* for each worker; NULL until it runs its first batch */
    /* A design with a message model has this in place of `program` and `sims`. */
    kl_runner *runner;
};

static kl_sim_program *compile(const kl_driver *driver, const kl_toggle_energy *energy,
                               kl_error *error)
{
    kl_net previewed[2];
    kl_sim_setup setup = {
        .netlist = driver->setup.netlist,
        .clock = driver->binding.clock,
        .toggle_energy = energy,
        .previewed = previewed,
    };
    if (driver->binding.ready < driver->binding.first_value_net) {
        previewed[setup.previewed_count++] = driver->binding.ready;
    }
    if (driver->binding.done < driver->binding.first_value_net) {
        previewed[setup.previewed_count++] = driver->binding.done;
    }
    return kl_sim_compile(&setup, error);
}

static const kl_sim_program *compile_anew(kl_driver *driver, const kl_toggle_energy *energy,
                                          kl_error *error)
{
    const kl_design *design = driver->setup.design;
    if (!kl_is_message_model(design->model)) {
        kl_sim_program_free(driver->program);
        driver->program = compile(driver, energy, error);
        return driver->program;
    }
    const kl_runner_setup setup = {
        .design = kl_design_stretched(design, &driver->binding.arena),
        .netlist = driver->setup.netlist,
        .sim.toggle_energy = energy,
        .untried = true,
        .portable = driver->setup.portable,
    };
    kl_runner_free(driver->runner);
    driver->runner = kl_runner_new(&setup, error);
    return driver->runner ? kl_runner_program(driver->runner) : NULL;
}

kl_driver *kl_driver_new(const kl_drive_setup *setup, kl_error *error)
{
    kl_driver *driver = kl_alloc(1, sizeof *driver);
    driver->setup = *setup;
    driver->sims = kl_alloc(setup->workers, sizeof(kl_sim *));
    if (!kl_bind_design(setup->design, setup->netlist, &driver->binding, error) ||
        !compile_anew(driver, NULL, error)) {
        kl_driver_free(driver);
        return NULL;
    }
    return driver;
}

void kl_driver_free(kl_driver *driver)
{
    if (!driver) {
        return;
    }
    for (uint32_t worker = 0; worker < driver->setup.workers; worker++) {
        kl_sim_free(driver->sims[worker]);
    }
    free(driver->sims);
    kl_sim_program_free(driver->program);
    kl_runner_free(driver->runner);
    kl_arena_free(&driver->binding.arena);
    free(driver);
}

/* Aims at two batches or more. Results must not depend on the threads, so these play no part. */
uint32_t kl_batch_size(uint64_t total)
{
    const uint64_t two_batches = 2 * (uint64_t)KL_LANE_COUNT;
    const uint64_t blocks_a_lane = (total + two_batches - 1) / two_batches;
    return KL_LANE_COUNT * (uint32_t)KL_MIN(blocks_a_lane, (uint64_t)MOST_BLOCKS_A_LANE);
}

const kl_sim_program *kl_driver_count_toggles(kl_driver *driver, const kl_toggle_energy *energy,
                                              kl_error *error)
{
    return compile_anew(driver, energy, error);
}

kl_net kl_driver_clock(const kl_driver *driver)
{
    return driver->binding.clock;
}

bool kl_driver_run(kl_driver *driver, uint32_t worker, const kl_batch *batch,
                   kl_batch_result *result)
{
    *result = (kl_batch_result){.fewest_cycles = UINT32_MAX};
    if (driver->runner) {
        return kl_run_message_batch(driver->setup.design, driver->runner, batch, result);
    }
    if (!driver->sims[worker]) {
        driver->sims[worker] = kl_sim_new(driver->program, driver->setup.portable);
    }
    kl_monitor *monitor = kl_alloc(1, sizeof *monitor);
    monitor->pins = (kl_pins){
        .design = driver->setup.design,
        .binding = &driver->binding,
        .sim = driver->sims[worker],
        .master = kl_bus_master_new(driver->setup.design, &driver->binding, driver->sims[worker]),
        .reloader = kl_reloader_new(driver->setup.design, &driver->binding, driver->sims[worker]),
        .random = kl_random_start(batch->seed, batch->index),
    };
    monitor->batch = batch;
    monitor->result = result;
    monitor->patience = kl_patience(driver->setup.design, driver->setup.netlist);
    const bool ok = kl_run_batch(monitor);
    kl_sim_watch(driver->sims[worker], NULL, NULL);
    for (uint32_t lane = 0; lane < KL_LANE_COUNT; lane++) {
        free(monitor->flights[lane].started.items);
    }
    kl_bus_master_free(monitor->pins.master);
    kl_reloader_free(monitor->pins.reloader);
    free(monitor);
    return ok;
}
