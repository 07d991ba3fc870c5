/* A tower-field S-box as hardware. Declared in tower.h. */
#include "logic/sbox/tower.h"

typedef struct {
    const kl_tower_sbox *circuit;
    kl_module *module;
    bool maskable;
} builder;

static const char *part_name(const builder *build, const char *part)
{
    return kl_rtl_format(kl_module_rtl(build->module), "%s_%s", kl_module_name(build->module),
                         part);
}

static kl_sig with_constants(const kl_tower_layer *layer, kl_sig sums)
{
    kl_sig *bits = kl_rtl_signals(kl_module_rtl(sums.module), kl_width(sums));
    for (uint32_t i = 0; i < kl_width(sums); i++) {
        bits[i] = layer->inverted >> i & 1 ? kl_not(kl_bit(sums, i)) : kl_bit(sums, i);
    }
    return kl_concat(bits, kl_width(sums));
}

static kl_sig apply(const builder *build, const char *part, const kl_tower_layer *layer,
                    kl_sig input)
{
    if (!build->maskable) {
        return with_constants(layer, kl_xor_network_apply(&layer->network, part, input));
    }
    kl_module *module =
        kl_xor_network_module(kl_module_rtl(input.module), part_name(build, part), &layer->network);
    return with_constants(layer, kl_call(part, module, &input, 1));
}

/* A gadget keeps its first operand for a cycle, so those that recur come first. */
static kl_sig products(const char *name, kl_sig recurring, kl_sig other)
{
    kl_rtl *rtl = kl_module_rtl(other.module);
    kl_sig *bits = kl_rtl_signals(rtl, kl_width(other));
    for (uint32_t i = 0; i < kl_width(other); i++) {
        bits[i] = kl_name(kl_rtl_format(rtl, "%s%u", name, i),
                          kl_and(kl_bit(recurring, i % kl_width(recurring)), kl_bit(other, i)));
    }
    return kl_concat(bits, kl_width(other));
}

/* Inverts in GF(16), in a normal basis over GF(4), with six ANDs in two layers. */
static kl_sig invert_nibble(kl_sig norm)
{
    const kl_sig a = kl_name("norm_a", kl_bit(norm, 0));
    const kl_sig b = kl_name("norm_b", kl_bit(norm, 1));
    const kl_sig c = kl_name("norm_c", kl_bit(norm, 2));
    const kl_sig d = kl_name("norm_d", kl_bit(norm, 3));
    const kl_sig ac = kl_name("ac", kl_and(a, c));
    const kl_sig bd = kl_name("bd", kl_and(b, d));
    const kl_sig ac_b = kl_name("ac_b", kl_xor(ac, b));
    const kl_sig ac_d = kl_name("ac_d", kl_xor(ac, d));
    const kl_sig cubic0 = kl_name("cubic0", kl_and(c, kl_not(kl_xor(bd, b))));
    const kl_sig cubic1 = kl_name("cubic1", kl_and(ac_b, kl_xor(c, d)));
    const kl_sig cubic2 = kl_name("cubic2", kl_and(a, kl_not(kl_xor(bd, d))));
    const kl_sig cubic3 = kl_name("cubic3", kl_and(ac_d, kl_xor(a, b)));
    return kl_concat(
        KL_SIGS(kl_name("inverse0", kl_xor(cubic0, ac_d)), kl_name("inverse1", kl_xor(cubic1, d)),
                kl_name("inverse2", kl_xor(cubic2, ac_b)), kl_name("inverse3", kl_xor(cubic3, b))));
}

/* One instance for both sides of the last products, so that a pipeline delays its few inputs and
 * not its many outputs. */
static kl_sig late_products(const builder *build, kl_sig operands, kl_sig inverse)
{
    const kl_tower_sbox *circuit = build->circuit;
    kl_module *late = kl_module_new(kl_module_rtl(build->module), part_name(build, "factors"));
    kl_module_describe(late, "The linear forms of the last products' factors.");
    const kl_sig late_kept = kl_input(late, "kept", circuit->again.network.input_count);
    const kl_sig late_inverse = kl_input(late, "inverse", KL_TOWER_NIBBLE);
    kl_output(late, "operands",
              kl_xor_network_apply(&circuit->again.network, "operand", late_kept));
    kl_output(late, "factors",
              kl_xor_network_apply(&circuit->factors.network, "factor", late_inverse));
    kl_sig kept[2 * KL_TOWER_NIBBLE];
    for (uint32_t i = 0; i < KL_COUNT(kept); i++) {
        kept[i] = kl_bit(operands, kl_tower_kept_form(i));
    }
    const kl_sig call = kl_call("factors", late, KL_SIGS(kl_concat(kept, KL_COUNT(kept)), inverse));
    return products("quotient", with_constants(&circuit->factors, kl_result(call, "factors")),
                    with_constants(&circuit->again, kl_result(call, "operands")));
}

kl_module *kl_tower_sbox_module(kl_rtl *rtl, const char *name, const kl_tower_sbox *circuit,
                                bool maskable)
{
    const builder build = {circuit, kl_module_new(rtl, name), maskable};
    kl_module_describe(build.module,
                       "An inversion in GF(2^8) through GF(16), in 33 ANDs: the input's two halves "
                       "give its norm, and are then divided by it.");
    const kl_sig x = kl_input(build.module, "x", KL_SBOX_MAX_BITS);
    const kl_sig linear = apply(&build, "operand", &circuit->operands, x);
    const kl_sig operands = kl_slice(linear, 0, KL_TOWER_OPERANDS);
    const kl_sig halves = products("product", kl_word(operands, KL_TOWER_FORMS, 0),
                                   kl_word(operands, KL_TOWER_FORMS, 1));
    const kl_sig quadratic = apply(&build, "quadratic", &circuit->norm, halves);
    kl_sig norm[KL_TOWER_NIBBLE];
    for (uint32_t i = 0; i < KL_TOWER_NIBBLE; i++) {
        norm[i] = kl_xor(kl_bit(quadratic, i), kl_bit(linear, KL_TOWER_OPERANDS + i));
    }
    const kl_sig inverse = invert_nibble(kl_concat(norm, KL_TOWER_NIBBLE));
    const kl_sig quotients =
        maskable
            ? late_products(&build, operands, inverse)
            : products("quotient", apply(&build, "factor", &circuit->factors, inverse), operands);
    kl_output(build.module, "y", apply(&build, "result", &circuit->result, quotients));
    return build.module;
}
