#include "support/unit.h"

#include "rtl/clock_gating.h"
#include "rtl/verilog.h"

typedef struct {
    kl_rtl *rtl;
    kl_module *module;
    kl_sig a;
    kl_sig b;
    kl_text text;
} fixture;

static fixture new_fixture(void)
{
    fixture f = {.rtl = kl_rtl_new()};
    f.module = kl_module_new(f.rtl, "example");
    f.a = kl_input(f.module, "a", 16);
    f.b = kl_input(f.module, "b", 16);
    return f;
}

static const char *verilog_of(fixture *f)
{
    kl_error error;
    REQUIRE_OK(kl_rtl_check(f->rtl, &error), error);
    kl_verilog_module(f->module, &f->text);
    return kl_text_string(&f->text);
}

static void release(fixture *f)
{
    kl_text_free(&f->text);
    kl_rtl_free(f->rtl);
}

static void assert_misuse(fixture *f, const char *cause)
{
    kl_error error;
    assert_false(kl_rtl_check(f->rtl, &error));
    assert_error(&error, KL_SYSTEM_FAILED, cause);
    release(f);
}

TEST(brackets_mixed_operators_and_names_shared_terms)
{
    fixture f = new_fixture();
    const kl_sig shared = kl_add(f.a, f.b);
    kl_output(f.module, "y",
              kl_and(kl_or(kl_or(shared, f.a), f.b), kl_subtract(f.a, kl_subtract(f.b, shared))));
    const char *text = verilog_of(&f);
    assert_contains(text, "wire [15:0] sum = a_i + b_i;");
    assert_contains(text, "assign y_o = (sum | a_i | b_i) & (a_i - (b_i - sum));");
    release(&f);
}

TEST(folds_constants_and_wiring)
{
    fixture f = new_fixture();
    const kl_sig never = kl_constant(f.module, 1, 0);
    const kl_sig twice_reversed = kl_reverse_bytes(kl_reverse_bytes(f.a));
    kl_output(f.module, "y", kl_choose(KL_SIGS(never, f.b, kl_not(never), twice_reversed)));
    kl_output(f.module, "z", kl_slice(kl_rotate_down(f.b, 4), 0, 8));
    const char *text = verilog_of(&f);
    assert_contains(text, "assign y_o = a_i;");
    assert_contains(text, "assign z_o = b_i[11:4];");
    assert_contains(text, "wire unused = &{1'b0, b_i[3:0], b_i[15:12]};");
    release(&f);
}

TEST(the_text_does_not_depend_on_the_order_of_building)
{
    fixture f[2] = {new_fixture(), new_fixture()};
    for (size_t i = 0; i < 2; i++) {
        kl_sig terms[2];
        terms[i] = kl_name("term", i == 0 ? kl_not(f[i].a) : kl_not(f[i].b));
        terms[1 - i] = kl_name("term", i == 0 ? kl_not(f[i].b) : kl_not(f[i].a));
        kl_output(f[i].module, "y", kl_xor(terms[0], terms[1]));
    }
    assert_string_equal(verilog_of(&f[0]), verilog_of(&f[1]));
    assert_contains(kl_text_string(&f[1].text), "wire [15:0] term_2 = ~b_i;");
    release(&f[0]);
    release(&f[1]);
}

TEST(gates_only_wide_registers_without_a_reset)
{
    fixture f = new_fixture();
    const kl_sig enable = kl_input(f.module, "enable", 1);
    const kl_sig wide = kl_register(f.module, "wide", 16);
    const kl_sig narrow = kl_register(f.module, "narrow", 2);
    const kl_sig cleared = kl_register_with_reset(f.module, "cleared", 16, 3);
    kl_next(wide, f.a, enable);
    kl_next(narrow, kl_slice(f.a, 0, 2), enable);
    kl_next(cleared, f.b, enable);
    kl_output(f.module, "y", kl_concat(KL_SIGS(wide, narrow, cleared)));
    kl_gate_clocks(f.rtl, "gate", 8);
    const char *text = verilog_of(&f);
    assert_contains(text, "always @(posedge wide_gate_clk) begin\n    wide_q <= a_i;");
    assert_contains(text, "if (enable_i) narrow_q <= a_i[1:0];");
    assert_contains(text,
                    "if (!rst_ni) cleared_q <= 16'h3;\n    else if (enable_i) cleared_q <= b_i;");
    release(&f);
}

TEST(keeps_the_first_misuse)
{
    fixture f = new_fixture();
    kl_xor(f.a, kl_bit(f.b, 0));
    kl_slice(f.a, 10, 10);
    assert_misuse(&f, "module example: operands have 16 and 1 bits");

    f = new_fixture();
    kl_slice(f.a, 10, 10);
    assert_misuse(&f, "10 bits from bit 10 lie outside a signal of 16");

    f = new_fixture();
    kl_output(f.module, "y", kl_register(f.module, "open", 4));
    assert_misuse(&f, "register open has no next value");

    f = new_fixture();
    kl_output(f.module, "y", f.a);
    kl_call("inner", f.module, KL_SIGS(kl_input(kl_module_new(f.rtl, "outer"), "x", 16)));
    assert_misuse(&f, "inner gets 1 inputs but has 2");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(brackets_mixed_operators_and_names_shared_terms),
        cmocka_unit_test(folds_constants_and_wiring),
        cmocka_unit_test(the_text_does_not_depend_on_the_order_of_building),
        cmocka_unit_test(gates_only_wide_registers_without_a_reset),
        cmocka_unit_test(keeps_the_first_misuse),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
