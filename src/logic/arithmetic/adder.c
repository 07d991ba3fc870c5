#include "logic/arithmetic/adder.h"

#include <inttypes.h>

#include "logic/arithmetic/carry_network.h"

enum {
    MAX_PORTS = 5
};

static bool is_low(kl_sig control)
{
    return !control.module || kl_is_constant(control, 0);
}

static bool is_variable(kl_sig control)
{
    return !is_low(control) && !kl_is_constant(control, 1);
}

static kl_sig control_input(kl_module *module, const char *name, kl_sig outside)
{
    return is_variable(outside) ? kl_input(module, name, 1)
                                : kl_constant(module, 1, !is_low(outside));
}

/* These return the sum, with the carry out above it if `sum_bits` leaves room. */

static kl_sig generic_sum(const kl_addition *in, kl_sig addend, uint32_t sum_bits)
{
    const kl_sig a = kl_resize(in->a, sum_bits);
    const bool plain_subtraction = kl_is_constant(in->subtract, 1) && !is_variable(in->carry_in);
    const kl_sig sum = plain_subtraction ? kl_subtract(a, in->b)
                                         : kl_add(kl_add(a, kl_resize(addend, sum_bits)),
                                                  kl_resize(in->carry_in, sum_bits));
    return kl_mux(in->xor_only, kl_resize(kl_xor(in->a, in->b), sum_bits), sum);
}

static kl_sig prefix_sum(const kl_addition *in, kl_sig addend, uint32_t sum_bits,
                         kl_adder_kind kind, const char *prefix)
{
    const uint32_t carry_bits = sum_bits - 1;
    const kl_sig propagate = kl_name("propagate", kl_xor(in->a, addend));
    const kl_sig both = kl_and(kl_slice(in->a, 0, carry_bits), kl_slice(addend, 0, carry_bits));
    const kl_sig carried_in = kl_and(in->carry_in, kl_bit(propagate, 0));
    const kl_sig generate =
        kl_or(kl_gate(kl_not(in->xor_only), both), kl_resize(carried_in, carry_bits));
    const kl_sig carries =
        kl_carry_network(kind, prefix, kl_name("generate_n", kl_not(generate)),
                         kl_name("propagate_n", kl_not(kl_slice(propagate, 0, carry_bits))));
    return kl_xor(kl_resize(propagate, sum_bits),
                  kl_name("carries", kl_concat(KL_SIGS(in->carry_in, carries))));
}

static void build_adder(kl_module *module, const char *prefix, kl_adder_kind kind,
                        const kl_addition *outside)
{
    const uint32_t width = kl_width(outside->a);
    const bool chained = outside->carry_in.module != NULL;
    kl_addition in = {.a = kl_input(module, "a", width)};
    in.b = kl_input(module, "b", width);
    in.subtract = control_input(module, "subtract", outside->subtract);
    in.xor_only = control_input(module, "xor_only", outside->xor_only);
    in.carry_in = chained ? kl_input(module, "carry", 1) : in.subtract;
    const kl_sig addend = kl_name("addend", kl_xor(in.b, kl_repeat(in.subtract, width)));
    const kl_sig sum = kind == KL_ADDER_GENERIC
                           ? generic_sum(&in, addend, width + chained)
                           : prefix_sum(&in, addend, width + chained, kind, prefix);
    kl_output(module, "sum", kl_slice(sum, 0, width));
    if (chained) {
        kl_output(module, "carry", kl_bit(sum, width));
    }
}

static kl_module *adder_module(const char *prefix, kl_adder_kind kind, const kl_addition *addition)
{
    kl_rtl *rtl = kl_module_rtl(addition->a.module);
    const bool adds = is_low(addition->subtract) || is_variable(addition->subtract);
    const bool subtracts = !is_low(addition->subtract);
    const bool xors = !is_low(addition->xor_only);
    const uint32_t width = kl_width(addition->a);
    const char *name =
        kl_rtl_format(rtl, "%s%s%s%s%u%s", prefix, adds ? "_add" : "", subtracts ? "_sub" : "",
                      xors ? "_xor" : "", width, addition->carry_in.module ? "_chained" : "");
    kl_module *module = kl_module_find(rtl, name);
    if (!module) {
        module = kl_module_new(rtl, name);
        kl_module_describe(module, "A %s adder of %u bits, for %s%s%s%s.", kl_adder_names[kind],
                           width, adds ? "a + b" : "", adds && subtracts ? " or " : "",
                           subtracts ? "a - b" : "", xors ? " or a ^ b" : "");
        build_adder(module, prefix, kind, addition);
    }
    return module;
}

kl_sig kl_adder(const char *instance, const char *prefix, kl_adder_kind kind,
                const kl_addition *addition)
{
    kl_sig arguments[MAX_PORTS] = {addition->a, addition->b};
    size_t count = 2;
    if (is_variable(addition->subtract)) {
        arguments[count++] = addition->subtract;
    }
    if (is_variable(addition->xor_only)) {
        arguments[count++] = addition->xor_only;
    }
    if (addition->carry_in.module) {
        arguments[count++] = addition->carry_in;
    }
    return kl_call(instance, adder_module(prefix, kind, addition), arguments, count);
}

static kl_sig constant_prefix_sum(kl_adder_kind kind, kl_sig a, uint64_t constant)
{
    const uint32_t carry_bits = kl_width(a) - 1;
    const kl_sig addend = kl_constant(a.module, kl_width(a), constant);
    kl_sig *generate_n = kl_rtl_signals(kl_module_rtl(a.module), carry_bits);
    kl_sig *propagate_n = kl_rtl_signals(kl_module_rtl(a.module), carry_bits);
    for (uint32_t bit = 0; bit < carry_bits; bit++) {
        generate_n[bit] = kl_not(kl_and(kl_bit(a, bit), kl_bit(addend, bit)));
        propagate_n[bit] = kl_not(kl_or(kl_bit(a, bit), kl_bit(addend, bit)));
    }
    const kl_sig carries = kl_carry_network(kind, NULL, kl_concat(generate_n, carry_bits),
                                            kl_concat(propagate_n, carry_bits));
    return kl_xor(kl_xor(a, addend), kl_concat(KL_SIGS(kl_constant(a.module, 1, 0), carries)));
}

kl_sig kl_constant_adder(const char *instance, const char *prefix, kl_adder_kind kind, kl_sig a,
                         uint64_t constant)
{
    kl_rtl *rtl = kl_module_rtl(a.module);
    const uint32_t width = kl_width(a);
    const char *name = kl_rtl_format(rtl, "%s_add%u_%" PRIx64, prefix, width, constant);
    kl_module *module = kl_module_find(rtl, name);
    if (!module) {
        module = kl_module_new(rtl, name);
        kl_module_describe(module, "A %s adder of %u bits, for a + 0x%" PRIx64 ".",
                           kl_adder_names[kind], width, constant);
        const kl_sig input = kl_input(module, "a", width);
        kl_output(module, "sum",
                  kind == KL_ADDER_GENERIC ? kl_add(input, kl_constant(module, width, constant))
                                           : constant_prefix_sum(kind, input, constant));
    }
    return kl_call(instance, module, &a, 1);
}
