/* Random inputs almost never make a long carry, so the adders are proved. */
#include "support/unit.h"

#include "base/memory.h"
#include "logic/arithmetic/adder.h"
#include "support/verilog_tools.h"

typedef struct {
    kl_rtl *rtl;
    kl_module *top;
    kl_sig a;
    kl_sig b;
    kl_sig mode;
} bench;

static bench new_bench(uint32_t width)
{
    bench made = {.rtl = kl_rtl_new()};
    made.top = kl_module_new(made.rtl, "top");
    made.a = kl_input(made.top, "a", width);
    made.b = kl_input(made.top, "b", width);
    made.mode = kl_input(made.top, "mode", 2);
    return made;
}

static bool always_equal(const bench *b, kl_sig got, kl_sig wanted)
{
    kl_output(b->top, "holds", kl_equal(got, wanted));
    const bool proved = yosys_proves(b->top, 1);
    kl_rtl_free(b->rtl);
    return proved;
}

TEST(every_kind_adds_subtracts_and_xors)
{
    for (kl_adder_kind kind = 0; kl_adder_names[kind]; kind++) {
        const bench b = new_bench(64);
        const kl_addition addition = {b.a, b.b, kl_is(b.mode, 1), .xor_only = kl_is(b.mode, 2)};
        const kl_sig wanted = kl_mux(addition.subtract, kl_subtract(b.a, b.b),
                                     kl_mux(addition.xor_only, kl_xor(b.a, b.b), kl_add(b.a, b.b)));
        assert_true(always_equal(&b, kl_adder("adder", "test", kind, &addition), wanted));
    }
}

TEST(every_kind_works_with_fixed_controls_and_constants)
{
    const uint64_t constant = 0x0020002000200020;
    for (kl_adder_kind kind = 0; kl_adder_names[kind]; kind++) {
        const bench b = new_bench(64);
        const kl_addition addition = {.a = b.a, .b = b.b};
        const kl_addition subtraction = {b.a, b.b, .subtract = kl_constant(b.top, 1, 1)};
        const kl_sig got =
            kl_concat(KL_SIGS(kl_adder("add", "test", kind, &addition),
                              kl_adder("subtract", "test", kind, &subtraction),
                              kl_constant_adder("fixed", "test", kind, b.a, constant)));
        const kl_sig wanted = kl_concat(KL_SIGS(kl_add(b.a, b.b), kl_subtract(b.a, b.b),
                                                kl_add(b.a, kl_constant(b.top, 64, constant))));
        assert_true(always_equal(&b, got, wanted));
    }
}

TEST(chained_words_make_a_wide_adder)
{
    for (kl_adder_kind kind = 0; kl_adder_names[kind]; kind++) {
        const bench b = new_bench(56);
        const kl_sig subtract = kl_bit(b.mode, 0);
        kl_sig carry = subtract;
        kl_sig sums[3];
        for (uint32_t i = 0, low = 0; i < KL_COUNT(sums); low += 8U << i++) {
            const kl_addition word = {kl_slice(b.a, low, 8U << i), kl_slice(b.b, low, 8U << i),
                                      subtract, .carry_in = carry};
            sums[i] = kl_adder("word", "test", kind, &word);
            carry = kl_result(sums[i], "carry");
        }
        const kl_sig wanted = kl_mux(subtract, kl_subtract(b.a, b.b), kl_add(b.a, b.b));
        assert_true(always_equal(&b, kl_concat(sums, KL_COUNT(sums)), wanted));
    }
}

TEST(the_proof_catches_one_wrong_sum)
{
    const bench b = new_bench(64);
    const kl_sig sum =
        kl_adder("adder", "test", KL_ADDER_BRENT_KUNG, &(kl_addition){.a = b.a, .b = b.b});
    const kl_sig rare = kl_and(kl_is(b.a, UINT64_MAX), kl_is(b.b, 1));
    assert_false(always_equal(&b, kl_xor(sum, kl_resize(rare, 64)), kl_add(b.a, b.b)));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_kind_adds_subtracts_and_xors),
        cmocka_unit_test(every_kind_works_with_fixed_controls_and_constants),
        cmocka_unit_test(chained_words_make_a_wide_adder),
        cmocka_unit_test(the_proof_catches_one_wrong_sum),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
