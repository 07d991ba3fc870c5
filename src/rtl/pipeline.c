#include "rtl/pipeline.h"

#include <stdlib.h>

#include "rtl/balance.h"
#include "rtl/control.h"
#include "rtl/cutting.h"

static uint32_t distance(uint32_t a, uint32_t b)
{
    return a > b ? a - b : b - a;
}

/* Moves `best` to the end of an instance, at any depth, that is nearer to `wanted`. */
static void find_boundary(const kl_module *module, uint32_t offset, uint32_t wanted, uint32_t *best)
{
    kl_node_time *times = kl_node_times(module);
    for (size_t i = 0; i < module->nodes.count; i++) {
        const kl_node *node = &module->nodes.items[i];
        const uint32_t start = offset + times[i].start;
        const uint32_t end = offset + times[i].end;
        if (node->op == KL_OP_CALL && distance(end, wanted) < distance(*best, wanted)) {
            *best = end;
        }
        if (node->op == KL_OP_CALL && start < wanted && wanted < end) {
            find_boundary(node->callee, start, wanted, best);
        }
    }
    free(times);
}

/* A unit has far fewer wires at its ports than inside, so a cut moves up to a third of a stage to
 * fall between units. */
static kl_cut_set place_cuts(const kl_module *logic, const kl_pipeline_plan *plan)
{
    const uint32_t delay = kl_module_delay(logic);
    kl_cut_set cuts = {.steady_inputs = plan->steady_inputs,
                       .with_enables = plan->load_only_when_valid};
    uint32_t previous = 0;
    for (uint32_t left = plan->stages; left > 1; left--) {
        const uint32_t share = (delay - previous + left / 2) / left;
        const uint32_t wanted = previous + share;
        uint32_t boundary = UINT32_MAX;
        find_boundary(logic, 0, wanted, &boundary);
        previous = distance(boundary, wanted) <= share / 3 ? boundary : wanted;
        cuts.times[cuts.count++] = previous;
    }
    return cuts;
}

kl_module *kl_pipeline(kl_module *logic, const kl_pipeline_plan *plan)
{
    const uint32_t stages = plan->stages;
    if (!kl_rtl_require(logic, stages >= 1 && stages <= KL_MAX_STAGES, "%u stages", stages)) {
        return logic;
    }
    const kl_cut_set cuts = place_cuts(logic, plan);
    kl_cut_copy work = kl_cut_copy_begin(logic, plan->name, &cuts);
    kl_module_describe(work.target, "A pipeline of %u stage%s, each of which ends in registers.",
                       stages, stages == 1 ? "" : "s");
    const kl_sig valid = kl_input(work.target, "valid", 1);
    const kl_sig filled = kl_register_with_reset(work.target, "filled", stages, 0);
    const kl_sig arriving = kl_name("arriving", kl_shift_in(filled, valid));
    kl_next(filled, arriving, (kl_sig){0});
    if (plan->load_only_when_valid) {
        work.enables = arriving;
    }
    kl_module *pipeline = kl_cut_copy_finish(&work, stages);
    kl_output(pipeline, "valid", kl_bit(filled, stages - 1));
    kl_output(pipeline, "busy", kl_not(kl_is(filled, 0)));
    return pipeline;
}

kl_module *kl_balanced_stages(kl_module *logic, const kl_stages_plan *plan)
{
    const uint32_t stages = plan->stages;
    if (!kl_rtl_require(logic, stages >= 1 && stages <= KL_MAX_STAGES, "%u stages", stages)) {
        return logic;
    }
    const uint32_t cycles = stages - plan->leaves_last_open;
    if (cycles == 0) {
        return logic;
    }
    const char *name = kl_rtl_format(logic->rtl, "%s_%ustage%s%s", logic->name, stages,
                                     stages == 1 ? "" : "s", plan->leaves_last_open ? "_open" : "");
    kl_module *existing = kl_module_find(logic->rtl, name);
    if (existing) {
        return existing;
    }
    kl_cut_set cuts = {.count = stages - 1,
                       .steady_inputs = plan->steady_inputs,
                       .widens_late = true,
                       .shift_lut_prefix = plan->shift_lut_prefix};
    kl_balance_cuts(logic, stages, cuts.times);
    kl_cut_copy work = kl_cut_copy_begin(logic, name, &cuts);
    kl_module_describe(work.target, "Pipelined: the outputs come %u cycle%s after the inputs.",
                       cycles, cycles == 1 ? "" : "s");
    return kl_cut_copy_finish(&work, cycles);
}
