#include "cores/companions.h"

#include "cores/fields.h"
#include "cores/keyed/companions.h"
#include "cores/protection/claims.h"
#include "cores/template.h"

const char *kl_share_ports(const kl_product *product, const char *name, const char *ending,
                           const char *separator)
{
    const char *ports = "";
    for (uint32_t share = 0; share < product->protection.shares; share++) {
        ports = kl_rtl_format(product->rtl, "%s%s%s%s", ports, share > 0 ? separator : "",
                              kl_product_port(product, name, share), ending);
    }
    return ports;
}

const char *kl_timing_paragraph(const kl_product *product)
{
    const char *key_change = "";
    if (product->key_load_cycles > 0) {
        key_change = kl_rtl_format(product->rtl,
                                   " A key change takes %u cycles, after any blocks in flight.",
                                   product->key_load_cycles);
    }
    const char *each_way = "";
    if (product->decrypt_cycles > 0) {
        each_way =
            kl_rtl_format(product->rtl, " to encrypt and %u to decrypt", product->decrypt_cycles);
    }
    return kl_rtl_format(product->rtl,
                         "Latency: %u cycle%s%s, counting rising edges from the one that takes "
                         "start_i to the one after which done_o is high. %s%s",
                         product->cycles, product->cycles == 1 ? "" : "s", each_way,
                         product->pipelined ? "A block may start in every cycle."
                                            : "The next block may start while done_o is high.",
                         key_change);
}

const char *kl_handshake_paragraph(const kl_product *product)
{
    const char *keyed = kl_keyed_handshake(product);
    if (keyed) {
        return keyed;
    }
    const bool unified = kl_keyed_ports_of(product).has_decrypt;
    const char *block_ports = unified ? "block_i and decrypt_i" : "block_i";
    const char *start = "A block starts at an edge where start_i and ready_o are both high.";
    if (product->warm_up_cycles > 0) {
        start = kl_rtl_format(product->rtl, "ready_o rises %u cycles after the reset. %s",
                              product->warm_up_cycles, start);
    }
    if (product->protection.shares > 1) {
        return kl_rtl_format(product->rtl,
                             "%s Hold %severy share of the key and the block from then until "
                             "done_o is high.",
                             start, unified ? "decrypt_i and " : "");
    }
    if (product->key_load_cycles == 0) {
        return kl_rtl_format(product->rtl, "%s Hold %s_i%s %s from then until done_o is high.",
                             start, kl_product_port(product, "key", 0), unified ? "," : " and",
                             block_ports);
    }
    return kl_rtl_format(
        product->rtl,
        "%s Hold %s %s. After a reset, load a key before the first block: pulse key_load_i while "
        "ready_o is high, and hold key_i until ready_o is high again. Blocks in flight, and one "
        "that "
        "starts at the same edge, finish under the old key.",
        start, block_ports,
        product->pipelined ? "in that cycle only" : "from then until done_o is high");
}

static const char *output_warning(const kl_product *product)
{
    if (!product->output_warning) {
        return "";
    }
    const char *warning =
        kl_rtl_format(product->rtl,
                      "**While done_o is low, block_o shows %s.** That gives secrets away, "
                      "so gate block_o "
                      "with done_o before it reaches a pin, a bus or untrusted logic.",
                      product->output_warning);
    return kl_rtl_format(product->rtl, "\n%s", kl_wrapped_field(product, warning));
}

void kl_write_datasheet(const kl_product *product, const char *command, kl_text *text)
{
    const kl_protection *protection = &product->protection;
    const kl_keyed_ports ports = kl_keyed_ports_of(product);
    kl_text claims = {0};
    kl_add_security_claims(product, &claims);
    const kl_field fields[] = {
        {"TITLE", product->title},
        {"VERSION", KL_VERSION},
        {"COMMAND", command},
        {"TOP", kl_module_name(product->top)},
        {"ARCHITECTURE", kl_wrapped_field(product, product->architecture)},
        {"TIMING", kl_wrapped_field(product, kl_timing_paragraph(product))},
        {"HANDSHAKE", kl_wrapped_field(product, kl_handshake_paragraph(product))},
        {"BLOCK_BITS", kl_bits_field(product, ports.block_bits)},
        {"KEY_BITS", kl_bits_field(product, ports.key_bits)},
        {"MORE_PORTS", ports.more_rows},
        {"IF_KEY_LOAD", kl_line_if(product->key_load_cycles > 0)},
        {"IF_UNIFIED", kl_line_if(ports.has_decrypt)},
        {"KEY_NAME", product->key_name ? product->key_name : "key"},
        {"KEY_PORTS", kl_share_ports(product, "key", "_i", "`, `")},
        {"BLOCK_PORTS", kl_share_ports(product, "block", "_i", "`, `")},
        {"RESULT_PORTS", kl_share_ports(product, "block", "_o", "`, `")},
        {"SHARED", protection->shares > 1 ? ", as XOR shares" : ""},
        {"OTHERWISE", kl_is_protected(protection) ? ", and otherwise zero" : ""},
        {"RANDOM_BITS", kl_bits_field(product, product->seed_bits ? 0 : product->random_bits)},
        {"SEED_BITS", kl_bits_field(product, product->seed_bits)},
        {"IF_ALARM", kl_line_if(protection->dup != KL_DUP_OFF)},
        {"SECURITY",
         kl_rtl_format(product->rtl, "%s%s", kl_text_string(&claims), output_warning(product))},
        {0},
    };
    kl_fill_template(text, "datasheet.md", fields);
    kl_text_free(&claims);
}
