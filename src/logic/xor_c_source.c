/* An XOR network as software. Declared in xor_network.h. */
#include "logic/xor_network.h"

static void print_word(const kl_xor_network *network, uint32_t signal, kl_text *text)
{
    if (signal == KL_NONE) {
        kl_text_add(text, "0");
    } else if (signal < network->input_count) {
        kl_text_printf(text, "x[%u]", signal);
    } else {
        kl_text_printf(text, "t%u", signal - network->input_count);
    }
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
    for (size_t i = 0; i < network->gates.count; i++) {
        kl_text_printf(text, "    const uint64_t t%zu = ", i);
        print_word(network, network->gates.items[i].left, text);
        kl_text_add(text, " ^ ");
        print_word(network, network->gates.items[i].right, text);
        kl_text_add(text, ";\n");
    }
    for (uint32_t i = 0; i < network->output_count; i++) {
        kl_text_printf(text, "    y[%u] = ", i);
        print_word(network, network->outputs[i], text);
        kl_text_add(text, ";\n");
    }
    kl_text_add(text, "}\n");
}
