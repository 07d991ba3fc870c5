#include "logic/arithmetic/and_adder.h"

#include "logic/arithmetic/prefix_tree.h"
#include "rtl/registers.h"

enum {
    MAX_BITS = 64
};

/* Whether the bits from `low` up to this span's own make a carry, or pass one on. They never do
 * both, so XOR serves where adders usually have OR. */
typedef struct {
    kl_sig generate;
    kl_sig propagate;
    uint32_t low;
} span;

static void grow_spans(const kl_and_adder_shape *shape, span *spans)
{
    kl_rtl *rtl = kl_module_rtl(spans[0].generate.module);
    for (uint32_t level = 0; level < kl_prefix_levels(shape->kind, shape->width); level++) {
        for (uint32_t bit = shape->width; bit-- > 0;) {
            const span high = spans[bit];
            if (high.low == 0 || !kl_prefix_joins(shape->kind, shape->width, level, bit)) {
                continue;
            }
            const span low = spans[high.low - 1];
            const char *range = kl_rtl_format(rtl, "%u_%u", bit, low.low);
            const kl_sig passed = kl_name(kl_rtl_format(rtl, "passed%s", range),
                                          kl_and(high.propagate, low.generate));
            spans[bit] = (span){
                kl_name(kl_rtl_format(rtl, "g%s", range), kl_xor(high.generate, passed)),
                kl_name(kl_rtl_format(rtl, "p%s", range), kl_and(high.propagate, low.propagate)),
                low.low,
            };
        }
    }
}

/* The carry out of the `count` words before this one, of which `word` tells the nearest. */
static kl_sig carry_of_earlier(span word, uint32_t count)
{
    if (count == 1) {
        return word.generate;
    }
    const span older = {kl_registered("before", word.generate),
                        kl_registered("before", word.propagate), 0};
    const char *name = kl_rtl_format(kl_module_rtl(word.generate.module), "passed_on%u", count);
    return kl_xor(word.generate,
                  kl_name(name, kl_and(word.propagate, carry_of_earlier(older, count - 1))));
}

/* A first word takes no carry from the words before it, and passes none of theirs on. */
static kl_sig streamed_carry(span word, kl_sig first, uint32_t words)
{
    const kl_sig later = kl_name("later", kl_not(first));
    const span previous = {
        kl_registered("before", word.generate),
        kl_registered("before", kl_name("word_passes", kl_and(later, word.propagate))), 0};
    return kl_name("word_carry", kl_and(later, carry_of_earlier(previous, words - 1)));
}

static kl_sig optional_input(kl_module *module, const char *name, bool present)
{
    return present ? kl_input(module, name, 1) : kl_constant(module, 1, 0);
}

static void build(kl_module *module, const kl_and_adder_shape *shape)
{
    const uint32_t width = shape->width;
    const bool streamed = shape->carry == KL_CARRY_STREAM;
    const kl_sig a = kl_input(module, "a", width);
    const kl_sig b = kl_input(module, "b", width);
    const kl_sig subtract = optional_input(module, "subtract", shape->subtracts);
    const kl_sig xor_only = optional_input(module, "xor_only", shape->xors);
    const kl_sig first = streamed ? kl_input(module, "first", 1) : kl_constant(module, 1, 1);
    const kl_sig carry_in =
        shape->carry == KL_CARRY_PORTS ? kl_input(module, "carry", 1) : kl_and(subtract, first);
    const kl_sig addend = kl_name("addend", kl_xor(b, kl_repeat(subtract, width)));
    const kl_sig propagate = kl_name("p", kl_xor(a, addend));
    const kl_sig carrying = kl_name("carrying", kl_gate(kl_not(xor_only), addend));
    span spans[MAX_BITS] = {0};
    for (uint32_t bit = 0; bit < width; bit++) {
        const kl_sig both = kl_name(kl_rtl_format(kl_module_rtl(module), "g%u", bit),
                                    kl_and(kl_bit(a, bit), kl_bit(carrying, bit)));
        spans[bit] = (span){both, kl_bit(propagate, bit), bit};
    }
    spans[0].generate = kl_xor(spans[0].generate, kl_and(spans[0].propagate, carry_in));
    grow_spans(shape, spans);
    const kl_sig late = streamed ? streamed_carry(spans[width - 1], first, shape->words)
                                 : kl_constant(module, 1, 0);
    kl_sig carries[MAX_BITS] = {kl_xor(late, carry_in)};
    for (uint32_t bit = 1; bit < width; bit++) {
        const char *name = kl_rtl_format(kl_module_rtl(module), "passed_in%u", bit);
        carries[bit] =
            kl_xor(spans[bit - 1].generate, kl_name(name, kl_and(spans[bit - 1].propagate, late)));
    }
    kl_output(module, "sum", kl_xor(propagate, kl_name("carries", kl_concat(carries, width))));
    if (shape->carry == KL_CARRY_PORTS) {
        kl_output(module, "carry", spans[width - 1].generate);
    }
}

kl_module *kl_and_adder_module(kl_rtl *rtl, const char *prefix, const kl_and_adder_shape *shape)
{
    static const char *const endings[] = {
        [KL_CARRY_NONE] = "", [KL_CARRY_PORTS] = "_chained", [KL_CARRY_STREAM] = "_streamed"};
    const char *name =
        kl_rtl_format(rtl, "%s_add%s%s%u%s", prefix, shape->subtracts ? "_sub" : "",
                      shape->xors ? "_xor" : "", shape->width, endings[shape->carry]);
    kl_module *module = kl_module_find(rtl, name);
    if (!module) {
        module = kl_module_new(rtl, name);
        kl_module_describe(module,
                           "A %s adder of %u bits in ANDs and XORs, for a + b%s%s. gH_L and pH_L "
                           "say that bits H down to L generate or propagate a carry.",
                           kl_adder_names[shape->kind], shape->width,
                           shape->subtracts ? " or a - b" : "", shape->xors ? " or a ^ b" : "");
        build(module, shape);
    }
    return module;
}
