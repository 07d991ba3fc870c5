#include "mcu/replay.h"

#include <stdio.h>
#include <string.h>

/* The places where values meet: the registers, and then these. */
enum {
    PLACE_RESULT = KL_REAL_REGISTERS,
    PLACE_BUS,
    PLACE_FIRST_PORT,
    PLACE_COUNT = PLACE_FIRST_PORT + KL_PORTS,
    MOST_MEETINGS = 3 + KL_PORTS,
};

typedef struct {
    uint32_t value;
    const kl_step *source;
} holding;

typedef struct {
    uint32_t model;
    uint32_t place;
    holding before;
    uint32_t after;
} meeting;

static meeting meet(holding *held, uint32_t model, uint32_t place, const kl_step *step,
                    uint32_t value)
{
    const meeting met = {model, place, held[place], value};
    held[place] = (holding){value, step};
    return met;
}

/* Lists the step's meetings, and moves `held` on. */
static uint32_t replay_step(const kl_step *step, holding *held, meeting *meetings)
{
    uint32_t count = 0;
    if (step->traits & KL_STEP_HAS_RESULT) {
        meetings[count++] = (meeting){KL_LEAK_WEIGHT, PLACE_RESULT, {0}, step->result};
    }
    if (step->target < KL_REAL_REGISTERS) {
        held[step->target].value = step->before;
        meetings[count++] = meet(held, KL_LEAK_REGISTER, step->target, step, step->result);
    }
    if (step->traits & (KL_STEP_LOADS | KL_STEP_STORES)) {
        meetings[count++] = meet(held, KL_LEAK_BUS, PLACE_BUS, step, step->bus);
    }
    for (uint32_t port = 0; port < KL_PORTS; port++) {
        if (step->sources[port] < KL_REAL_REGISTERS) {
            meetings[count++] =
                meet(held, KL_LEAK_OPERANDS, PLACE_FIRST_PORT + port, step, step->operands[port]);
        }
    }
    return count;
}

/* Which of its step's samples a chosen model adds to. */
static uint32_t slot_of(const kl_leak_settings *settings, uint32_t model)
{
    return settings->apart ? (uint32_t)__builtin_popcount(settings->models & (model - 1)) : 0;
}

void kl_replay_samples(const kl_step_log *log, const kl_leak_settings *settings, int16_t *samples)
{
    holding held[PLACE_COUNT] = {0};
    const uint32_t per_step = kl_leak_samples_per_step(settings);
    const size_t end = KL_MIN(log->steps.count, settings->first_step + settings->step_count);
    memset(samples, 0, kl_leak_sample_count(settings) * sizeof *samples);
    for (size_t step = 0; step < end; step++) {
        meeting meetings[MOST_MEETINGS];
        const uint32_t count = replay_step(&log->steps.items[step], held, meetings);
        for (const meeting *met = meetings; step >= settings->first_step && met < meetings + count;
             met++) {
            if (met->model & settings->models) {
                int16_t *sample = &samples[(step - settings->first_step) * per_step +
                                           slot_of(settings, met->model)];
                *sample = (int16_t)(*sample + __builtin_popcount(met->before.value ^ met->after));
            }
        }
    }
}

static kl_leak_meeting describe(const kl_cpu *cpu, const meeting *met)
{
    kl_leak_meeting described = {
        .model = met->model,
        .before = met->before.value,
        .after = met->after,
        .has_source = met->before.source != NULL,
        .source_address = met->before.source ? met->before.source->address : 0,
    };
    char *where = described.where;
    if (met->place < KL_REAL_REGISTERS) {
        snprintf(where, sizeof described.where, "%s", kl_cpu_register_name(cpu, met->place).text);
    } else if (met->place < PLACE_FIRST_PORT) {
        snprintf(where, sizeof described.where, "%s", met->place == PLACE_BUS ? "bus" : "result");
    } else {
        snprintf(where, sizeof described.where, "operand %c",
                 (int)('1' + met->place - PLACE_FIRST_PORT));
    }
    return described;
}

kl_leak_cause kl_replay_cause(const kl_cpu *cpu, const kl_step_log *log,
                              const kl_leak_settings *settings, size_t sample)
{
    const uint32_t per_step = kl_leak_samples_per_step(settings);
    kl_leak_cause cause = {.step = settings->first_step + sample / per_step};
    holding held[PLACE_COUNT] = {0};
    meeting meetings[MOST_MEETINGS];
    uint32_t count = 0;
    for (size_t step = 0; step <= cause.step; step++) {
        count = replay_step(&log->steps.items[step], held, meetings);
        cause.instruction += step > 0 && (log->steps.items[step].traits & KL_STEP_BEGINS);
    }
    cause.address = log->steps.items[cause.step].address;
    for (const meeting *met = meetings; met < meetings + count; met++) {
        if ((met->model & settings->models) && slot_of(settings, met->model) == sample % per_step) {
            cause.meetings[cause.meeting_count++] = describe(cpu, met);
        }
    }
    return cause;
}
