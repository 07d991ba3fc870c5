#include "support/unit.h"

#include "rtl/delay.h"
#include "rtl/pipeline.h"
#include "support/verilog_tools.h"

enum {
    WIDTH = 3
};

/* A chain deep enough to be cut, with a steady input and a path that skips the chain. */
static kl_module *chain(kl_rtl *rtl)
{
    kl_module *module = kl_module_new(rtl, "chain");
    const kl_sig x = kl_input(module, "x", WIDTH);
    const kl_sig key = kl_input(module, "key", WIDTH);
    kl_sig value = x;
    for (uint32_t i = 0; i < 4; i++) {
        value = kl_xor(kl_rotate_down(value, 1), kl_or(kl_rotate_down(value, 2), key));
    }
    kl_output(module, "y", kl_xor(value, x));
    return module;
}

static kl_module *two_chains(kl_rtl *rtl)
{
    kl_module *inner = chain(rtl);
    kl_module *module = kl_module_new(rtl, "two_chains");
    const kl_sig x = kl_input(module, "x", WIDTH);
    const kl_sig key = kl_input(module, "key", WIDTH);
    const kl_sig first = kl_call("first", inner, KL_SIGS(x, key));
    kl_output(module, "y", kl_xor(kl_call("second", inner, KL_SIGS(first, kl_not(key))), x));
    return module;
}

static kl_sig delayed(kl_sig value, uint32_t cycles)
{
    for (uint32_t i = 0; i < cycles; i++) {
        const kl_sig reg = kl_register(value.module, "delay", kl_width(value));
        kl_next(reg, value, (kl_sig){0});
        value = reg;
    }
    return value;
}

static bool has_latency(uint32_t stages, bool load_only_when_valid, uint32_t latency)
{
    kl_rtl *rtl = kl_rtl_new();
    kl_module *logic = two_chains(rtl);
    const kl_pipeline_plan plan = {"pipeline", stages, .steady_inputs = 2, load_only_when_valid};
    kl_module *pipeline = kl_pipeline(logic, &plan);
    kl_module *top = kl_module_new(rtl, "top");
    const kl_sig x = kl_input(top, "x", WIDTH);
    const kl_sig valid = kl_input(top, "valid", 1);
    const kl_sig key = kl_constant(top, WIDTH, 5);
    const kl_sig got = kl_call("pipeline", pipeline, KL_SIGS(x, key, valid));
    const kl_sig wanted = delayed(kl_call("logic", logic, KL_SIGS(x, key)), latency);
    const kl_sig due = delayed(valid, latency);
    kl_output(
        top, "holds",
        kl_and(kl_equal(kl_result(got, "valid"), due), kl_or(kl_not(due), kl_equal(got, wanted))));
    const bool proved = yosys_proves(top, latency + 3);
    kl_rtl_free(rtl);
    return proved;
}

TEST(keeps_the_function_with_gaps_in_the_input)
{
    for (uint32_t stages = 1; stages <= 5; stages++) {
        assert_true(has_latency(stages, false, stages));
        assert_true(has_latency(stages, true, stages));
    }
}

TEST(works_with_more_stages_than_gates)
{
    assert_true(has_latency(40, true, 40));
}

TEST(the_proof_catches_a_wrong_latency)
{
    assert_false(has_latency(3, false, 2));
}

TEST(cuts_between_instances_when_that_is_balanced)
{
    kl_rtl *rtl = kl_rtl_new();
    kl_module *logic = two_chains(rtl);
    assert_int_equal(kl_module_delay(logic), 30);
    kl_pipeline(logic, &(kl_pipeline_plan){"halves", .stages = 2, .steady_inputs = 2});
    assert_int_equal(rtl->modules.count, 3);
    kl_pipeline(logic, &(kl_pipeline_plan){"quarters", .stages = 4, .steady_inputs = 2});
    assert_non_null(kl_module_find(rtl, "chain_cut_8_steady2"));
    kl_rtl_free(rtl);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(keeps_the_function_with_gaps_in_the_input),
        cmocka_unit_test(works_with_more_stages_than_gates),
        cmocka_unit_test(the_proof_catches_a_wrong_latency),
        cmocka_unit_test(cuts_between_instances_when_that_is_balanced),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
