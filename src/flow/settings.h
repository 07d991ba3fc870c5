/* What the user asks of synthesis. */
#ifndef KL_FLOW_SETTINGS_H
#define KL_FLOW_SETTINGS_H

#include <stdint.h>

#include "base/error.h"

typedef enum {
    KL_GOAL_BALANCED, /* the default */
    KL_GOAL_AREA,
    KL_GOAL_SPEED,
} kl_goal;

/* {0} is the default, on one thread. */
typedef struct {
    kl_goal goal;
    bool flatten;     /* optimise the whole design at once, which is slow */
    double period_ns; /* search for the smallest netlist that meets this; 0 for no search */
    bool fmax;        /* search for the fastest netlist */
    uint32_t threads;
} kl_synthesis_settings;

const char *kl_goal_name(kl_goal goal);
/* An unknown name is bad input, and the message lists the goals. */
bool kl_goal_find(const char *name, kl_goal *goal, kl_error *error);

#endif
