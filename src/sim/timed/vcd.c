#include "sim/vcd.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>

#include "base/file.h"
#include "sim/timed/meter.h"
#include "sim/timed/vcd_names.h"

typedef struct {
    uint64_t time_ps; /* since the half began */
    kl_net net;
    bool value;
} change;

struct kl_vcd {
    kl_vcd_setup setup;
    kl_output_file file;
    kl_power_program *program;
    kl_power_meter *meter;
    kl_vcd_layout layout;
    KL_LIST(uint32_t) * variables_of; /* for each net */
    bool *values;                     /* for each net */
    bool *is_due;                     /* for each variable: it is in `due` */
    KL_LIST(uint32_t) due;
    KL_LIST(change) changes;
    uint64_t step_ps;
    uint64_t period_ps;
    uint64_t now_ps; /* the start of the coming half */
};

/* Without delays, every net changes at the clock's edge. */
static uint64_t time_of(const kl_vcd *vcd, int32_t step)
{
    return vcd->setup.model.delays == KL_DELAYS_NONE ? 0 : (uint64_t)(step - 1) * vcd->step_ps;
}

static void note_wave(void *context, uint32_t signal, kl_wave wave, const kl_vector *vectors)
{
    kl_vcd *vcd = context;
    const uint32_t word = vcd->setup.lane / 64;
    const uint64_t bit = (uint64_t)1 << (vcd->setup.lane % 64);
    const uint16_t start = (uint16_t)wave.start;
    const kl_vector *at = &vectors[wave.origin + start];
    for (int32_t step = wave.start + 1; signal < vcd->setup.netlist->nets.count && step <= wave.end;
         step++, at++) {
        if ((at[0][word] ^ at[1][word]) & bit) {
            KL_PUSH(vcd->changes, (change){time_of(vcd, step), signal, at[1][word] & bit});
        }
    }
}

static void note_clocks(kl_vcd *vcd, const kl_sim *sim)
{
    for (size_t i = 0; i < vcd->program->clocks.count; i++) {
        const uint32_t signal = vcd->program->clocks.items[i].signal;
        const bool value = kl_lane_get(kl_sim_value(sim, signal), vcd->setup.lane);
        if (signal >= vcd->setup.netlist->nets.count) {
            continue;
        }
        if (vcd->program->halves > 1) {
            KL_PUSH(vcd->changes, (change){0, signal, value});
        } else if (value) {
            const bool inverted = vcd->program->clocks.items[i].inverted;
            KL_PUSH(vcd->changes, (change){0, signal, !inverted});
            KL_PUSH(vcd->changes, (change){vcd->period_ps / 2, signal, inverted});
        }
    }
}

static void put_value(const kl_vcd *vcd, uint32_t index)
{
    FILE *stream = vcd->file.stream;
    const kl_vcd_variable variable = vcd->layout.variables.items[index];
    fputs(variable.width > 1 ? "b" : "", stream);
    for (uint32_t bit = 0; bit < variable.width; bit++) {
        putc('0' + vcd->values[vcd->layout.nets.items[variable.first + bit]], stream);
    }
    fputs(variable.width > 1 ? " " : "", stream);
    kl_vcd_put_code(index, stream);
    putc('\n', stream);
}

static void apply_change(kl_vcd *vcd, change next)
{
    for (size_t i = 0; vcd->values[next.net] != next.value && i < vcd->variables_of[next.net].count;
         i++) {
        const uint32_t variable = vcd->variables_of[next.net].items[i];
        if (!vcd->is_due[variable]) {
            vcd->is_due[variable] = true;
            KL_PUSH(vcd->due, variable);
        }
    }
    vcd->values[next.net] = next.value;
}

static void put_instant(kl_vcd *vcd, uint64_t time_ps)
{
    if (vcd->due.count > 0) {
        fprintf(vcd->file.stream, "#%" PRIu64 "\n", time_ps);
    }
    for (size_t i = 0; i < vcd->due.count; i++) {
        put_value(vcd, vcd->due.items[i]);
        vcd->is_due[vcd->due.items[i]] = false;
    }
    vcd->due.count = 0;
}

static int compare_changes(const void *first, const void *second)
{
    const change *left = first;
    const change *right = second;
    if (left->time_ps != right->time_ps) {
        return left->time_ps < right->time_ps ? -1 : 1;
    }
    return (left->net > right->net) - (left->net < right->net);
}

static void put_changes(kl_vcd *vcd)
{
    change *changes = vcd->changes.items;
    if (vcd->changes.count > 0) {
        qsort(changes, vcd->changes.count, sizeof *changes, compare_changes);
    }
    for (size_t i = 0; i < vcd->changes.count; i++) {
        apply_change(vcd, changes[i]);
        if (i + 1 == vcd->changes.count || changes[i + 1].time_ps != changes[i].time_ps) {
            put_instant(vcd, vcd->now_ps + changes[i].time_ps);
        }
    }
    vcd->changes.count = 0;
}

static void put_initial_values(kl_vcd *vcd, const kl_sim *sim)
{
    for (size_t i = 0; i < vcd->layout.nets.count; i++) {
        const kl_net net = vcd->layout.nets.items[i];
        vcd->values[net] = kl_lane_get(kl_sim_value(sim, net), vcd->setup.lane);
    }
    for (size_t i = 0; vcd->program->halves == 1 && i < vcd->program->clocks.count; i++) {
        const kl_clock_signal *clock = &vcd->program->clocks.items[i];
        if (clock->signal < vcd->setup.netlist->nets.count) {
            vcd->values[clock->signal] = clock->inverted;
        }
    }
    fputs("#0\n$dumpvars\n", vcd->file.stream);
    for (uint32_t variable = 0; variable < vcd->layout.variables.count; variable++) {
        put_value(vcd, variable);
    }
    fputs("$end\n", vcd->file.stream);
}

void kl_vcd_watch(void *context, const kl_sim *sim, uint32_t half)
{
    kl_vcd *vcd = context;
    if (vcd->now_ps == 0) {
        kl_power_skip(vcd->meter, sim, half);
        put_initial_values(vcd, sim);
    } else {
        kl_power_watch(vcd->meter, sim, half);
        note_clocks(vcd, sim);
        put_changes(vcd);
    }
    vcd->now_ps += vcd->period_ps / vcd->program->halves;
}

static void put_header(kl_vcd *vcd)
{
    fprintf(vcd->file.stream,
            "$version Keylathe $end\n"
            "$comment Delay model: %s. Cycle n begins at n times %" PRIu64 " ps. $end\n"
            "$timescale 1ps $end\n",
            kl_delay_model_name(vcd->setup.model.delays), vcd->period_ps);
    vcd->layout = kl_vcd_declare(vcd->setup.netlist, vcd->file.stream);
    fputs("$enddefinitions $end\n", vcd->file.stream);
    for (uint32_t index = 0; index < vcd->layout.variables.count; index++) {
        const kl_vcd_variable variable = vcd->layout.variables.items[index];
        for (uint32_t bit = 0; bit < variable.width; bit++) {
            KL_PUSH(vcd->variables_of[vcd->layout.nets.items[variable.first + bit]], index);
        }
    }
    vcd->is_due = kl_alloc(vcd->layout.variables.count, sizeof *vcd->is_due);
}

static void release(kl_vcd *vcd)
{
    for (size_t net = 0; net < vcd->setup.netlist->nets.count; net++) {
        free(vcd->variables_of[net].items);
    }
    kl_power_meter_free(vcd->meter);
    kl_power_program_free(vcd->program);
    free(vcd->layout.variables.items);
    free(vcd->layout.nets.items);
    free(vcd->variables_of);
    free(vcd->values);
    free(vcd->is_due);
    free(vcd->due.items);
    free(vcd->changes.items);
    free(vcd);
}

kl_vcd *kl_vcd_open(const char *path, const kl_vcd_setup *setup, kl_error *error)
{
    kl_vcd *vcd = kl_alloc(1, sizeof *vcd);
    vcd->setup = *setup;
    vcd->variables_of = kl_alloc(setup->netlist->nets.count, sizeof *vcd->variables_of);
    vcd->values = kl_alloc(setup->netlist->nets.count, sizeof *vcd->values);
    vcd->program = kl_power_compile(
        &(kl_power_setup){.netlist = setup->netlist, .clock = setup->clock, .model = setup->model},
        error);
    if (!vcd->program || !kl_output_open(&vcd->file, path, error)) {
        release(vcd);
        return NULL;
    }
    vcd->meter = kl_power_meter_new(vcd->program, false);
    vcd->meter->listener = note_wave;
    vcd->meter->listener_context = vcd;
    vcd->step_ps = (uint64_t)fmax(round(vcd->program->step_ns * 1000), 1);
    vcd->period_ps = vcd->step_ps * vcd->program->half_steps * vcd->program->halves;
    put_header(vcd);
    return vcd;
}

bool kl_vcd_close(kl_vcd *vcd, kl_error *error)
{
    fprintf(vcd->file.stream, "#%" PRIu64 "\n", vcd->now_ps);
    const bool ok = kl_output_commit(&vcd->file, error);
    release(vcd);
    return ok;
}
