/* What the files behind master.h share. */
#ifndef KL_DRIVE_BUS_MASTER_PARTS_H
#define KL_DRIVE_BUS_MASTER_PARTS_H

#include "drive/bus/cohort.h"
#include "drive/bus/master.h"

struct kl_bus_master {
    const kl_design *design;
    kl_bus_side side;
    kl_cohorts running;
    kl_cohorts spare;
    kl_cohorts paused; /* taken out of `running` for this cycle */
    const kl_traffic *traffic;
    kl_pauses pauses;
    kl_lanes idle; /* in the coming cycle */
    kl_lanes finishing;
    char *failure;
};

static inline bool kl_master_is_pausing(const kl_bus_master *master)
{
    return master->traffic && master->traffic->longest_pause > 0;
}

/* Lets the group's lanes run in the next cycle. */
void kl_master_keep(kl_bus_master *master, kl_cohort group);
/* Sends lanes to a word, or on past the steps that are not for them. */
void kl_master_enter(kl_bus_master *master, kl_lanes lanes, uint32_t index);

#endif
