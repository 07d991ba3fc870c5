/* Turns a truth table into a short sequence of shapes. Common cells need just one. */
#ifndef KL_SIM_RECIPE_H
#define KL_SIM_RECIPE_H

#include "netlist/library.h"
#include "sim/shapes.h"

/* An operand is the constant 0 or 1, a variable, or the result of an earlier step. */
enum {
    KL_MAX_VARIABLES = KL_MAX_CELL_INPUTS + 1,
    KL_FIRST_VARIABLE = 2,
    KL_FIRST_STEP = KL_FIRST_VARIABLE + KL_MAX_VARIABLES
};

typedef struct {
    kl_shape shape;
    uint32_t operands[KL_MAX_ARITY];
} kl_recipe_step;

/* The last step gives the function's value. Release with free(recipe.items). */
typedef KL_LIST(kl_recipe_step) kl_recipe;

kl_recipe kl_recipe_for(kl_truth truth, uint32_t variable_count);
/* Whether the whole recipe is a one-operand `shape` of `variable`. */
bool kl_recipe_is(const kl_recipe *recipe, kl_shape shape, uint32_t variable);

#endif
