#include "logic/arithmetic/carry_network.h"

#include "logic/arithmetic/prefix_tree.h"

enum {
    MAX_BITS = 64
};

/* What is known of the bits from `low` up to this span's own. Inverting gates are the cheap ones,
 * so each level of gates flips the polarity and an inverter is added only where two disagree. */
typedef struct {
    kl_sig generate;
    kl_sig propagate; /* zero once the span reaches bit 0, when nothing needs it */
    uint32_t low;
    bool inverted;
} span;

typedef struct {
    kl_adder_kind kind;
    uint32_t bits;
    span spans[MAX_BITS];
} network;

static bool joins(const network *net, uint32_t level, uint32_t bit)
{
    return net->spans[bit].low > 0 && kl_prefix_joins(net->kind, net->bits, level, bit);
}

static kl_sig flipped_if(bool flip, kl_sig signal)
{
    return flip ? kl_not(signal) : signal;
}

/* The lower span is the later one, so its polarity is kept. */
static span join(span high, span low, uint32_t bit)
{
    kl_module *module = high.generate.module;
    const bool flip = high.inverted != low.inverted;
    const kl_sig generate = flipped_if(flip, high.generate);
    const kl_sig propagate = flipped_if(flip, high.propagate);
    span both = {.low = low.low, .inverted = !low.inverted};
    if (low.inverted) {
        both.generate = kl_not(kl_and(generate, kl_or(propagate, low.generate)));
        both.propagate = kl_not(kl_or(propagate, low.propagate));
    } else {
        both.generate = kl_not(kl_or(generate, kl_and(propagate, low.generate)));
        both.propagate = kl_not(kl_and(propagate, low.propagate));
    }
    kl_rtl *rtl = kl_module_rtl(module);
    const char *range = kl_rtl_format(rtl, "%u_%u%s", bit, both.low, both.inverted ? "_n" : "");
    kl_name(kl_rtl_format(rtl, "g%s", range), both.generate);
    kl_name(kl_rtl_format(rtl, "p%s", range), both.propagate);
    if (both.low == 0) {
        both.propagate = kl_constant(module, 1, 0);
    }
    return both;
}

static void apply_level(network *net, uint32_t level)
{
    /* Downwards, so that each bit reads a lower span that this level has not changed yet. */
    for (uint32_t bit = net->bits; bit-- > 0;) {
        if (joins(net, level, bit)) {
            net->spans[bit] = join(net->spans[bit], net->spans[net->spans[bit].low - 1], bit);
        }
    }
}

static void scatter(network *net, kl_sig generate, kl_sig propagate)
{
    for (uint32_t bit = 0; bit < net->bits; bit++) {
        net->spans[bit].generate = kl_bit(generate, bit);
        net->spans[bit].propagate = kl_bit(propagate, bit);
    }
}

static void gather(const network *net, kl_sig *generate, kl_sig *propagate)
{
    kl_sig generates[MAX_BITS];
    kl_sig propagates[MAX_BITS];
    for (uint32_t bit = 0; bit < net->bits; bit++) {
        generates[bit] = net->spans[bit].generate;
        propagates[bit] = net->spans[bit].propagate;
    }
    *generate = kl_concat(generates, net->bits);
    *propagate = kl_concat(propagates, net->bits);
}

static kl_module *level_module(kl_rtl *rtl, const char *name, network net, uint32_t level)
{
    kl_module *module = kl_module_find(rtl, name);
    if (module) {
        return module;
    }
    module = kl_module_new(rtl, name);
    kl_module_describe(module,
                       "One level of a %s carry tree. gH_L and pH_L say that bits H down to L "
                       "generate or propagate a carry; each port bit has its own polarity.",
                       kl_adder_names[net.kind]);
    kl_module_attribute(module, "keep_hierarchy = \"yes\"");
    kl_module_attribute(module, "keylathe_part");
    kl_sig generate = kl_input(module, "g", net.bits);
    kl_sig propagate = kl_input(module, "p", net.bits);
    scatter(&net, generate, propagate);
    apply_level(&net, level);
    gather(&net, &generate, &propagate);
    kl_output(module, "g", generate);
    kl_output(module, "p", propagate);
    return module;
}

static void call_level(network *net, const char *prefix, uint32_t level)
{
    bool any_joins = false;
    for (uint32_t bit = 0; bit < net->bits; bit++) {
        any_joins |= joins(net, level, bit);
    }
    if (!any_joins) {
        return;
    }
    kl_sig generate;
    kl_sig propagate;
    gather(net, &generate, &propagate);
    kl_rtl *rtl = kl_module_rtl(generate.module);
    const char *name = kl_rtl_format(rtl, "%s_carry%u_level%u", prefix, net->bits, level);
    const kl_sig call = kl_call(kl_rtl_format(rtl, "level%u", level),
                                level_module(rtl, name, *net, level), KL_SIGS(generate, propagate));
    apply_level(net, level); /* for the spans' ranges and polarities; its logic stays unused */
    scatter(net, kl_result(call, "g"), kl_result(call, "p"));
}

kl_sig kl_carry_network(kl_adder_kind kind, const char *prefix, kl_sig generate_n,
                        kl_sig propagate_n)
{
    network net = {.kind = kind, .bits = kl_width(generate_n)};
    for (uint32_t bit = 0; bit < net.bits; bit++) {
        net.spans[bit] = (span){.low = bit, .inverted = true};
    }
    scatter(&net, generate_n, propagate_n);
    for (uint32_t level = 0; level < kl_prefix_levels(kind, net.bits); level++) {
        if (prefix && kind != KL_ADDER_RIPPLE) {
            call_level(&net, prefix, level);
        } else {
            apply_level(&net, level);
        }
    }
    kl_sig carries[MAX_BITS];
    for (uint32_t bit = 0; bit < net.bits; bit++) {
        carries[bit] = flipped_if(net.spans[bit].inverted, net.spans[bit].generate);
    }
    return kl_concat(carries, net.bits);
}
