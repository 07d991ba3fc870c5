#include "rtl/stage_products.h"

#include <stdlib.h>

#include "rtl/secrecy.h"
#include "rtl/staged_bits.h"

/* One instance of a module that is being written into the pipeline. */
typedef struct {
    kl_bit_staging *stages;
    const kl_module *module;
    kl_bit_view **views; /* by node and bit */
    bool *entered;
} frame;

static const kl_bit_view *visit(frame *f, uint32_t index);

static frame new_frame(kl_bit_staging *stages, const kl_module *module)
{
    return (frame){
        .stages = stages,
        .module = module,
        .views = kl_arena_alloc(&stages->arena, module->nodes.count, sizeof(kl_bit_view *)),
        .entered = kl_arena_alloc(&stages->arena, module->nodes.count, sizeof(bool)),
    };
}

static uint32_t width_of(const frame *f, uint32_t index)
{
    return f->module->nodes.items[index].width;
}

/* A linear module stays an instance, and waits for the last of its inputs. */
static void call_whole(frame *f, uint32_t index, bool secret)
{
    const kl_node *call = &f->module->nodes.items[index];
    int32_t stage = KL_TIMELESS;
    for (uint32_t i = 0; i < call->operand_count; i++) {
        const uint32_t argument = call->operands[i];
        stage = kl_latest_stage(f->stages, f->views[argument], width_of(f, argument), stage);
    }
    kl_sig *arguments = kl_rtl_signals(f->module->rtl, call->operand_count);
    for (uint32_t i = 0; i < call->operand_count; i++) {
        const uint32_t argument = call->operands[i];
        arguments[i] =
            kl_word_at_stage(f->stages, f->views[argument], width_of(f, argument), stage);
    }
    const kl_sig first = kl_call(call->name, call->callee, arguments, call->operand_count);
    for (uint32_t i = 0; i < call->callee->outputs.count; i++) {
        const kl_sig result = kl_result(first, call->callee->outputs.items[i].name);
        f->views[index + 1 + i] =
            kl_staged_split_word(f->stages, result, stage, secret, call->name);
    }
}

static void stage_call(frame *f, uint32_t index)
{
    const kl_node *call = &f->module->nodes.items[index];
    const kl_module *callee = call->callee;
    frame inner = new_frame(f->stages, callee);
    uint64_t secret_inputs = 0;
    for (uint32_t i = 0; i < call->operand_count; i++) {
        const kl_bit_view *argument = visit(f, call->operands[i]);
        inner.views[callee->inputs.items[i].node] = f->views[call->operands[i]];
        for (uint32_t bit = 0; bit < width_of(f, call->operands[i]); bit++) {
            secret_inputs |= (uint64_t)kl_staged_is_secret(f->stages, argument[bit]) << i;
        }
    }
    if (secret_inputs == 0 || kl_is_share_wise(callee, secret_inputs)) {
        call_whole(f, index, secret_inputs != 0);
        return;
    }
    for (uint32_t i = 0; i < callee->outputs.count; i++) {
        visit(&inner, callee->outputs.items[i].node);
        f->views[index + 1 + i] = inner.views[callee->outputs.items[i].node];
    }
}

static kl_bit_view wired_bit(frame *f, const kl_node *node, uint32_t bit)
{
    if (node->op == KL_OP_SLICE) {
        return visit(f, node->operands[0])[node->value + bit];
    }
    uint32_t part = 0;
    while (bit >= width_of(f, node->operands[part])) {
        bit -= width_of(f, node->operands[part]);
        part += node->op == KL_OP_CONCAT;
    }
    return visit(f, node->operands[part])[bit];
}

static kl_bit_view stage_bit(frame *f, const kl_node *node, uint32_t bit)
{
    kl_module *pipeline = f->stages->pipeline;
    if (node->op == KL_OP_SLICE || node->op == KL_OP_CONCAT || node->op == KL_OP_REPEAT) {
        return wired_bit(f, node, bit);
    }
    if (node->op == KL_OP_REGISTER && !node->has_reset &&
        node->operands[KL_REGISTER_ENABLE] == KL_NONE) {
        const kl_bit_view now = visit(f, node->operands[KL_REGISTER_NEXT])[bit];
        return (kl_bit_view){now.bit, now.age + 1};
    }
    if (node->op == KL_OP_NOT || node->op == KL_OP_AND || node->op == KL_OP_OR ||
        node->op == KL_OP_XOR || node->op == KL_OP_MUX) {
        kl_bit_view operands[3] = {{0}};
        for (uint32_t i = 0; i < node->operand_count; i++) {
            const bool is_select = node->op == KL_OP_MUX && i == 0;
            operands[i] = visit(f, node->operands[i])[is_select ? 0 : bit];
        }
        const char *name = node->name ? node->name : "term";
        return kl_stage_gate(f->stages, node, operands,
                             kl_staged_bit_name(pipeline->rtl, name, node->width, bit));
    }
    kl_rtl_require(pipeline, node->op == KL_OP_CONSTANT, "only gates and wiring can be staged");
    const kl_sig constant = kl_constant(pipeline, 1, bit < 64 ? node->value >> bit : 0);
    return kl_staged_add_bit(f->stages, constant, KL_TIMELESS, false, "constant");
}

static const kl_bit_view *visit(frame *f, uint32_t index)
{
    const kl_node *node = &f->module->nodes.items[index];
    if (f->views[index]) {
        return f->views[index];
    }
    kl_module *pipeline = f->stages->pipeline;
    if (!kl_rtl_require(pipeline, !f->entered[index], "a module with feedback cannot be staged")) {
        return kl_staged_split_word(f->stages, kl_constant(pipeline, node->width, 0), 0, false,
                                    "constant");
    }
    f->entered[index] = true;
    if (node->op == KL_OP_RESULT) {
        stage_call(f, node->operands[0]);
        return f->views[index];
    }
    kl_bit_view *views = kl_arena_alloc(&f->stages->arena, node->width, sizeof *views);
    for (uint32_t bit = 0; bit < node->width; bit++) {
        views[bit] = stage_bit(f, node, bit);
    }
    f->views[index] = views;
    return views;
}

static void stage_ports(frame *f, uint64_t secret_inputs, int32_t latency)
{
    kl_module *pipeline = f->stages->pipeline;
    for (size_t i = 0; i < f->module->inputs.count; i++) {
        const kl_module_port *port = &f->module->inputs.items[i];
        const kl_sig input = kl_input(pipeline, port->name, width_of(f, port->node));
        f->views[port->node] =
            kl_staged_split_word(f->stages, input, 0, (secret_inputs >> i) & 1, port->name);
    }
    for (size_t i = 0; i < f->module->outputs.count; i++) {
        const uint32_t node = f->module->outputs.items[i].node;
        latency = kl_latest_stage(f->stages, visit(f, node), width_of(f, node), latency);
    }
    for (size_t i = 0; i < f->module->outputs.count; i++) {
        const kl_module_port *port = &f->module->outputs.items[i];
        kl_output(
            pipeline, port->name,
            kl_word_at_stage(f->stages, f->views[port->node], width_of(f, port->node), latency));
    }
    pipeline->latency = (uint32_t)latency;
}

kl_module *kl_stage_products(kl_module *module, const char *const *secret_inputs,
                             uint32_t least_latency)
{
    const char *name = kl_rtl_format(module->rtl, "%s_staged", module->name);
    kl_module *pipeline = kl_module_find(module->rtl, name);
    if (pipeline) {
        return pipeline;
    }
    pipeline = kl_module_new(module->rtl, name);
    kl_bit_staging stages = {.pipeline = pipeline};
    frame top = new_frame(&stages, module);
    stage_ports(&top, kl_inputs_named(module, secret_inputs), (int32_t)least_latency);
    for (size_t i = 0; i < module->paragraphs.count; i++) {
        kl_module_describe(pipeline, "%s", module->paragraphs.items[i]);
    }
    kl_module_describe(pipeline,
                       "It is a pipeline of %u cycles, in which each AND of two secret bits takes "
                       "one. Each _d in a name is a cycle of waiting.",
                       pipeline->latency);
    free(stages.bits.items);
    kl_arena_free(&stages.arena);
    return pipeline;
}

uint32_t kl_staged_latency(const kl_module *module)
{
    return module->latency;
}
