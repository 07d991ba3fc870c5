#include "cores/kalyna/key_expander.h"

#include "cores/kalyna/units.h"
#include "rtl/pipeline.h"
#include "rtl/registers.h"

/* An adder takes about half as long as a round. */
uint32_t kalyna_adder_stages(const kalyna_spec *spec)
{
    return (spec->stages + 1) / 2;
}

/* With one stage a round, choosing the operands, adding them and storing the sum fit in one cycle.
 */
static bool adds_in_stages(const kalyna_spec *spec)
{
    return spec->stages > 1;
}

uint32_t kalyna_expander_beats(const kalyna_spec *spec)
{
    return spec->stages + 1 + (adds_in_stages(spec) ? 1 + kalyna_adder_stages(spec) : 0);
}

static kl_module *in_stages(const kalyna_spec *spec, kl_module *logic, uint32_t stages)
{
    const kl_pipeline_plan plan = {
        .name = kl_rtl_format(spec->rtl, "%s_stages", kl_module_name(logic)),
        .stages = stages,
        .load_only_when_valid = spec->clock_gating,
    };
    return kl_pipeline(logic, &plan);
}

static kl_sig round_in_stages(const kalyna_spec *spec, kl_sig work, kl_sig loading)
{
    kl_module *logic = kl_module_new(spec->rtl, "kalyna_key_round");
    kl_module_describe(logic, "The round function of the key expansion.");
    const kl_sig state = kl_input(logic, "state", spec->block_bits);
    kl_output(logic, "state",
              kl_name("result", kalyna_round(spec, "round", KALYNA_FORWARD, state)));
    return kl_call("key_round", in_stages(spec, logic, spec->stages), KL_SIGS(work, loading));
}

static kl_sig registered(const kalyna_spec *spec, const char *name, kl_sig value, kl_sig loading)
{
    return kl_registered_if(name, value, spec->clock_gating ? loading : (kl_sig){0});
}

static kl_sig add_in_stages(const kalyna_spec *spec, const kl_addition *addition, kl_sig loading)
{
    kl_module *logic = kl_module_new(spec->rtl, "kalyna_key_adder");
    kl_module_describe(logic, "The adder of the key expansion, which also XORs.");
    kl_addition inside = {.a = kl_input(logic, "a", spec->block_bits)};
    inside.b = kl_input(logic, "b", spec->block_bits);
    inside.xor_only = kl_input(logic, "xor_only", 1);
    kl_output(logic, "sum", kl_name("sum", kalyna_add(spec, "adder", &inside)));
    return kl_call("key_adder", in_stages(spec, logic, kalyna_adder_stages(spec)),
                   KL_SIGS(registered(spec, "left", addition->a, loading),
                           registered(spec, "right", addition->b, loading),
                           registered(spec, "xor_only", addition->xor_only, loading), loading));
}

void kalyna_build_expander(const kalyna_spec *spec, const kalyna_key_store *store)
{
    const kl_sig work = kl_register(store->loading.module, "work", spec->block_bits);
    const kl_sig forward = round_in_stages(spec, work, store->loading);
    const kl_addition addition = {
        .a = kl_name("left", kl_or(store->left, kl_gate(store->left_forward, forward))),
        .b = kl_name("right", store->right),
        .xor_only = store->xor_only,
    };
    const kl_sig sum =
        kl_name("sum", adds_in_stages(spec) ? add_in_stages(spec, &addition, store->loading)
                                            : kalyna_add(spec, "key_adder", &addition));
    kl_next(work, sum, store->write_work);
    kalyna_key_store_finish(spec, store, sum);
}
