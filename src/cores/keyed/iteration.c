#include "cores/keyed/iteration.h"

#include "rtl/balance.h"
#include "rtl/control.h"
#include "rtl/pipeline.h"

void kl_load_or_advance(kl_sig reg, kl_sig go, kl_sig first, kl_sig enable, kl_sig next)
{
    kl_next(reg, kl_mux(go, first, next), kl_or(go, enable));
}

/* A token goes round the step's stages. The last of them ends in the caller's registers. */
kl_iteration kl_iterate(const kl_iteration_plan *plan, const kl_sig *operands, size_t count)
{
    kl_module *module = plan->go.module;
    const uint32_t stages = kl_stages_within(plan->step, plan->stage_delay);
    const uint32_t bits = kl_index_width(plan->steps);
    const kl_sig token = kl_register_with_reset(module, "token", stages, 0);
    const kl_sig left = kl_register(module, "steps_left", bits);
    const kl_sig at_last = kl_register(module, "at_last_step", 1);
    const kl_sig advance = kl_name("advance", kl_bit(token, stages - 1));
    const kl_sig begins = kl_or(plan->go, kl_and(advance, kl_not(at_last)));
    kl_next(token, kl_shift_in(token, begins), (kl_sig){0});
    kl_load_or_advance(left, plan->go, kl_constant(module, bits, plan->steps - 1), advance,
                       kl_step_by(left, -1));
    kl_load_or_advance(at_last, plan->go, kl_constant(module, 1, 0), advance, kl_is(left, 1));
    const kl_stages_plan cuts = {.stages = stages, .leaves_last_open = true};
    return (kl_iteration){
        .result = kl_call("step", kl_balanced_stages(plan->step, &cuts), operands, count),
        .advance = advance,
        .finished = kl_name("finished", kl_and(advance, at_last)),
        .cycles = 1 + plan->steps * stages,
    };
}
