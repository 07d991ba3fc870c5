#include "drive/bus/master.h"

#include <stdlib.h>
#include <string.h>

#include "drive/bus/master_parts.h"
#include "drive/bus/serial.h"
#include "drive/bus/tables.h"

kl_bus_master *kl_bus_master_new(const kl_design *design, const kl_binding *binding, kl_sim *sim)
{
    if (!binding->script) {
        return NULL;
    }
    kl_bus_master *master = kl_alloc(1, sizeof *master);
    *master = (kl_bus_master){.design = design, .side = {.binding = binding, .sim = sim}};
    master->side.values = kl_alloc(binding->value_net_count, sizeof *master->side.values);
    master->side.received = kl_alloc(binding->value_net_count, sizeof *master->side.received);
    return master;
}

void kl_bus_master_free(kl_bus_master *master)
{
    if (master) {
        free(master->side.values);
        free(master->side.received);
        free(master->running.items);
        free(master->spare.items);
        free(master->paused.items);
        free(master->failure);
        free(master);
    }
}

kl_lanes *kl_bus_master_value(const kl_bus_master *master, kl_net net)
{
    return kl_side_value(&master->side, net);
}

kl_lanes kl_bus_master_received(const kl_bus_master *master, kl_net net)
{
    return master->side.received[net - master->side.binding->first_value_net];
}

kl_lanes kl_bus_master_coming(const kl_bus_master *master, kl_net net)
{
    return net == master->side.binding->ready ? master->idle : master->finishing;
}

const char *kl_bus_master_failure(const kl_bus_master *master)
{
    return master->failure;
}

void kl_bus_master_set_traffic(kl_bus_master *master, const kl_traffic *traffic)
{
    master->traffic = traffic;
    if (traffic) {
        kl_pauses_start(&master->pauses, traffic);
    }
}

void kl_bus_master_power_up(kl_bus_master *master)
{
    memset(master->side.values, 0,
           master->side.binding->value_net_count * sizeof *master->side.values);
    master->running.count = 0;
    master->idle = master->finishing = kl_lanes_all(false);
    free(master->failure);
    master->failure = NULL;
    kl_lower_pins(&master->side, master->design->bus_count, KL_PIN_WRITE_DATA);
}

void kl_bus_master_end_reset(kl_bus_master *master)
{
    kl_master_enter(master, kl_lanes_all(true),
                    master->side.binding->script->first_moves[KL_STEPS_AFTER_RESET]);
}

static void forget_received(kl_bus_master *master, kl_lanes lanes)
{
    for (uint32_t i = 0; i < master->side.binding->value_net_count; i++) {
        master->side.received[i] = kl_lanes_without(master->side.received[i], lanes);
    }
}

static void take_order(kl_bus_master *master, kl_net strobe, kl_step_list list)
{
    const kl_lanes lanes = strobe == KL_NONE
                               ? kl_lanes_all(false)
                               : kl_lanes_and(*kl_bus_master_value(master, strobe), master->idle);
    if (!kl_lanes_any(&lanes)) {
        return;
    }
    master->idle = kl_lanes_without(master->idle, lanes);
    forget_received(master, lanes);
    if (list == KL_STEPS_FOR_A_KEY && master->design->reload) {
        kl_spell_out_key(master->design, &master->side, &lanes);
    }
    kl_master_enter(master, lanes, master->side.binding->script->first_moves[list]);
}

/* A reader may lower its ready at any time, but a word once offered must stay. */
static bool may_pause(const kl_bus_master *master, const kl_cohort *group)
{
    const kl_move *move = &master->side.binding->script->moves[group->move];
    return move->phase && master->design->buses[move->step->bus].protocol->streams &&
           move->bus->pins[move->phase->handshakes[0].raised[0]].width > 0 &&
           (move->step->kind != KL_STEP_WRITE || group->cycles == 0);
}

static void pause_resting_lanes(kl_bus_master *master, kl_cohort *group)
{
    kl_cohort resting = *group;
    resting.lanes = kl_lanes_and(group->lanes, master->pauses.resting);
    if (kl_lanes_any(&resting.lanes) && may_pause(master, group)) {
        kl_drive_noise(master->side.sim, &master->pauses.random,
                       &master->side.binding->script->moves[group->move], resting.lanes);
        KL_PUSH(master->paused, resting);
        group->lanes = kl_lanes_without(group->lanes, resting.lanes);
    }
}

void kl_bus_master_drive(kl_bus_master *master)
{
    const kl_binding *binding = master->side.binding;
    *kl_bus_master_value(master, binding->ready) = master->idle;
    *kl_bus_master_value(master, binding->done) = master->finishing;
    master->finishing = kl_lanes_all(false);
    take_order(master, binding->key_load, KL_STEPS_FOR_A_KEY);
    take_order(master, binding->start, KL_STEPS_FOR_A_BLOCK);
    kl_lower_pins(&master->side, master->design->bus_count, KL_PIN_BYTE_ENABLES);
    if (kl_master_is_pausing(master)) {
        kl_pauses_advance(&master->pauses);
    }
    for (size_t i = 0; i < master->running.count; i++) {
        kl_cohort *group = &master->running.items[i];
        if (kl_master_is_pausing(master)) {
            pause_resting_lanes(master, group);
        }
        if (kl_is_serial(&binding->script->moves[group->move])) {
            kl_drive_frame(&master->side, group);
        } else if (kl_lanes_any(&group->lanes)) {
            kl_drive_cohort(&master->side, master->traffic, group);
        }
    }
}
