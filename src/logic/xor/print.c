/* Writes an XOR network in its own format, or as C. Declared in network.h. */
#include "logic/xor/network.h"

typedef struct {
    const char *indent;
    const char *gate_type;
    const char *open_index;
    const char *close_index;
    const char *line_end;
} syntax;

static const syntax own_syntax = {"", "", "", "", "\n"};
static const syntax c_syntax = {"    ", "const uint64_t ", "[", "]", ";\n"};

static void print_signal(const kl_xor_network *network, uint32_t signal, const syntax *style,
                         kl_text *text)
{
    if (signal == KL_NONE) {
        kl_text_add(text, "0");
    } else if (signal < network->input_count) {
        kl_text_printf(text, "x%s%u%s", style->open_index, signal, style->close_index);
    } else {
        kl_text_printf(text, "t%u", signal - network->input_count);
    }
}

static void print_assignments(const kl_xor_network *network, const syntax *style, kl_text *text)
{
    for (size_t i = 0; i < network->gates.count; i++) {
        kl_text_printf(text, "%s%st%zu = ", style->indent, style->gate_type, i);
        print_signal(network, network->gates.items[i].left, style, text);
        kl_text_add(text, " ^ ");
        print_signal(network, network->gates.items[i].right, style, text);
        kl_text_add(text, style->line_end);
    }
    for (uint32_t i = 0; i < network->output_count; i++) {
        kl_text_printf(text, "%sy%s%u%s = ", style->indent, style->open_index, i,
                       style->close_index);
        print_signal(network, network->outputs[i], style, text);
        kl_text_add(text, style->line_end);
    }
}

void kl_xor_network_print(const kl_xor_network *network, kl_text *text)
{
    kl_text_printf(text, "xor-network %d\ninputs %u\noutputs %u\n", KL_XOR_FORMAT,
                   network->input_count, network->output_count);
    print_assignments(network, &own_syntax, text);
}

static void print_signature(const kl_xor_network *network, const char *name, kl_text *text)
{
    kl_text_printf(text, "void %s_apply(uint64_t y[%u], const uint64_t x[%u])", name,
                   network->output_count, network->input_count);
}

void kl_xor_network_print_c(const kl_xor_network *network, const char *name, kl_text *text)
{
    kl_text_printf(text,
                   "/* A linear map over GF(2) in %zu XORs, written by Keylathe.\n"
                   " * x[i] is input i and y[i] is output i. Each bit position of the words is a\n"
                   " * vector of its own, so one call maps 64. x and y must not overlap. */\n"
                   "#include <stdint.h>\n\n",
                   network->gates.count);
    print_signature(network, name, text);
    kl_text_add(text, ";\n\n");
    print_signature(network, name, text);
    kl_text_add(text, network->gates.count ? "\n{\n" : "\n{\n    (void)x;\n");
    print_assignments(network, &c_syntax, text);
    kl_text_add(text, "}\n");
}
