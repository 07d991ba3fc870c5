#include "flow/recipes.h"

/* Never give amap -m: its matching of multiplexers yields wrong netlists that look smaller. */

/* Keeps the structure of the source, so an XOR network stays as small as it was written. */
#define AS_WRITTEN "strash; amap"
/* Also chooses among equivalent structures, which leaves a prefix adder one. */
#define SMALL "strash; dch; amap -F 20"
/* Rewrites for size alone: an adder comes out as a ripple chain. */
#define SMALLEST "strash; dc2; dch; amap -F 20"
#define SMALL_BY_CUTS "strash; dch; map -a"
/* Within 15% of the least depth. */
#define NEARLY_FAST "strash; &get -n; &dch; &nf -R 15; &put"
/* These two double an XOR network for little gain, which the weight of area then refuses. */
#define FAST "strash; dch; map"
#define REBALANCED "strash; &get -n; &sopb; &st; &dch; &nf; &put"

static const kl_recipes by_goal[] = {
    [KL_GOAL_AREA] = {{AS_WRITTEN, SMALL, SMALLEST, SMALL_BY_CUTS}, 0},
    [KL_GOAL_BALANCED] = {{AS_WRITTEN, SMALL, NEARLY_FAST}, 0.5},
    [KL_GOAL_SPEED] = {{AS_WRITTEN, NEARLY_FAST, FAST, REBALANCED}, 2},
};

const kl_recipes kl_quick_recipes = {{"strash; &get -n; &nf -R 10000; &put"}, 0};

const kl_recipes *kl_recipes_for(kl_goal goal)
{
    return &by_goal[goal];
}
