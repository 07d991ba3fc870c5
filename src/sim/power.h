/* The power meter: the energy of every transition, glitches included, in each of a simulator's
 * runs and several times a cycle. docs/power.md has the method. */
#ifndef KL_SIM_POWER_H
#define KL_SIM_POWER_H

#include "sim/sim.h"

typedef enum {
    KL_DELAYS_GRID, /* each cell's delay from the library's tables, on a time grid */
    KL_DELAYS_UNIT, /* one step for every cell: faster */
    KL_DELAYS_NONE, /* no glitches, so a net toggles once at most: the fastest */
} kl_delay_model;

/* What the user chooses. All zero is the default. */
typedef struct {
    kl_delay_model delays;
    const char *spef_path; /* routed wires in place of the library's wire loads, or NULL */
} kl_power_model;

/* "grid", "unit" or "none". */
const char *kl_delay_model_name(kl_delay_model delays);

enum {
    KL_MAX_SAMPLES_PER_CYCLE = 64
};

typedef struct {
    const kl_netlist *netlist; /* must outlive the program */
    kl_net clock;              /* KL_NONE for a design without one */
    kl_power_model model;
    /* Equal parts of the time from the clock's edge until the last net may settle; 0 means 1. */
    uint32_t samples_per_cycle;
    /* For each signal (see sim/signals.h), whether its energy counts; NULL for all. */
    const bool *counted;
} kl_power_setup;

/* Delays and energies, compiled. It never changes, so threads may share it. */
typedef struct kl_power_program kl_power_program;

/* What cannot be simulated is bad input, and so is a SPEF file that does not fit. */
kl_power_program *kl_power_compile(const kl_power_setup *setup, kl_error *error);
void kl_power_program_free(kl_power_program *program);

/* The unit of a meter's energies. */
double kl_power_quantum_pj(const kl_power_program *program);
/* What the energies cover, as a sentence. */
const char *kl_power_description(const kl_power_program *program);
/* What the user should be told on standard error, such as nets that a SPEF file lacks; or NULL. */
const char *kl_power_warning(const kl_power_program *program);
/* The mean of a rise and a fall of each pin and net, with the model's wires. */
const kl_toggle_energy *kl_power_toggle_energy(const kl_power_program *program);

/* One thread's meter. */
typedef struct kl_power_meter kl_power_meter;

/* `portable` avoids AVX2, and changes no result. */
kl_power_meter *kl_power_meter_new(const kl_power_program *program, bool portable);
void kl_power_meter_free(kl_power_meter *meter);

/* A watcher, with the meter as its context: kl_sim_watch(sim, kl_power_watch, meter). It measures
 * the changes since the last call of this or of kl_power_skip(), so call one of the two at every
 * settling. */
void kl_power_watch(void *context, const kl_sim *sim, uint32_t half);
/* A much faster watcher that only keeps up with the values, for cycles of no interest. It is
 * enough to call it for the last cycle before one that is measured. */
void kl_power_skip(void *context, const kl_sim *sim, uint32_t half);

/* Once kl_sim_cycle() has returned: the energy in one sample of that cycle, for each of the
 * KL_LANE_COUNT lanes, in quanta. Leakage is left out. */
const int64_t *kl_power_energies(const kl_power_meter *meter, uint32_t sample);

/* What each counted signal does in some of the lanes. The arrays are the caller's, have an entry
 * for each signal, are added to, and may be NULL. */
typedef struct {
    kl_lanes lanes;
    uint32_t sample; /* KL_NONE for the whole cycle */
    uint64_t *toggles;
    double *energy_pj;
} kl_power_census;

/* The cycles measured from now on also add to each census, which makes them slower. The list is
 * borrowed until the next call; a count of 0 ends it. */
void kl_power_take_census(kl_power_meter *meter, const kl_power_census *list, size_t count);

#endif
