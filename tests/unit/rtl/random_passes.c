/* Folding, masking, pipelining and clock gating keep the function of random circuits. */
#include "support/property.h"

#include "rtl/bundle.h"
#include "rtl/clock_gating.h"
#include "rtl/mask.h"
#include "rtl/pipeline.h"
#include "rtl/ports.h"
#include "rtl/randomness.h"
#include "rtl/stage_products.h"
#include "support/random_rtl.h"
#include "support/waves.h"

enum {
    SEEDS = 24,
    ICARUS_EVERY = 23, /* a prime, so that it meets every choice that a seed makes */
    ALL_LOGIC = WITH_WORD_OPERATORS | WITH_DELAYS | WITH_STATE,
    /* A pipeline's registers may be reset, and then hold nothing of the inputs. */
    REFILLED = RESET_CYCLES + 32
};

static const char *const secrets[] = {"a", "b", NULL};

/* The interpreter is fast, but only Icarus shows that a pass's result can be written. */
static engine *engine_for(const trial *t)
{
    return t->seed % ICARUS_EVERY == 0 ? run_icarus : interpret;
}

static bool follows(const trial *t, const kl_module *plain, const kl_module *changed,
                    uint32_t first, uint32_t latency)
{
    const waves wanted = interpret(plain, t->seed);
    return waves_agree(wanted, engine_for(t)(changed, t->seed), first, latency);
}

static const kl_bundle *inputs_like(kl_module *top, const kl_module *model)
{
    const kl_bundle *inputs = NULL;
    for (const kl_port_shape *port = kl_module_inputs(model); port->name; port++) {
        inputs = kl_bundle_add(inputs, port->name, kl_input(top, port->name, port->width));
    }
    return inputs;
}

static bool the_interpreter_is_icarus(const trial *t)
{
    const kl_module *top = random_module(t->rtl, t->seed, ALL_LOGIC);
    const waves wanted = run_icarus(top, t->seed);
    if (t->has_fault) {
        change_operator(top, KL_OP_ADD, KL_OP_SUBTRACT);
    }
    return waves_agree(wanted, interpret(top, t->seed), RESET_CYCLES, 0);
}

static bool folding_holds(const trial *t)
{
    const kl_module *unfolded = random_module(t->rtl, t->seed, ALL_LOGIC | WITHOUT_FOLDING);
    const kl_module *folded = random_module(t->rtl, t->seed, ALL_LOGIC);
    if (t->has_fault) {
        change_operator(folded, KL_OP_AND, KL_OP_OR);
    }
    return follows(t, unfolded, folded, RESET_CYCLES, 0);
}

static const kl_bundle *add_shares(const kl_bundle *inputs, const char *name, uint32_t shares)
{
    kl_sig rest = kl_bundle_get(inputs, name);
    kl_rtl *rtl = kl_module_rtl(rest.module);
    for (uint32_t share = 1; share < shares; share++) {
        const char *port = kl_share_name(rtl, name, share);
        inputs = kl_bundle_add(inputs, port, kl_input(rest.module, port, kl_width(rest)));
        rest = kl_xor(rest, inputs->signal);
    }
    return kl_bundle_add(inputs, kl_share_name(rtl, name, 0), rest);
}

/* Has the ports of `plain`: it splits each secret at random, and joins the outputs' shares. */
static kl_module *unmasked(kl_module *masked, const kl_module *plain, uint32_t shares)
{
    kl_rtl *rtl = kl_module_rtl(masked);
    kl_module *top = kl_module_new(rtl, "unmasked");
    const kl_bundle *inputs = inputs_like(top, plain);
    for (const char *const *name = secrets; *name; name++) {
        inputs = add_shares(inputs, *name, shares);
    }
    const uint32_t random_bits = kl_gather_randomness(masked);
    if (random_bits > 0) {
        inputs = kl_bundle_add(inputs, "rand", kl_input(top, "rand", random_bits));
    }
    const kl_bundle *outputs = kl_bundle_call("masked", masked, inputs, NULL);
    for (const kl_port_shape *port = kl_module_outputs(plain); port->name; port++) {
        kl_sig sum = kl_constant(top, port->width, 0);
        for (uint32_t share = 0; share < shares; share++) {
            sum = kl_xor(sum, kl_bundle_get(outputs, kl_share_name(rtl, port->name, share)));
        }
        kl_output(top, port->name, sum);
    }
    return top;
}

/* The planted fault: the masks within each gadget no longer cancel. */
static void spoil_gadgets(const kl_rtl *rtl)
{
    for (size_t i = 0; i < rtl->modules.count; i++) {
        if (rtl->modules.items[i]->isolated) {
            change_operator(rtl->modules.items[i], KL_OP_XOR, KL_OP_OR);
        }
    }
}

static kl_module *masked_and_joined(const trial *t, kl_module *plain, bool glitch_robust)
{
    const kl_masking masking = {"test", 2 + t->seed % 2, glitch_robust};
    kl_module *masked = kl_mask(plain, secrets, &masking);
    if (t->has_fault) {
        spoil_gadgets(t->rtl);
    }
    return unmasked(masked, plain, masking.shares);
}

static bool combinational_gadgets_hold(const trial *t)
{
    kl_module *plain = random_module(t->rtl, t->seed, ALL_LOGIC | WITH_SECRETS);
    return follows(t, plain, masked_and_joined(t, plain, false), RESET_CYCLES, 0);
}

static bool registered_gadgets_hold(const trial *t)
{
    kl_module *plain = random_module(t->rtl, t->seed, WITH_DELAYS | WITH_SECRETS);
    kl_module *staged = kl_stage_products(plain, secrets, 0);
    return follows(t, plain, masked_and_joined(t, staged, true), REFILLED,
                   kl_staged_latency(staged));
}

static void bypass_register_if_faulty(const trial *t, const kl_module *pipeline)
{
    if (t->has_fault) {
        change_operator(pipeline, KL_OP_REGISTER, KL_OP_WIRE);
    }
}

static bool staging_holds(const trial *t)
{
    const uint32_t least_latency = t->seed % 4;
    kl_module *plain = random_module(t->rtl, t->seed, WITH_DELAYS | WITH_SECRETS);
    const kl_module *staged = kl_stage_products(plain, secrets, least_latency);
    bypass_register_if_faulty(t, staged);
    return kl_staged_latency(staged) >= least_latency &&
           follows(t, plain, staged, REFILLED, kl_staged_latency(staged));
}

/* Gives "valid", and the outputs y and z only while that is high. */
static kl_module *only_when_valid(kl_module *inner, const kl_module *logic, const char *name)
{
    kl_module *top = kl_module_new(kl_module_rtl(inner), name);
    const kl_bundle *inputs = inputs_like(top, logic);
    inputs = kl_bundle_add(inputs, "valid", kl_input(top, "valid", 1));
    /* A pipeline's own "valid" hides the input. */
    const kl_bundle *outputs = kl_bundle_call("inner", inner, inputs, inputs);
    const kl_sig valid = kl_bundle_get(outputs, "valid");
    kl_output(top, "valid", valid);
    kl_output(top, "y", kl_gate(valid, kl_bundle_get(outputs, "y")));
    kl_output(top, "z", kl_gate(valid, kl_bundle_get(outputs, "z")));
    return top;
}

static bool pipelining_holds(const trial *t)
{
    kl_module *logic = random_module(t->rtl, t->seed, WITH_WORD_OPERATORS);
    const kl_pipeline_plan plan = {
        .name = "pipeline",
        .stages = 1 + t->seed % 9,
        .steady_inputs = t->seed & 1 ? RANDOM_STEADY_INPUTS : 0,
        .load_only_when_valid = t->seed & 2,
    };
    kl_module *pipeline = kl_pipeline(logic, &plan);
    bypass_register_if_faulty(t, pipeline);
    const kl_module *wanted = only_when_valid(logic, logic, "wanted");
    return follows(t, wanted, only_when_valid(pipeline, logic, "found"), RESET_CYCLES, plan.stages);
}

static bool balancing_holds(const trial *t)
{
    kl_module *logic = random_module(t->rtl, t->seed, WITH_WORD_OPERATORS);
    const kl_stages_plan plan = {
        .stages = 2 + t->seed % 25,
        .steady_inputs = t->seed & 1 ? RANDOM_STEADY_INPUTS : 0,
        .shift_lut_prefix = engine_for(t) == run_icarus ? "test" : NULL,
        .leaves_last_open = t->seed & 2,
    };
    const kl_module *pipeline = kl_balanced_stages(logic, &plan);
    bypass_register_if_faulty(t, pipeline);
    return follows(t, logic, pipeline, RESET_CYCLES, plan.stages - plan.leaves_last_open);
}

/* The planted fault: the registers behind the gates get every pulse. */
static bool clock_gating_holds(const trial *t)
{
    const kl_module *top = random_module(t->rtl, t->seed, ALL_LOGIC);
    const waves wanted = interpret(top, t->seed);
    kl_gate_clocks(t->rtl, "clock_gate", 1 + t->seed % 3);
    if (t->has_fault) {
        kl_module_find(t->rtl, "clock_gate")->verbatim_body = "assign clk_o = clk_i;\n";
    }
    return waves_agree(wanted, run_icarus(top, t->seed), RESET_CYCLES, 0);
}

/* Icarus never runs an `always @*` that reads only literals, which leaves its outputs unknown. */
TEST(logic_on_literals_alone_is_simulated)
{
    kl_rtl *rtl = kl_rtl_new();
    kl_module *gates = kl_module_new(rtl, "gates");
    kl_input(gates, "unread", 1);
    kl_sig bit = kl_constant(gates, 1, 1);
    for (uint32_t i = 0; i < 4; i++) {
        bit = kl_multiply(bit, kl_constant(gates, 1, 1));
    }
    kl_output(gates, "y", bit);
    kl_module *top = kl_module_new(rtl, "top");
    const kl_sig entry = kl_lookup(kl_constant(top, 1, 1), (const uint64_t[]){2, 5}, 3);
    const kl_sig one = kl_call("gates", gates, KL_SIGS(kl_input(top, "a", 1)));
    kl_output(top, "y", kl_concat(KL_SIGS(entry, one)));
    assert_true(waves_agree(interpret(top, 1), run_icarus(top, 1), RESET_CYCLES, 0));
    kl_rtl_free(rtl);
}

TEST(the_interpreter_gives_what_icarus_does)
{
    check_property(the_interpreter_is_icarus, 8);
}

TEST(folding_keeps_the_function)
{
    check_property(folding_holds, SEEDS);
}

TEST(masking_with_combinational_gadgets_keeps_the_function)
{
    check_property(combinational_gadgets_hold, SEEDS);
}

TEST(masking_with_registered_gadgets_keeps_the_function)
{
    check_property(registered_gadgets_hold, SEEDS);
}

TEST(staging_products_keeps_the_function)
{
    check_property(staging_holds, SEEDS);
}

TEST(pipelining_keeps_the_function)
{
    check_property(pipelining_holds, SEEDS);
}

TEST(balanced_stages_keep_the_function)
{
    check_property(balancing_holds, SEEDS);
}

TEST(clock_gating_keeps_the_function)
{
    check_property(clock_gating_holds, 2);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(logic_on_literals_alone_is_simulated),
        PROPERTY_TEST(the_interpreter_gives_what_icarus_does),
        PROPERTY_TEST(folding_keeps_the_function),
        PROPERTY_TEST(masking_with_combinational_gadgets_keeps_the_function),
        PROPERTY_TEST(masking_with_registered_gadgets_keeps_the_function),
        PROPERTY_TEST(staging_products_keeps_the_function),
        PROPERTY_TEST(pipelining_keeps_the_function),
        PROPERTY_TEST(balanced_stages_keep_the_function),
        PROPERTY_TEST(clock_gating_keeps_the_function),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
