#include "rtl/verilog.h"

#include "base/wrap.h"
#include "rtl/verilog_expression.h"

typedef struct {
    const kl_module *module;
    kl_verilog_names names;
    kl_text *text;
    kl_text line;
} writer;

static const kl_node *node_at(const writer *w, uint32_t index)
{
    return &w->module->nodes.items[index];
}

static void end_line(writer *w, int depth)
{
    const char *indent = kl_arena_format(&w->names.arena, "%*s", 2 * depth + 4, "");
    kl_text_add_wrapped(w->text, indent + 4, indent, kl_text_string(&w->line));
    kl_text_free(&w->line);
}

/* Starts a group of lines with one blank line. */
static void separate(writer *w)
{
    if (w->text->bytes[w->text->length - 2] != '\n') {
        kl_text_add(w->text, "\n");
    }
}

static const char *range_of(writer *w, uint32_t width)
{
    return width == 1 ? "" : kl_arena_format(&w->names.arena, "[%u:0] ", width - 1);
}

static void write_comment(writer *w)
{
    for (size_t i = 0; i < w->module->paragraphs.count; i++) {
        kl_text_add(w->text, i > 0 ? "//\n" : "");
        kl_text_add_wrapped(w->text, "// ", "// ", w->module->paragraphs.items[i]);
    }
}

static void write_interface(writer *w, const char *output_kind)
{
    const kl_module *module = w->module;
    for (size_t i = 0; i < module->attributes.count; i++) {
        kl_text_printf(w->text, "(* %s *)\n", module->attributes.items[i]);
    }
    kl_text_printf(w->text, "module %s (\n", module->name);
    const kl_implicit_ports implicit = kl_module_implicit_ports(module);
    kl_text_add(w->text, implicit.clock ? "  input  wire clk_i,\n" : "");
    kl_text_add(w->text, implicit.reset ? "  input  wire rst_ni,\n" : "");
    for (size_t i = 0; i < module->inputs.count; i++) {
        const kl_module_port *port = &module->inputs.items[i];
        kl_text_printf(w->text, "  input  wire %s%s_i,\n",
                       range_of(w, node_at(w, port->node)->width), port->name);
    }
    for (size_t i = 0; i < module->outputs.count; i++) {
        const kl_module_port *port = &module->outputs.items[i];
        kl_text_printf(w->text, "  output %s %s%s_o%s\n", output_kind,
                       range_of(w, node_at(w, port->node)->width), port->name,
                       i + 1 < module->outputs.count ? "," : "");
    }
    kl_text_add(w->text, ");\n");
}

static void declare(writer *w, const char *kind, uint32_t index)
{
    kl_text_printf(w->text, "  %s %s%s;\n", kind, range_of(w, node_at(w, index)->width),
                   w->names.names[index]);
}

static void write_call(writer *w, uint32_t index)
{
    const kl_node *call = node_at(w, index);
    const kl_module *callee = call->callee;
    separate(w);
    for (uint32_t i = 0; i < callee->outputs.count; i++) {
        declare(w, "wire", index + 1 + i);
    }
    kl_text_printf(w->text, "  %s %s (\n", callee->name, w->names.names[index]);
    const kl_implicit_ports implicit = kl_module_implicit_ports(callee);
    kl_text_add(w->text, implicit.clock ? "    .clk_i(clk_i),\n" : "");
    kl_text_add(w->text, implicit.reset ? "    .rst_ni(rst_ni),\n" : "");
    for (uint32_t i = 0; i < call->operand_count; i++) {
        kl_text_printf(&w->line, ".%s_i(", callee->inputs.items[i].name);
        kl_verilog_use(&w->names, call->operands[i], &w->line);
        kl_text_add(&w->line, "),");
        end_line(w, 2);
    }
    for (uint32_t i = 0; i < callee->outputs.count; i++) {
        kl_text_printf(w->text, "    .%s_o(%s)%s\n", callee->outputs.items[i].name,
                       w->names.names[index + 1 + i], i + 1 < callee->outputs.count ? "," : "");
    }
    kl_text_add(w->text, "  );\n\n");
}

static void write_lookup(writer *w, uint32_t index)
{
    const kl_node *node = node_at(w, index);
    const uint32_t address_width = node_at(w, node->operands[0])->width;
    separate(w);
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

static void write_logic(writer *w, uint32_t index)
{
    const kl_node *node = node_at(w, index);
    const bool is_declared =
        node->op == KL_OP_INPUT || node->op == KL_OP_REGISTER || node->op == KL_OP_RESULT;
    if (node->op == KL_OP_CALL) {
        write_call(w, index);
    } else if (node->op == KL_OP_LOOKUP) {
        write_lookup(w, index);
    } else if (w->names.names[index] && !is_declared) {
        kl_text_printf(&w->line, "wire %s%s = ", range_of(w, node->width), w->names.names[index]);
        kl_verilog_definition(&w->names, index, &w->line);
        kl_text_add(&w->line, ";");
        end_line(w, 1);
    }
}

static void write_register(writer *w, uint32_t index)
{
    const kl_node *node = node_at(w, index);
    const char *name = w->names.names[index];
    const uint32_t clock = node->operands[KL_REGISTER_CLOCK];
    separate(w);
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
    end_line(w, 2);
    kl_text_add(w->text, "  end\n");
}

static void add_unread_bits(writer *w, uint32_t index)
{
    const uint32_t width = node_at(w, index)->width;
    const bool *read = w->names.read_bits[index];
    for (uint32_t low = 0; read && low < width; low++) {
        uint32_t end = low;
        while (end < width && !read[end]) {
            end++;
        }
        if (end - low == width) {
            kl_text_printf(&w->line, ", %s", w->names.names[index]);
        } else if (end > low) {
            kl_text_add(&w->line, ", ");
            kl_verilog_bits(&w->line, w->names.names[index], low, end - low);
        }
        low = end;
    }
}

/* Linters accept unread bits that end in a wire called "unused". */
static void write_unused(writer *w)
{
    kl_text_add(&w->line, "wire unused = &{1'b0");
    const size_t empty_length = w->line.length;
    for (size_t i = 0; i < w->module->inputs.count; i++) {
        add_unread_bits(w, w->module->inputs.items[i].node);
    }
    for (size_t i = 0; i < w->names.live_count; i++) {
        const uint32_t index = w->names.live[i];
        const kl_node *node = node_at(w, index);
        for (uint32_t k = 0; node->op == KL_OP_CALL && k < node->callee->outputs.count; k++) {
            add_unread_bits(w, index + 1 + k);
        }
        if (node->op != KL_OP_INPUT && node->op != KL_OP_RESULT) {
            add_unread_bits(w, index);
        }
    }
    if (w->line.length > empty_length) {
        separate(w);
        kl_text_add(&w->line, "};");
        end_line(w, 1);
    }
    kl_text_free(&w->line);
}

static void write_outputs(writer *w, const char *keyword, int depth)
{
    for (size_t i = 0; i < w->module->outputs.count; i++) {
        kl_text_printf(&w->line, "%s%s_o = ", keyword, w->module->outputs.items[i].name);
        kl_verilog_use(&w->names, w->module->outputs.items[i].node, &w->line);
        kl_text_add(&w->line, ";");
        end_line(w, depth);
    }
}

static void write_structure(writer *w)
{
    const uint32_t *live = w->names.live;
    separate(w);
    for (size_t i = 0; i < w->names.live_count; i++) {
        if (node_at(w, live[i])->op == KL_OP_REGISTER) {
            declare(w, "reg", live[i]);
        }
    }
    separate(w);
    for (size_t i = 0; i < w->names.live_count; i++) {
        write_logic(w, live[i]);
    }
    for (size_t i = 0; i < w->names.live_count; i++) {
        if (node_at(w, live[i])->op == KL_OP_REGISTER) {
            write_register(w, live[i]);
        }
    }
    separate(w);
    write_outputs(w, "assign ", 1);
}

static bool is_inner_wire(const writer *w, uint32_t index)
{
    return w->names.names[index] && node_at(w, index)->op != KL_OP_INPUT;
}

/* An event-driven simulator follows every glitch through a network of single gates. As one block of
 * statements the network is evaluated once, which is several times faster. */
static bool is_gate_network(const writer *w)
{
    bool reads_bits = false;
    for (size_t i = 0; i < w->names.live_count; i++) {
        const kl_node *node = node_at(w, w->names.live[i]);
        if (node->op == KL_OP_CALL || node->op == KL_OP_REGISTER || node->op == KL_OP_LOOKUP) {
            return false;
        }
        reads_bits |= node->op == KL_OP_SLICE && node->width == 1;
    }
    return reads_bits;
}

static void write_gate_network(writer *w)
{
    const uint32_t *live = w->names.live;
    separate(w);
    for (size_t i = 0; i < w->names.live_count; i++) {
        if (is_inner_wire(w, live[i]) && node_at(w, live[i])->width > 1) {
            declare(w, "reg", live[i]);
        } else if (is_inner_wire(w, live[i])) {
            kl_text_printf(&w->line, "%s%s", w->line.length > 0 ? ", " : "reg ",
                           w->names.names[live[i]]);
        }
    }
    if (w->line.length > 0) {
        kl_text_add(&w->line, ";");
        end_line(w, 1);
    }
    separate(w);
    kl_text_add(w->text, "  always @* begin\n");
    for (size_t i = 0; i < w->names.live_count; i++) {
        if (is_inner_wire(w, live[i])) {
            kl_text_printf(&w->line, "%s = ", w->names.names[live[i]]);
            kl_verilog_definition(&w->names, live[i], &w->line);
            kl_text_add(&w->line, ";");
            end_line(w, 2);
        }
    }
    write_outputs(w, "", 2);
    kl_text_add(w->text, "  end\n");
}

void kl_verilog_module(const kl_module *module, kl_text *text)
{
    writer w = {.module = module, .names = kl_verilog_names_choose(module), .text = text};
    write_comment(&w);
    kl_text_add(text, "\n`default_nettype none\n\n");
    const bool gate_network = is_gate_network(&w);
    write_interface(&w, gate_network ? "reg " : "wire");
    if (module->verbatim_body) {
        kl_text_printf(text, "\n%s", module->verbatim_body);
    } else if (gate_network) {
        write_gate_network(&w);
    } else {
        write_structure(&w);
    }
    write_unused(&w);
    kl_text_add(text, "\nendmodule\n\n`default_nettype wire\n");
    kl_verilog_names_free(&w.names);
}
