#include "rtl/staged_bits.h"

static int32_t stage_of(const kl_bit_staging *stages, kl_bit_view view)
{
    return stages->bits.items[view.bit].stage - view.age;
}

bool kl_staged_is_secret(const kl_bit_staging *stages, kl_bit_view view)
{
    return stages->bits.items[view.bit].secret;
}

kl_bit_view kl_staged_add_bit(kl_bit_staging *stages, kl_sig signal, int32_t stage, bool secret,
                              const char *name)
{
    const bool constant = kl_node_of(signal)->op == KL_OP_CONSTANT;
    KL_PUSH(stages->bits, (kl_staged_bit){signal, constant ? KL_TIMELESS : stage,
                                          secret && !constant, name, KL_NONE});
    return (kl_bit_view){.bit = (uint32_t)stages->bits.count - 1};
}

/* Public bits get a reset, so that no selection depends on the state at power-up. */
static uint32_t delayed_bit(kl_bit_staging *stages, uint32_t index)
{
    const kl_staged_bit bit = stages->bits.items[index];
    if (bit.delayed == KL_NONE) {
        const char *name = kl_rtl_format(stages->pipeline->rtl, "%s_d", bit.name);
        const kl_sig reg = bit.secret ? kl_register(stages->pipeline, name, 1)
                                      : kl_register_with_reset(stages->pipeline, name, 1, 0);
        kl_next(reg, bit.signal, (kl_sig){0});
        const uint32_t added = kl_staged_add_bit(stages, reg, bit.stage + 1, bit.secret, name).bit;
        stages->bits.items[index].delayed = added;
    }
    return stages->bits.items[index].delayed;
}

static kl_sig at_stage(kl_bit_staging *stages, kl_bit_view view, int32_t stage)
{
    const bool constant = stages->bits.items[view.bit].stage == KL_TIMELESS;
    while (!constant && stage_of(stages, view) < stage) {
        view.bit = delayed_bit(stages, view.bit);
    }
    return stages->bits.items[view.bit].signal;
}

int32_t kl_latest_stage(const kl_bit_staging *stages, const kl_bit_view *views, uint32_t count,
                        int32_t earliest)
{
    for (uint32_t i = 0; i < count; i++) {
        earliest = KL_MAX(earliest, stage_of(stages, views[i]));
    }
    return earliest;
}

kl_sig kl_word_at_stage(kl_bit_staging *stages, const kl_bit_view *views, uint32_t width,
                        int32_t stage)
{
    kl_sig *bits = kl_rtl_signals(stages->pipeline->rtl, width);
    for (uint32_t i = 0; i < width; i++) {
        bits[i] = at_stage(stages, views[i], stage);
    }
    return kl_concat(bits, width);
}

const char *kl_staged_bit_name(kl_rtl *rtl, const char *name, uint32_t width, uint32_t index)
{
    return width == 1 ? name : kl_rtl_format(rtl, "%s%u", name, index);
}

kl_bit_view *kl_staged_split_word(kl_bit_staging *stages, kl_sig word, int32_t stage, bool secret,
                                  const char *name)
{
    const uint32_t width = kl_width(word);
    kl_bit_view *views = kl_arena_alloc(&stages->arena, width, sizeof *views);
    for (uint32_t i = 0; i < width; i++) {
        const char *own_name = kl_staged_bit_name(stages->pipeline->rtl, name, width, i);
        views[i] = kl_staged_add_bit(stages, kl_bit(word, i), stage, secret, own_name);
    }
    return views;
}

/* The gadget needs `a` in both cycles, and products with the same `a` share its register. */
static kl_module *product_module(kl_rtl *rtl)
{
    kl_module *module = kl_module_find(rtl, "staged_product");
    if (!module) {
        module = kl_module_new(rtl, "staged_product");
        module->is_product = true;
        kl_input(module, "a", 1);
        const kl_sig b = kl_register(module, "b", 1);
        kl_next(b, kl_input(module, "b", 1), (kl_sig){0});
        kl_output(module, "z", kl_and(kl_input(module, "a_held", 1), b));
    }
    return module;
}

kl_bit_view kl_stage_gate(kl_bit_staging *stages, const kl_node *node, const kl_bit_view *operands,
                          const char *name)
{
    const int32_t stage = kl_latest_stage(stages, operands, node->operand_count, KL_TIMELESS);
    kl_sig in[3] = {{0}};
    uint32_t secrets = 0;
    for (uint32_t i = 0; i < node->operand_count; i++) {
        in[i] = at_stage(stages, operands[i], stage);
        secrets += kl_staged_is_secret(stages, operands[i]);
    }
    if (node->op == KL_OP_AND && secrets == 2) {
        const kl_sig held = at_stage(stages, operands[0], stage + 1);
        kl_module *product = product_module(stages->pipeline->rtl);
        const kl_sig z = kl_call(name, product, KL_SIGS(in[0], in[1], held));
        return kl_staged_add_bit(stages, kl_name(name, z), stage + 1, true, name);
    }
    const kl_sig out = node->op == KL_OP_NOT   ? kl_not(in[0])
                       : node->op == KL_OP_AND ? kl_and(in[0], in[1])
                       : node->op == KL_OP_XOR ? kl_xor(in[0], in[1])
                       : node->op == KL_OP_MUX ? kl_mux(in[0], in[1], in[2])
                       : node->merges          ? kl_merge(in, 2)
                                               : kl_or(in[0], in[1]);
    for (uint32_t i = 0; i < node->operand_count; i++) {
        if (out.node == in[i].node) {
            return operands[i];
        }
    }
    return kl_staged_add_bit(stages, node->name ? kl_name(name, out) : out, stage, secrets > 0,
                             name);
}
