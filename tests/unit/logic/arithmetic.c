#include "support/unit.h"

#include "logic/arithmetic/words.h"
#include "support/verilog_tools.h"

/* Has Yosys compare each circuit with Verilog's own operators. */
static bool all_agree(uint32_t planted_error)
{
    kl_rtl *rtl = kl_rtl_new();
    kl_module *top = kl_module_new(rtl, "top");
    const kl_sig a = kl_input(top, "a", 6);
    const kl_sig b = kl_input(top, "b", 5);
    const kl_sig carry = kl_bit(b, 0);
    const kl_sig sum = kl_add(kl_add(kl_resize(a, 7), kl_resize(b, 7)), kl_resize(carry, 7));
    kl_sig holds = kl_equal(kl_add_with_carry("sum", a, kl_resize(b, 6), carry), sum);
    for (uint32_t width = 3; width <= 12; width += 3) {
        const kl_sig wide = kl_resize(a, width);
        const kl_sig error = kl_constant(top, width, width == 9 ? planted_error : 0);
        holds = kl_and(holds, kl_equal(kl_product_of("product", KL_MULTIPLIER_LOGIC, a, b, width),
                                       kl_multiply(wide, kl_resize(b, width))));
        holds = kl_and(holds, kl_equal(kl_folded_square("square", a, width),
                                       kl_xor(kl_multiply(wide, wide), error)));
    }
    kl_output(top, "holds", holds);
    const bool proved = yosys_proves(top, 1);
    kl_rtl_free(rtl);
    return proved;
}

TEST(sums_products_and_squares_are_right)
{
    assert_true(all_agree(0));
}

TEST(the_proof_catches_a_wrong_bit)
{
    assert_false(all_agree(256));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(sums_products_and_squares_are_right),
        cmocka_unit_test(the_proof_catches_a_wrong_bit),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
