#include "sim/timed/program.h"

#include <math.h>
#include <stdlib.h>

#include "sim/timed/description.h"

enum {
    /* An edge of the mean signal takes this many quanta. */
    TYPICAL_QUANTA = 128 * KL_LEAST_FACTOR
};

static double pulse_size_pj(const kl_by_edge *energy_pj)
{
    return fabs(energy_pj->of[KL_RISE]) + fabs(energy_pj->of[KL_FALL]);
}

static void choose_quantum(kl_power_program *program, const kl_annotation *annotation)
{
    double pulses_pj = 0;
    uint32_t edges = 0;
    bool has_negative = false;
    for (uint32_t signal = 0; signal < annotation->signal_count; signal++) {
        const kl_by_edge *energy_pj = &annotation->energy_pj[signal];
        if (!annotation->is_clock[signal] && pulse_size_pj(energy_pj) > 0) {
            pulses_pj += pulse_size_pj(energy_pj);
            edges += KL_EDGES;
            has_negative |= energy_pj->of[KL_RISE] < 0 || energy_pj->of[KL_FALL] < 0;
        }
    }
    program->quantum_pj = (edges > 0 ? pulses_pj / edges : 1) / TYPICAL_QUANTA;
    const double most_pj = pulses_pj * program->half_steps;
    program->layout = kl_bin_layout_for(most_pj / program->quantum_pj, has_negative);
}

static void assign_bins(const kl_power_program *program, const kl_annotation *annotation,
                        const kl_timed_pass *pass)
{
    for (size_t node = 0; node < pass->nodes.count; node++) {
        if (pass->signals[node] != KL_NONE) {
            const kl_by_edge *energy_pj = &annotation->energy_pj[pass->signals[node]];
            const double rise = energy_pj->of[KL_RISE] / program->quantum_pj;
            const double fall = energy_pj->of[KL_FALL] / program->quantum_pj;
            uint16_t *bins = pass->nodes.items[node].bins;
            bins[KL_RISE] = kl_bin_of(program->layout, rise);
            bins[KL_FALL] = kl_bin_of(program->layout, fall);
            bins[KL_WHOLE_PULSE] = kl_bin_of(program->layout, rise + fall);
        }
    }
}

static void list_clocks(kl_power_program *program, const kl_annotation *annotation,
                        const bool *counted)
{
    for (uint32_t signal = 0; signal < annotation->signal_count; signal++) {
        if (annotation->is_clock[signal] && (!counted || counted[signal])) {
            const double *energy_pj = annotation->energy_pj[signal].of;
            const bool inverted = program->halves == 1 &&
                                  signal < annotation->netlist->nets.count &&
                                  !(annotation->roles[signal].rises & 1);
            KL_PUSH(program->clocks,
                    (kl_clock_signal){signal,
                                      {llround(energy_pj[KL_RISE] / program->quantum_pj),
                                       llround(energy_pj[KL_FALL] / program->quantum_pj)},
                                      inverted});
        }
    }
}

static void divide_into_samples(kl_power_program *program)
{
    const uint32_t count = program->half_steps / 2;
    for (uint32_t half = 0; half < program->halves; half++) {
        kl_step_pair *pairs = program->pairs[half] = kl_alloc(count, sizeof *pairs);
        for (uint32_t pair = count; pair-- > 0;) {
            const uint32_t sample =
                (half * count + pair) * program->samples / (program->halves * count);
            const bool goes_on = pair + 1 < count && pairs[pair + 1].sample == sample;
            pairs[pair].sample = (uint16_t)sample;
            pairs[pair].sample_end =
                goes_on ? pairs[pair + 1].sample_end : (uint16_t)(2 * pair + 2);
        }
    }
}

static bool plan_passes(kl_power_program *program, const kl_annotation *annotation,
                        const bool *counted, kl_error *error)
{
    bool *measured = kl_alloc(annotation->signal_count, sizeof *measured);
    for (uint32_t signal = 0; signal < annotation->signal_count; signal++) {
        measured[signal] = !annotation->is_clock[signal] && (!counted || counted[signal]);
    }
    bool ok = true;
    program->half_steps = 2;
    for (uint32_t half = 0; ok && half < program->halves; half++) {
        kl_timed_pass *pass = &program->passes[half];
        const kl_timed_circuit circuit = kl_timed_circuit_of(annotation, program->delays, half);
        ok = kl_plan_pass(pass, annotation, &circuit, measured, error);
        program->half_steps = KL_MAX(program->half_steps, pass->last_step + pass->last_step % 2);
        free(circuit.graph.items);
        free(circuit.delays.items);
    }
    free(measured);
    return ok;
}

static bool compile(kl_power_program *program, const kl_power_setup *setup,
                    kl_annotation *annotation, kl_error *error)
{
    program->halves = annotation->halves;
    if (!plan_passes(program, annotation, setup->counted, error)) {
        return false;
    }
    program->step_ns = kl_step_ns(annotation, program->delays);
    choose_quantum(program, annotation);
    for (uint32_t half = 0; half < program->halves; half++) {
        assign_bins(program, annotation, &program->passes[half]);
    }
    list_clocks(program, annotation, setup->counted);
    divide_into_samples(program);
    program->description = kl_describe_power(setup, annotation->warning != NULL);
    program->warning = kl_power_warning_of(setup->netlist, annotation->warning);
    program->toggle_energy = annotation->toggle_energy;
    annotation->toggle_energy = NULL;
    return true;
}

kl_power_program *kl_power_compile(const kl_power_setup *setup, kl_error *error)
{
    if (setup->samples_per_cycle > KL_MAX_SAMPLES_PER_CYCLE) {
        kl_error_set(error, KL_BAD_INPUT, "a cycle can have %d samples at most",
                     KL_MAX_SAMPLES_PER_CYCLE);
        return NULL;
    }
    kl_power_program *program = kl_alloc(1, sizeof *program);
    program->delays = setup->model.delays;
    program->samples = KL_MAX(setup->samples_per_cycle, 1);
    kl_annotation annotation;
    const bool ok =
        kl_annotate(&annotation, setup, error) && compile(program, setup, &annotation, error);
    kl_annotation_free(&annotation);
    if (!ok) {
        kl_power_program_free(program);
        return NULL;
    }
    return program;
}

void kl_power_program_free(kl_power_program *program)
{
    if (!program) {
        return;
    }
    for (uint32_t half = 0; half < KL_HALF_COUNT; half++) {
        kl_timed_pass_free(&program->passes[half]);
        free(program->pairs[half]);
    }
    free(program->clocks.items);
    kl_toggle_energy_free(program->toggle_energy);
    free(program->description);
    free(program->warning);
    free(program);
}

double kl_power_quantum_pj(const kl_power_program *program)
{
    return program->quantum_pj;
}

const char *kl_power_description(const kl_power_program *program)
{
    return program->description;
}

const char *kl_power_warning(const kl_power_program *program)
{
    return program->warning;
}

const kl_toggle_energy *kl_power_toggle_energy(const kl_power_program *program)
{
    return program->toggle_energy;
}
