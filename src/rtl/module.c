/* Designs, modules, ports, instances and registers. */
#include "rtl/graph.h"

#include <stdlib.h>
#include <string.h>

kl_rtl *kl_rtl_new(void)
{
    return kl_alloc(1, sizeof(kl_rtl));
}

void kl_rtl_free(kl_rtl *rtl)
{
    if (!rtl) {
        return;
    }
    for (size_t i = 0; i < rtl->modules.count; i++) {
        kl_module *module = rtl->modules.items[i];
        free(module->paragraphs.items);
        free(module->attributes.items);
        free(module->nodes.items);
        free(module->inputs.items);
        free(module->outputs.items);
    }
    free(rtl->modules.items);
    kl_arena_free(&rtl->arena);
    free(rtl);
}

const char *kl_rtl_format(kl_rtl *rtl, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    const char *text = kl_arena_vformat(&rtl->arena, format, arguments);
    va_end(arguments);
    return text;
}

void *kl_rtl_alloc(kl_rtl *rtl, size_t count, size_t size)
{
    return kl_arena_alloc(&rtl->arena, count, size);
}

kl_sig *kl_rtl_signals(kl_rtl *rtl, size_t count)
{
    return kl_rtl_alloc(rtl, count, sizeof(kl_sig));
}

bool kl_rtl_require(kl_module *module, bool condition, const char *format, ...)
{
    kl_rtl *rtl = module->rtl;
    if (!condition && !rtl->first_misuse) {
        va_list arguments;
        va_start(arguments, format);
        const char *cause = kl_arena_vformat(&rtl->arena, format, arguments);
        va_end(arguments);
        rtl->first_misuse = kl_rtl_format(rtl, "module %s: %s", module->name, cause);
    }
    return condition;
}

kl_module *kl_module_new(kl_rtl *rtl, const char *name)
{
    kl_module *module = kl_arena_alloc(&rtl->arena, 1, sizeof *module);
    module->rtl = rtl;
    module->name = kl_arena_string(&rtl->arena, name);
    kl_rtl_require(module, !kl_module_find(rtl, name), "a second module has this name");
    KL_PUSH(rtl->modules, module);
    return module;
}

kl_module *kl_module_find(const kl_rtl *rtl, const char *name)
{
    for (size_t i = 0; i < rtl->modules.count; i++) {
        if (strcmp(rtl->modules.items[i]->name, name) == 0) {
            return rtl->modules.items[i];
        }
    }
    return NULL;
}

kl_rtl *kl_module_rtl(const kl_module *module)
{
    return module->rtl;
}

const char *kl_module_name(const kl_module *module)
{
    return module->name;
}

void kl_module_describe(kl_module *module, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    KL_PUSH(module->paragraphs, kl_arena_vformat(&module->rtl->arena, format, arguments));
    va_end(arguments);
}

void kl_module_attribute(kl_module *module, const char *attribute)
{
    KL_PUSH(module->attributes, kl_arena_string(&module->rtl->arena, attribute));
}

void kl_module_isolate(kl_module *module)
{
    kl_module_attribute(module, "keep_hierarchy = \"yes\"");
    kl_module_attribute(module, "dont_touch = \"true\"");
    module->isolated = true;
}

kl_sig kl_add_node(kl_module *module, kl_node node, const kl_sig *operands, size_t count)
{
    kl_arena *arena = &module->rtl->arena;
    node.name = node.name ? kl_arena_string(arena, node.name) : NULL;
    node.operands = kl_arena_alloc(arena, count, sizeof *node.operands);
    node.operand_count = (uint32_t)count;
    for (size_t i = 0; i < count; i++) {
        const bool absent = kl_may_look_ahead(&node) && !operands[i].module;
        const bool usable = !absent && kl_rtl_require(module, operands[i].module == module,
                                                      "a signal is missing or from another module");
        node.operands[i] = usable ? operands[i].node : KL_NONE;
    }
    KL_PUSH(module->nodes, node);
    return (kl_sig){module, (uint32_t)module->nodes.count - 1};
}

uint32_t kl_width(kl_sig signal)
{
    return kl_node_of(signal)->width;
}

bool kl_is_constant(kl_sig signal, uint64_t value)
{
    return kl_node_of(signal)->op == KL_OP_CONSTANT && kl_node_of(signal)->value == value;
}

kl_sig kl_name(const char *name, kl_sig signal)
{
    kl_node *node = kl_node_of(signal);
    if (!node->name && node->op != KL_OP_CONSTANT) {
        node->name = kl_arena_string(&signal.module->rtl->arena, name);
    }
    return signal;
}

kl_sig kl_input(kl_module *module, const char *name, uint32_t width)
{
    const kl_node node = {.op = KL_OP_INPUT, .width = width, .name = name};
    const kl_sig input = kl_add_node(module, node, NULL, 0);
    KL_PUSH(module->inputs, (kl_module_port){kl_node_of(input)->name, input.node});
    return input;
}

void kl_output(kl_module *module, const char *name, kl_sig value)
{
    if (kl_rtl_require(module, value.module == module, "output %s has no signal here", name)) {
        KL_PUSH(module->outputs,
                (kl_module_port){kl_arena_string(&module->rtl->arena, name), value.node});
    }
}

static void check_arguments(kl_module *module, const char *instance, const kl_module *callee,
                            const kl_sig *inputs, size_t count)
{
    kl_rtl_require(module, count == callee->inputs.count, "%s gets %zu inputs but has %zu",
                   instance, count, callee->inputs.count);
    for (size_t i = 0; i < KL_MIN(count, callee->inputs.count); i++) {
        const kl_module_port *port = &callee->inputs.items[i];
        const uint32_t width = callee->nodes.items[port->node].width;
        kl_rtl_require(module, kl_width(inputs[i]) == width, "%s.%s gets %u bits but has %u",
                       instance, port->name, kl_width(inputs[i]), width);
    }
}

/* A call's results are the nodes that follow it, in the order of the callee's outputs. */
kl_sig kl_call(const char *instance, kl_module *callee, const kl_sig *inputs, size_t count)
{
    kl_module *module = inputs[0].module;
    check_arguments(module, instance, callee, inputs, count);
    const kl_node node = {.op = KL_OP_CALL, .name = instance, .callee = callee};
    const kl_sig call = kl_add_node(module, node, inputs, count);
    if (!kl_rtl_require(module, callee->outputs.count > 0, "%s has no output", callee->name)) {
        return inputs[0];
    }
    for (size_t i = 0; i < callee->outputs.count; i++) {
        const uint32_t width = callee->nodes.items[callee->outputs.items[i].node].width;
        kl_add_node(module, (kl_node){.op = KL_OP_RESULT, .width = width, .value = i}, &call, 1);
    }
    return (kl_sig){module, call.node + 1};
}

kl_sig kl_result(kl_sig call, const char *output)
{
    if (kl_node_of(call)->op == KL_OP_RESULT) {
        const kl_sig instance = kl_operand(call, 0);
        const kl_module *callee = kl_node_of(instance)->callee;
        for (uint32_t i = 0; i < callee->outputs.count; i++) {
            if (strcmp(callee->outputs.items[i].name, output) == 0) {
                return (kl_sig){call.module, instance.node + 1 + i};
            }
        }
    }
    kl_rtl_require(call.module, false, "the instance has no output %s", output);
    return call;
}

kl_sig kl_register(kl_module *module, const char *name, uint32_t width)
{
    const kl_sig unconnected[KL_REGISTER_OPERANDS] = {{0}};
    const kl_node node = {.op = KL_OP_REGISTER, .width = width, .name = name};
    return kl_add_node(module, node, unconnected, KL_REGISTER_OPERANDS);
}

kl_sig kl_register_with_reset(kl_module *module, const char *name, uint32_t width, uint64_t value)
{
    const kl_sig reg = kl_register(module, name, width);
    kl_node_of(reg)->has_reset = true;
    kl_node_of(reg)->value = value;
    return reg;
}

kl_sig kl_wire(kl_module *module, const char *name, uint32_t width)
{
    const kl_node node = {.op = KL_OP_WIRE, .width = width, .name = name};
    return kl_add_node(module, node, &(kl_sig){0}, 1);
}

void kl_drive(kl_sig wire, kl_sig value)
{
    kl_node *node = kl_node_of(wire);
    const bool is_open = node->op == KL_OP_WIRE && node->operands[0] == KL_NONE;
    if (kl_rtl_require(wire.module, is_open, "only a wire is driven, and only once") &&
        kl_rtl_require(wire.module, value.module == wire.module && kl_width(value) == node->width,
                       "wire %s needs %u bits", node->name, node->width)) {
        node->operands[0] = value.node;
    }
}

kl_sig kl_reset_n(kl_module *module)
{
    return kl_add_node(module, (kl_node){.op = KL_OP_RESET_N, .width = 1}, NULL, 0);
}

void kl_next(kl_sig reg, kl_sig value, kl_sig enable)
{
    kl_module *module = reg.module;
    kl_node *node = kl_node_of(reg);
    const bool is_open = node->op == KL_OP_REGISTER && node->operands[KL_REGISTER_NEXT] == KL_NONE;
    if (!kl_rtl_require(module, is_open, "only a register takes a next value, and only once")) {
        return;
    }
    const bool value_fits = value.module == module && kl_width(value) == node->width;
    const bool enable_fits = !enable.module || (enable.module == module && kl_width(enable) == 1);
    if (kl_rtl_require(module, value_fits && enable_fits,
                       "register %s needs %u bits and an enable of one", node->name, node->width)) {
        const bool always = !enable.module || kl_is_constant(enable, 1);
        node->operands[KL_REGISTER_NEXT] = value.node;
        node->operands[KL_REGISTER_ENABLE] = always ? KL_NONE : enable.node;
    }
}
