#include "rtl/verilog_names.h"

#include <stdlib.h>
#include <string.h>

/* Takes the wanted name, or failing that the first free one of NAME_2, NAME_3, ... */
static const char *claim(kl_verilog_names *names, const char *stem, const char *suffix)
{
    const char *first = kl_arena_format(&names->arena, "%s%s", stem, suffix);
    const uint32_t claims = kl_name_map_get(&names->taken, first);
    const char *name = first;
    for (uint32_t number = claims + 1; kl_name_map_get(&names->taken, name) != KL_NONE; number++) {
        name = kl_arena_format(&names->arena, "%s_%u%s", stem, number, suffix);
        kl_name_map_set(&names->taken, first, number);
    }
    kl_name_map_set(&names->taken, name, 1);
    return name;
}

static const char *stem_for(kl_op op)
{
    switch (op) {
    case KL_OP_ADD:
        return "sum";
    case KL_OP_SUBTRACT:
        return "difference";
    case KL_OP_MULTIPLY:
        return "product";
    case KL_OP_MUX:
        return "selected";
    case KL_OP_LOOKUP:
        return "entry";
    case KL_OP_NOT:
        return "inverted";
    default:
        return "term";
    }
}

static bool is_inverted_name(const kl_verilog_names *names, const kl_node *node)
{
    return node->op == KL_OP_NOT && names->names[node->operands[0]];
}

/* Verilog can only slice a name. */
static bool needs_wire(const kl_verilog_names *names, const kl_node *node, uint32_t uses,
                       bool sliced)
{
    const bool cheap = node->op == KL_OP_CONSTANT || node->op == KL_OP_SLICE ||
                       node->op == KL_OP_REPEAT || is_inverted_name(names, node);
    return node->name || node->op == KL_OP_LOOKUP || sliced || (uses > 1 && !cheap);
}

static void name_call(kl_verilog_names *names, uint32_t index)
{
    const kl_node *call = &names->module->nodes.items[index];
    const kl_module *callee = call->callee;
    names->names[index] = claim(names, kl_arena_format(&names->arena, "u_%s", call->name), "");
    for (uint32_t i = 0; i < callee->outputs.count; i++) {
        const char *given = call[1 + i].name;
        const char *port = callee->outputs.items[i].name;
        const char *stem = kl_arena_format(&names->arena, "%s_%s", call->name, port);
        names->names[index + 1 + i] = claim(names, given ? given : stem, "");
    }
}

static bool mentions_a_name(const kl_verilog_names *names, uint32_t index)
{
    const kl_node *node = &names->module->nodes.items[index];
    bool mentions = names->names[index] != NULL;
    for (uint32_t i = 0; !mentions && i < node->operand_count; i++) {
        mentions = mentions_a_name(names, node->operands[i]);
    }
    return mentions;
}

/* A simulator never runs an `always @*` that reads only literals. */
static void name_literal_address(kl_verilog_names *names, const kl_node *lookup)
{
    if (!mentions_a_name(names, lookup->operands[0])) {
        names->names[lookup->operands[0]] = claim(names, "address", "");
    }
}

static void name_nodes(kl_verilog_names *names)
{
    const kl_module *module = names->module;
    uint32_t *uses = kl_alloc(module->nodes.count, sizeof *uses);
    bool *sliced = kl_alloc(module->nodes.count, sizeof *sliced);
    for (size_t i = 0; i < module->outputs.count; i++) {
        uses[module->outputs.items[i].node]++;
    }
    for (size_t i = 0; i < names->live_count; i++) {
        const kl_node *node = &module->nodes.items[names->live[i]];
        for (uint32_t k = 0; k < node->operand_count; k++) {
            if (node->operands[k] != KL_NONE) {
                uses[node->operands[k]]++;
                sliced[node->operands[k]] |= node->op == KL_OP_SLICE;
            }
        }
    }
    for (size_t i = 0; i < names->live_count; i++) {
        const uint32_t index = names->live[i];
        const kl_node *node = &module->nodes.items[index];
        if (node->op == KL_OP_LOOKUP) {
            name_literal_address(names, node);
        }
        if (node->op == KL_OP_CALL) {
            name_call(names, index);
        } else if (node->op == KL_OP_RESET_N) {
            names->names[index] = "rst_ni";
        } else if (!names->names[index] && needs_wire(names, node, uses[index], sliced[index])) {
            names->names[index] = claim(names, node->name ? node->name : stem_for(node->op),
                                        node->op == KL_OP_REGISTER ? "_q" : "");
        }
    }
    free(sliced);
    free(uses);
}

static void mark_read(kl_verilog_names *names, uint32_t index, const kl_node *reader)
{
    if (index == KL_NONE || !names->read_bits[index]) {
        return;
    }
    if (reader && reader->op == KL_OP_SLICE) {
        memset(&names->read_bits[index][reader->value], true, reader->width);
    } else {
        memset(names->read_bits[index], true, names->module->nodes.items[index].width);
    }
}

static void find_read_bits(kl_verilog_names *names)
{
    const kl_module *module = names->module;
    for (size_t i = 0; i < module->nodes.count; i++) {
        if (names->names[i]) {
            names->read_bits[i] = kl_arena_alloc(&names->arena, module->nodes.items[i].width, 1);
        }
    }
    for (size_t i = 0; i < module->outputs.count; i++) {
        mark_read(names, module->outputs.items[i].node, NULL);
    }
    for (size_t i = 0; i < names->live_count; i++) {
        const kl_node *node = &module->nodes.items[names->live[i]];
        for (uint32_t k = 0; k < node->operand_count; k++) {
            mark_read(names, node->operands[k], node);
        }
    }
}

kl_verilog_names kl_verilog_names_choose(const kl_module *module)
{
    kl_verilog_names names = {.module = module};
    names.live = kl_live_nodes(module, &names.live_count);
    names.names = kl_arena_alloc(&names.arena, module->nodes.count, sizeof *names.names);
    names.read_bits = kl_arena_alloc(&names.arena, module->nodes.count, sizeof *names.read_bits);
    for (size_t i = 0; i < module->inputs.count; i++) {
        const kl_module_port *port = &module->inputs.items[i];
        names.names[port->node] = claim(&names, port->name, "_i");
    }
    for (size_t i = 0; i < module->outputs.count; i++) {
        claim(&names, module->outputs.items[i].name, "_o");
    }
    name_nodes(&names);
    find_read_bits(&names);
    return names;
}

void kl_verilog_names_free(kl_verilog_names *names)
{
    free(names->live);
    kl_name_map_free(&names->taken);
    kl_arena_free(&names->arena);
}
