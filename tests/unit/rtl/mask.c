#include "support/unit.h"

#include "logic/arithmetic/and_adder.h"
#include "rtl/bundle.h"
#include "rtl/mask.h"
#include "rtl/randomness.h"
#include "rtl/registers.h"
#include "rtl/stage_products.h"
#include "support/verilog_tools.h"

enum {
    WIDTH = 2
};

static const char *const secrets[] = {"a", "b", NULL};

static kl_module *linear_part(kl_rtl *rtl)
{
    kl_module *module = kl_module_new(rtl, "linear_part");
    const kl_sig x = kl_input(module, "x", WIDTH);
    const kl_sig pick = kl_input(module, "pick", 1);
    kl_output(module, "y", kl_choose(KL_SIGS(pick, x, kl_not(pick), kl_rotate_down(x, 1))));
    return module;
}

/* Two ANDs deep, with each kind of operator that a secret may pass. */
static kl_module *mixture(kl_rtl *rtl)
{
    kl_module *module = kl_module_new(rtl, "mixture");
    const kl_sig a = kl_input(module, "a", WIDTH);
    const kl_sig b = kl_input(module, "b", WIDTH);
    const kl_sig pick = kl_input(module, "pick", 1);
    const kl_sig first = kl_and(kl_not(a), kl_xor(b, kl_constant(module, WIDTH, 1)));
    const kl_sig turned = kl_call("linear", linear_part(rtl), KL_SIGS(first, pick));
    const kl_sig second = kl_and(turned, kl_mux(pick, a, kl_constant(module, WIDTH, 2)));
    /* The shares of an idle product are not zero, though their sum is. */
    const kl_sig idle = kl_and(kl_gate(kl_not(pick), a), b);
    kl_output(module, "sum", kl_merge(KL_SIGS(kl_gate(pick, second), idle)));
    return module;
}

/* Connects a free input to each port of the masked module, and the sums of the shares to `plain`.
 */
static const kl_bundle *free_inputs(kl_module *top, kl_module *masked, uint32_t shares)
{
    kl_rtl *rtl = kl_module_rtl(top);
    const kl_bundle *inputs =
        kl_bundle_add(NULL, "rand", kl_input(top, "rand", kl_gather_randomness(masked)));
    for (const char *const *name = secrets; *name; name++) {
        kl_sig sum = kl_constant(top, WIDTH, 0);
        for (uint32_t share = 0; share < shares; share++) {
            const char *port = kl_share_name(rtl, *name, share);
            inputs = kl_bundle_add(inputs, port, kl_input(top, port, WIDTH));
            sum = kl_xor(sum, inputs->signal);
        }
        inputs = kl_bundle_add(inputs, *name, sum);
    }
    return inputs;
}

static bool gives(kl_module *masked, const kl_bundle *inputs, uint32_t shares, kl_sig wanted,
                  uint32_t latency, uint32_t cycles)
{
    kl_module *top = wanted.module;
    const kl_bundle *outputs = kl_bundle_call("masked", masked, inputs, NULL);
    kl_sig got = kl_constant(top, WIDTH, 0);
    for (uint32_t share = 0; share < shares; share++) {
        got = kl_xor(got, kl_bundle_get(outputs, kl_share_name(kl_module_rtl(top), "sum", share)));
    }
    const kl_sig working = kl_reset_n(top);
    const kl_sig disturbed = kl_register(top, "disturbed", 1);
    kl_next(disturbed, kl_or(disturbed, kl_not(working)), (kl_sig){0});
    const kl_sig due = kl_delay_line("due", "test", working, latency);
    const kl_sig right = kl_equal(got, kl_delay_line("wanted", "test", wanted, latency));
    kl_output(top, "holds", kl_any(KL_SIGS(right, disturbed, kl_not(due))));
    return yosys_proves(top, cycles);
}

static bool mixture_holds(uint32_t shares, bool robust, uint32_t latency)
{
    kl_rtl *rtl = kl_rtl_new();
    kl_module *plain = mixture(rtl);
    kl_module *staged = robust ? kl_stage_products(plain, secrets, 0) : plain;
    kl_module *masked = kl_mask(staged, secrets, &(kl_masking){"test", shares, robust});
    kl_module *top = kl_module_new(rtl, "top");
    const kl_bundle *inputs =
        kl_bundle_add(free_inputs(top, masked, shares), "pick", kl_input(top, "pick", 1));
    const kl_sig wanted = kl_bundle_call("plain", plain, inputs, NULL)->signal;
    const bool proved = gives(masked, inputs, shares, wanted, latency, latency + 2);
    kl_rtl_free(rtl);
    return proved;
}

TEST(keeps_the_function_for_all_shares_and_random_bits)
{
    for (uint32_t shares = 2; shares <= KL_MAX_SHARES; shares++) {
        assert_true(mixture_holds(shares, false, 0));
        assert_true(mixture_holds(shares, true, 2));
    }
}

TEST(the_proof_catches_a_wrong_latency)
{
    assert_false(mixture_holds(2, true, 1));
}

/* Numbers of four words, against Verilog's own addition with a carry register. */
static bool stream_holds(uint32_t remembered_words)
{
    kl_rtl *rtl = kl_rtl_new();
    const kl_and_adder_shape shape = {KL_ADDER_SKLANSKY, WIDTH, .carry = KL_CARRY_STREAM,
                                      .words = remembered_words};
    kl_module *staged = kl_stage_products(kl_and_adder_module(rtl, "test", &shape), secrets, 0);
    kl_module *masked = kl_mask(staged, secrets, &(kl_masking){"test", 2, true});
    kl_module *top = kl_module_new(rtl, "top");
    const kl_sig word = kl_register(top, "word", 2);
    const kl_sig carry = kl_register(top, "carry", 1);
    const kl_sig first = kl_is(word, 0);
    const kl_bundle *inputs = kl_bundle_add(free_inputs(top, masked, 2), "first", first);
    const kl_sig sum = kl_add(kl_add(kl_resize(kl_bundle_get(inputs, "a"), WIDTH + 1),
                                     kl_resize(kl_bundle_get(inputs, "b"), WIDTH + 1)),
                              kl_resize(kl_and(carry, kl_not(first)), WIDTH + 1));
    kl_next(word, kl_add(word, kl_constant(top, 2, 1)), (kl_sig){0});
    kl_next(carry, kl_bit(sum, WIDTH), (kl_sig){0});
    const uint32_t latency = kl_staged_latency(staged);
    const bool proved = gives(masked, inputs, 2, kl_slice(sum, 0, WIDTH), latency, latency + 6);
    kl_rtl_free(rtl);
    return proved;
}

TEST(the_streamed_adder_carries_across_a_whole_number_and_no_further)
{
    assert_true(stream_holds(4));
    assert_false(stream_holds(3));
}

static void assert_refused(kl_sig (*operation)(kl_sig, kl_sig), bool robust, const char *cause)
{
    kl_rtl *rtl = kl_rtl_new();
    kl_module *module = kl_module_new(rtl, "misuse");
    const kl_sig a = kl_input(module, "a", 1);
    kl_output(module, "y", operation(a, kl_input(module, "b", 1)));
    kl_mask(module, secrets, &(kl_masking){"test", 2, robust});
    kl_error error;
    assert_false(kl_rtl_check(rtl, &error));
    assert_contains(error.message, cause);
    kl_rtl_free(rtl);
}

static kl_sig secret_selection(kl_sig a, kl_sig b)
{
    return kl_mux(a, b, kl_not(b));
}

static kl_sig secret_enable(kl_sig a, kl_sig b)
{
    const kl_sig reg = kl_register(a.module, "held", 1);
    kl_next(reg, a, b);
    return reg;
}

TEST(refuses_what_it_cannot_mask)
{
    assert_refused(kl_or, false, "an OR of secrets");
    assert_refused(kl_add, false, "arithmetic");
    assert_refused(kl_and, true, "not staged");
    assert_refused(secret_selection, false, "a secret selects");
    assert_refused(secret_enable, false, "a secret is an enable");
}

TEST(refuses_to_stage_feedback)
{
    kl_rtl *rtl = kl_rtl_new();
    kl_module *module = kl_module_new(rtl, "loop");
    const kl_sig a = kl_input(module, "a", 1);
    const kl_sig reg = kl_register(module, "state", 1);
    kl_next(reg, kl_xor(kl_and(reg, a), kl_input(module, "b", 1)), (kl_sig){0});
    kl_output(module, "y", reg);
    kl_stage_products(module, secrets, 0);
    kl_error error;
    assert_false(kl_rtl_check(rtl, &error));
    assert_contains(error.message, "feedback");
    kl_rtl_free(rtl);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(keeps_the_function_for_all_shares_and_random_bits),
        cmocka_unit_test(the_proof_catches_a_wrong_latency),
        cmocka_unit_test(the_streamed_adder_carries_across_a_whole_number_and_no_further),
        cmocka_unit_test(refuses_what_it_cannot_mask),
        cmocka_unit_test(refuses_to_stage_feedback),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
