#include "sim/lowering.h"

const kl_recipe *kl_lowering_recipes(const kl_lowering *lower, const kl_cell *cell)
{
    kl_recipe **recipes = &lower->recipes[cell - lower->netlist->library->cells];
    if (*recipes) {
        return *recipes;
    }
    const uint32_t count = KL_RECIPE_FIRST_OUTPUT + cell->output_count;
    *recipes = kl_alloc(count, sizeof **recipes);
    const kl_truth state_truths[] = {cell->next_state, cell->clear, cell->preset};
    const kl_pin *outputs = cell->pins + cell->input_count;
    const uint32_t variable_count = cell->input_count + (cell->kind != KL_CELL_GATE);
    for (uint32_t i = 0; i < count; i++) {
        const kl_truth truth = i < KL_RECIPE_FIRST_OUTPUT
                                   ? state_truths[i]
                                   : outputs[i - KL_RECIPE_FIRST_OUTPUT].function;
        if (truth) {
            (*recipes)[i] = kl_recipe_for(truth, variable_count);
        }
    }
    return *recipes;
}

uint32_t kl_lowering_add_node(const kl_lowering *lower)
{
    return kl_graph_put(lower->graph, KL_NONE, (kl_node){.phase = KL_PHASE_NEVER});
}
