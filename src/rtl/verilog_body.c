#include "rtl/verilog_body.h"

#include <stdlib.h>

#include "rtl/verilog_expression.h"

enum {
    MIN_NETWORK_GATES = 4
};

static void declare(kl_verilog_writer *w, const char *kind, uint32_t index)
{
    kl_text_printf(w->text, "  %s %s%s;\n", kind,
                   kl_writer_range(w, kl_writer_node(w, index)->width), w->names.names[index]);
}

/* Single bits share one declaration, which the caller ends with end_declarations(). */
static void declare_compactly(kl_verilog_writer *w, const char *kind, uint32_t index)
{
    if (kl_writer_node(w, index)->width > 1) {
        declare(w, kind, index);
    } else {
        kl_text_printf(&w->line, "%s %s", w->line.length > 0 ? "," : kind, w->names.names[index]);
    }
}

static void end_declarations(kl_verilog_writer *w)
{
    if (w->line.length > 0) {
        kl_text_add(&w->line, ";");
        kl_writer_end_line(w, 1);
    }
}

static void write_outputs(kl_verilog_writer *w, const char *keyword, int depth)
{
    for (size_t i = 0; i < w->module->outputs.count; i++) {
        kl_text_printf(&w->line, "%s%s_o = ", keyword, w->module->outputs.items[i].name);
        kl_verilog_use(&w->names, w->module->outputs.items[i].node, &w->line);
        kl_text_add(&w->line, ";");
        kl_writer_end_line(w, depth);
    }
}

bool kl_is_gate_network(const kl_module *module)
{
    size_t count = 0;
    uint32_t *live = kl_live_nodes(module, &count);
    uint32_t gates = 0;
    bool only_logic = true;
    bool reads_input = false; /* without one, a simulator never runs the network's `always @*` */
    for (size_t i = 0; i < count; i++) {
        const kl_node *node = &module->nodes.items[live[i]];
        only_logic &= node->op != KL_OP_CALL && !kl_may_look_ahead(node) &&
                      node->op != KL_OP_LOOKUP && node->op != KL_OP_RESET_N;
        reads_input |= node->op == KL_OP_INPUT;
        gates += node->width == 1 && node->operand_count > 0;
    }
    free(live);
    return only_logic && reads_input && gates >= MIN_NETWORK_GATES;
}

static bool is_inner_wire(const kl_verilog_writer *w, uint32_t index)
{
    return w->names.names[index] && kl_writer_node(w, index)->op != KL_OP_INPUT;
}

void kl_write_gate_network(kl_verilog_writer *w)
{
    const uint32_t *live = w->names.live;
    kl_writer_separate(w);
    for (size_t i = 0; i < w->names.live_count; i++) {
        if (is_inner_wire(w, live[i])) {
            declare_compactly(w, "reg", live[i]);
        }
    }
    end_declarations(w);
    kl_writer_separate(w);
    kl_text_add(w->text, "  always @* begin\n");
    for (size_t i = 0; i < w->names.live_count; i++) {
        if (is_inner_wire(w, live[i])) {
            kl_text_printf(&w->line, "%s = ", w->names.names[live[i]]);
            kl_verilog_definition(&w->names, live[i], &w->line);
            kl_text_add(&w->line, ";");
            kl_writer_end_line(w, 2);
        }
    }
    write_outputs(w, "", 2);
    kl_text_add(w->text, "  end\n");
}

static void write_instance(kl_verilog_writer *w, uint32_t index)
{
    const kl_node *call = kl_writer_node(w, index);
    const kl_module *callee = call->callee;
    kl_text_printf(w->text, "  %s %s (\n", callee->name, w->names.names[index]);
    const kl_implicit_ports implicit = kl_module_implicit_ports(callee);
    kl_text_add(w->text, implicit.clock ? "    .clk_i(clk_i),\n" : "");
    kl_text_add(w->text, implicit.reset ? "    .rst_ni(rst_ni),\n" : "");
    for (uint32_t i = 0; i < call->operand_count; i++) {
        kl_text_printf(&w->line, ".%s_i(", callee->inputs.items[i].name);
        kl_verilog_use(&w->names, call->operands[i], &w->line);
        kl_text_add(&w->line, "),");
        kl_writer_end_line(w, 2);
    }
    for (uint32_t i = 0; i < callee->outputs.count; i++) {
        kl_text_printf(w->text, "    .%s_o(%s)%s\n", callee->outputs.items[i].name,
                       w->names.names[index + 1 + i], i + 1 < callee->outputs.count ? "," : "");
    }
    kl_text_add(w->text, "  );\n\n");
}

static void write_lookup(kl_verilog_writer *w, uint32_t index)
{
    const kl_node *node = kl_writer_node(w, index);
    const uint32_t address_width = kl_writer_node(w, node->operands[0])->width;
    kl_writer_separate(w);
    declare(w, "reg", index);
    kl_text_add(w->text, "  always @* begin\n    case (");
    kl_verilog_use(&w->names, node->operands[0], w->text);
    kl_text_add(w->text, ")\n");
    for (uint64_t address = 0; address < UINT64_C(1) << address_width; address++) {
        kl_text_add(w->text, "      ");
        kl_verilog_constant(w->text, address_width, address);
        kl_text_printf(w->text, ": %s = ", w->names.names[index]);
        kl_verilog_constant(w->text, node->width, node->entries[address]);
        kl_text_add(w->text, ";\n");
    }
    kl_text_add(w->text, "    endcase\n  end\n\n");
}

static void write_logic(kl_verilog_writer *w, uint32_t index, bool with_instance)
{
    const kl_node *node = kl_writer_node(w, index);
    const bool is_declared = node->op == KL_OP_INPUT || node->op == KL_OP_RESET_N ||
                             kl_may_look_ahead(node) || node->op == KL_OP_RESULT;
    if (node->op == KL_OP_CALL) {
        kl_writer_separate(w);
        for (uint32_t i = 0; i < node->callee->outputs.count; i++) {
            declare_compactly(w, "wire", index + 1 + i);
        }
        end_declarations(w);
        if (with_instance) {
            write_instance(w, index);
        }
    } else if (node->op == KL_OP_LOOKUP) {
        write_lookup(w, index);
    } else if (w->names.names[index] && !is_declared) {
        kl_text_printf(&w->line, "wire %s%s = ", kl_writer_range(w, node->width),
                       w->names.names[index]);
        kl_verilog_definition(&w->names, index, &w->line);
        kl_text_add(&w->line, ";");
        kl_writer_end_line(w, 1);
    }
}

static void write_register(kl_verilog_writer *w, uint32_t index)
{
    const kl_node *node = kl_writer_node(w, index);
    const char *name = w->names.names[index];
    const uint32_t clock = node->operands[KL_REGISTER_CLOCK];
    kl_writer_separate(w);
    kl_text_printf(w->text, "  always @(posedge %s) begin\n",
                   clock == KL_NONE ? "clk_i" : w->names.names[clock]);
    if (node->has_reset) {
        kl_text_printf(w->text, "    if (!rst_ni) %s <= ", name);
        kl_verilog_constant(w->text, node->width, node->value);
        kl_text_add(w->text, ";\n");
        kl_text_add(&w->line, "else ");
    }
    if (node->operands[KL_REGISTER_ENABLE] != KL_NONE) {
        kl_text_add(&w->line, "if (");
        kl_verilog_use(&w->names, node->operands[KL_REGISTER_ENABLE], &w->line);
        kl_text_add(&w->line, ") ");
    }
    kl_text_printf(&w->line, "%s <= ", name);
    kl_verilog_use(&w->names, node->operands[KL_REGISTER_NEXT], &w->line);
    kl_text_add(&w->line, ";");
    kl_writer_end_line(w, 2);
    kl_text_add(w->text, "  end\n");
}

static void write_driven_wires(kl_verilog_writer *w)
{
    for (size_t i = 0; i < w->names.live_count; i++) {
        const uint32_t index = w->names.live[i];
        if (kl_writer_node(w, index)->op == KL_OP_WIRE) {
            kl_text_printf(&w->line, "assign %s = ", w->names.names[index]);
            kl_verilog_use(&w->names, kl_writer_node(w, index)->operands[0], &w->line);
            kl_text_add(&w->line, ";");
            kl_writer_end_line(w, 1);
        }
    }
}

/* Whether the module only joins gate networks bit by bit. Icarus wakes the readers of a net from
 * the last to the first, so with such instances written last first, each runs once and not many
 * times. */
static bool is_split_network(const kl_verilog_writer *w)
{
    for (size_t i = 0; i < w->names.live_count; i++) {
        const kl_node *node = kl_writer_node(w, w->names.live[i]);
        if (node->op == KL_OP_REGISTER || (node->op == KL_OP_RESULT && node->width > 1) ||
            (node->op == KL_OP_CALL && !kl_is_gate_network(node->callee))) {
            return false;
        }
    }
    return true;
}

void kl_write_structure(kl_verilog_writer *w)
{
    const uint32_t *live = w->names.live;
    const bool last_first = is_split_network(w);
    kl_writer_separate(w);
    for (size_t i = 0; i < w->names.live_count; i++) {
        const kl_node *node = kl_writer_node(w, live[i]);
        if (kl_may_look_ahead(node)) {
            declare(w, node->op == KL_OP_WIRE ? "wire" : "reg", live[i]);
        }
    }
    kl_writer_separate(w);
    for (size_t i = 0; i < w->names.live_count; i++) {
        write_logic(w, live[i], !last_first);
    }
    for (size_t i = w->names.live_count; last_first && i-- > 0;) {
        if (kl_writer_node(w, live[i])->op == KL_OP_CALL) {
            write_instance(w, live[i]);
        }
    }
    for (size_t i = 0; i < w->names.live_count; i++) {
        if (kl_writer_node(w, live[i])->op == KL_OP_REGISTER) {
            write_register(w, live[i]);
        }
    }
    kl_writer_separate(w);
    write_driven_wires(w);
    write_outputs(w, "assign ", 1);
}
