/* What ABC tries on each module for a goal, and how the winner is chosen. */
#ifndef KL_FLOW_RECIPES_H
#define KL_FLOW_RECIPES_H

#include "flow/settings.h"

enum {
    KL_MAX_RECIPES = 8
};

typedef struct {
    const char *scripts[KL_MAX_RECIPES + 1]; /* ends with NULL */
    double delay_weight; /* the result with the least area * delay^weight wins */
} kl_recipes;

const kl_recipes *kl_recipes_for(kl_goal goal);

/* One quick script, for netlists that are only simulated. */
extern const kl_recipes kl_quick_recipes;

#endif
