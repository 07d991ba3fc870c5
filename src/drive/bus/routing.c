/* Sends lanes to their next moves. Declared in master_parts.h. */
#include "drive/bus/master_parts.h"

void kl_master_keep(kl_bus_master *master, kl_cohort group)
{
    if (kl_lanes_any(&group.lanes) &&
        !(kl_master_is_pausing(master) &&
          kl_join_waiting(master->side.binding->script, &master->running, &group))) {
        KL_PUSH(master->running, group);
    }
}

static kl_lanes lanes_meant(const kl_bus_master *master, kl_step_condition when)
{
    if (when == KL_WHEN_ALWAYS) {
        return kl_lanes_all(true);
    }
    const kl_net net = master->side.binding->decrypt;
    const kl_lanes decrypting = net < master->side.binding->first_value_net
                                    ? *kl_sim_input(master->side.sim, net)
                                    : *kl_side_value(&master->side, net);
    return when == KL_WHEN_DECRYPTING ? decrypting : kl_lanes_not(decrypting);
}

void kl_master_enter(kl_bus_master *master, kl_lanes lanes, uint32_t index)
{
    const kl_script *script = master->side.binding->script;
    for (; script->moves[index].step && kl_lanes_any(&lanes);
         index = script->moves[index].after_step) {
        const kl_lanes meant = lanes_meant(master, script->moves[index].step->when);
        kl_master_keep(master, (kl_cohort){.lanes = kl_lanes_and(lanes, meant), .move = index});
        lanes = kl_lanes_without(lanes, meant);
    }
    master->idle = kl_lanes_or(master->idle, lanes);
    if (index >= script->first_moves[KL_STEPS_FOR_A_BLOCK]) {
        master->finishing = kl_lanes_or(master->finishing, lanes);
    }
}
