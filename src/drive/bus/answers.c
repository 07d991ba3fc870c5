/* Moves lanes on by what the design answered in a cycle. Declared in master.h. */
#include <inttypes.h>

#include "drive/bus/master_parts.h"
#include "drive/bus/serial.h"
#include "drive/bus/wires.h"

static void fail(kl_bus_master *master, const kl_move *move, kl_lanes lanes, bool timed_out)
{
    if (master->failure || !kl_lanes_any(&lanes)) {
        return;
    }
    kl_text text = {0};
    kl_text_printf(&text, "the %s", kl_step_kind_name(move->step->kind));
    if (move->step->has_address) {
        kl_text_printf(&text, " at 0x%" PRIx64, move->address);
    }
    kl_text_printf(&text, " on line %u of design.json ", move->step->line);
    if (timed_out) {
        kl_text_printf(&text,
                       "did not end in %u cycles; if it may take longer, set its \"timeout\"",
                       move->step->cycles);
    } else {
        kl_text_add(&text, "was answered with an error");
    }
    master->failure = text.bytes;
}

/* The word goes on in the next cycle, if it has time left. */
static void go_on(kl_bus_master *master, kl_cohort group)
{
    const kl_move *move = &master->side.binding->script->moves[group.move];
    if (group.cycles < move->step->cycles) {
        kl_master_keep(master, group);
    } else {
        fail(master, move, group.lanes, true);
    }
}

static void end_word(kl_bus_master *master, kl_cohort group)
{
    const kl_move *move = &master->side.binding->script->moves[group.move];
    const kl_bus_step *step = move->step;
    kl_lanes over = group.lanes;
    if (step->kind == KL_STEP_IDLE) {
        over = kl_lanes_and(over, kl_lanes_all(group.cycles == step->cycles));
    } else if (step->kind == KL_STEP_POLL || step->kind == KL_STEP_WAIT) {
        over = kl_lanes_and(over, kl_matching_lanes(&master->side, move));
    }
    if (step->kind == KL_STEP_READ) {
        kl_store_word(&master->side, move, over);
    }
    const kl_lanes ended = kl_lanes_at_end(master->traffic, move, over);
    kl_master_enter(master, ended, move->after_step);
    kl_master_enter(master, kl_lanes_without(over, ended), group.move + 1);
    go_on(master,
          (kl_cohort){kl_lanes_without(group.lanes, over), move->first_of_word, group.cycles, 0});
}

static void end_move(kl_bus_master *master, kl_cohort group)
{
    const kl_move *move = &master->side.binding->script->moves[group.move];
    if (move->phase || kl_is_serial(move)) {
        const kl_lanes errors =
            move->phase ? kl_wires_any(master->side.sim, &move->bus->pins[move->phase->error])
                        : kl_refused_frames(&master->side);
        fail(master, move, kl_lanes_and(group.lanes, errors), false);
        group.lanes = kl_lanes_without(group.lanes, errors);
    }
    if (move->ends_word) {
        end_word(master, group);
    } else {
        go_on(master, (kl_cohort){group.lanes, group.move + 1, group.cycles, 0});
    }
}

/* Splits the cohort by which of its handshakes, from this one on, have ended. */
static void observe_cohort(kl_bus_master *master, kl_cohort group, uint32_t handshake)
{
    const kl_move *move = &master->side.binding->script->moves[group.move];
    if (!kl_lanes_any(&group.lanes)) {
        return;
    }
    if (!move->phase || group.shaken == (1U << KL_MAX_HANDSHAKES) - 1) {
        end_move(master, group);
    } else if (handshake == KL_MAX_HANDSHAKES) {
        go_on(master, group);
    } else {
        const kl_lanes answers = kl_answering_lanes(master->side.sim, move, handshake);
        kl_cohort answered = group;
        answered.lanes = kl_lanes_and(group.lanes, answers);
        answered.shaken |= 1U << handshake;
        group.lanes = kl_lanes_without(group.lanes, answers);
        observe_cohort(master, answered, handshake + 1);
        observe_cohort(master, group, handshake + 1);
    }
}

void kl_bus_master_observe(kl_bus_master *master)
{
    const kl_cohorts observed = master->running;
    master->running = master->spare;
    master->running.count = 0;
    for (size_t i = 0; i < observed.count; i++) {
        kl_cohort group = observed.items[i];
        group.cycles++;
        if (kl_is_serial(&master->side.binding->script->moves[group.move]) &&
            !kl_follow_frame(&master->side, &group)) {
            go_on(master, group);
        } else {
            observe_cohort(master, group, 0);
        }
    }
    master->spare = observed;
    for (size_t i = 0; i < master->paused.count; i++) {
        kl_master_keep(master, master->paused.items[i]);
    }
    master->paused.count = 0;
}
