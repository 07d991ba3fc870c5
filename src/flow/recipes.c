#include "flow/recipes.h"

static const kl_recipes by_goal[] = {
    [KL_GOAL_AREA] = {{"strash; dch; map -a", "strash; dc2; &get -n; &dch; &nf -R 10000; &put"}, 0},
    [KL_GOAL_BALANCED] = {{"strash; &get -n; &nf; &put", "strash; dch; map -a"}, 0.5},
    [KL_GOAL_SPEED] = {{"strash; &get -n; &dch; &nf; &put", "strash; dch; map"}, 4},
};

const kl_recipes kl_quick_recipes = {{"strash; &get -n; &nf -R 10000 -C 4 -F 1 -A 1; &put"}, 0};

const kl_recipes *kl_recipes_for(kl_goal goal)
{
    return &by_goal[goal];
}
