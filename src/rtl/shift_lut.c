/* The Verilog is verbatim. The nodes give it its ports. */
#include "rtl/shift_lut.h"

#include "base/text.h"
#include "rtl/graph.h"
#include "rtl/kept_text.h"

enum {
    TABLE_DELAY = 8 /* as of a lookup with four address bits */
};

typedef struct {
    const char *primitive;
    const char *stem;
    uint32_t address_bits;
    const char *second_output;
    const char *pins; /* all but the clock and the enable */
} lut_facts;

static const lut_facts facts_by_kind[] = {
    [KL_SRL16E] = {"SRL16E", "srl16", 4, NULL,
                   "        .D(data_i[i]),\n"
                   "        .A0(address[0]),\n"
                   "        .A1(address[1]),\n"
                   "        .A2(address[2]),\n"
                   "        .A3(address[3]),\n"
                   "        .Q(selected_o[i])\n"},
    [KL_SRLC32E] = {"SRLC32E", "srl32", 5, "last",
                    "        .D(data_i[i]),\n"
                    "        .A(address),\n"
                    "        .Q(selected_o[i]),\n"
                    "        .Q31(last_o[i])\n"},
    [KL_CFGLUT5] = {"CFGLUT5", "cfglut", 5, "low",
                    "        .CDI(data_i[i]),\n"
                    "        .I0(address[0]),\n"
                    "        .I1(address[1]),\n"
                    "        .I2(address[2]),\n"
                    "        .I3(address[3]),\n"
                    "        .I4(address[4]),\n"
                    "        .O6(selected_o[i]),\n"
                    "        .O5(low_o[i]),\n"
                    "        .CDO()\n"},
};

/* Verilog expressions for what the LUTs get. */
typedef struct {
    const char *address;
    const char *enable;
} lut_controls;

/* The bits at one address of all LUTs are one word, which simulates far faster than single bits. */
static void add_model(kl_text *body, const kl_shift_lut_bank *bank, const char *enable)
{
    const uint32_t count = bank->count;
    const uint32_t depth = 1U << facts_by_kind[bank->kind].address_bits;
    const uint32_t bits = count * depth;
    kl_text_printf(body, "  reg [%u:0] words_q = %u'd0;\n\n  always @(posedge clk_i) begin\n",
                   bits - 1, bits);
    if (bank->separate_enables) {
        kl_text_printf(body,
                       "    if (|enable_i)\n"
                       "      words_q <= ({words_q[%u:0], data_i} & {%u{enable_i}}) | "
                       "(words_q & ~{%u{enable_i}});\n",
                       bits - count - 1, depth, depth);
    } else {
        kl_text_printf(body, "    if (%s) words_q <= {words_q[%u:0], data_i};\n", enable,
                       bits - count - 1);
    }
    kl_text_printf(body, "  end\n\n  assign selected_o = words_q[%u * address +: %u];\n", count,
                   count);
    if (bank->kind == KL_SRLC32E) {
        kl_text_printf(body, "  assign last_o = words_q[%u:%u];\n", bits - 1, bits - count);
    } else if (bank->kind == KL_CFGLUT5) {
        kl_text_printf(body, "  assign low_o = words_q[%u * address[3:0] +: %u];\n", count, count);
    }
}

static void add_instances(kl_text *body, const kl_shift_lut_bank *bank, const char *enable)
{
    const lut_facts *facts = &facts_by_kind[bank->kind];
    kl_text_printf(body,
                   "  genvar i;\n"
                   "  generate\n"
                   "    for (i = 0; i < %u; i = i + 1) begin : g_lut\n"
                   "      %s u_lut (\n"
                   "        .CLK(clk_i),\n"
                   "        .CE(%s),\n"
                   "%s"
                   "      );\n"
                   "    end\n"
                   "  endgenerate\n",
                   bank->count, facts->primitive, bank->separate_enables ? "enable_i[i]" : enable,
                   facts->pins);
}

/* Verilog cannot index a scalar, so a bank of one LUT drops its indices. */
static void drop_indices(char *text)
{
    char *kept = text;
    for (const char *c = text; *c; c++) {
        if (c[0] == '[' && c[1] == 'i' && c[2] == ']') {
            c += 2;
        } else {
            *kept++ = *c;
        }
    }
    *kept = '\0';
}

static void set_body(kl_module *module, const kl_shift_lut_bank *bank, lut_controls controls)
{
    const lut_facts *facts = &facts_by_kind[bank->kind];
    kl_module_describe(module,
                       "Synthesis sees instances of %s. Icarus and Verilator run a model instead; "
                       "to simulate the vendor's own, define VENDOR_MODELS and add its library.",
                       facts->primitive);
    kl_text body = {0};
    kl_text_printf(&body,
                   "`ifdef VENDOR_MODELS\n"
                   "`elsif __ICARUS__\n`define MODEL_SHIFT_LUTS\n"
                   "`elsif VERILATOR\n`define MODEL_SHIFT_LUTS\n"
                   "`endif\n\n"
                   "  wire [%u:0] address = %s;\n\n"
                   "`ifdef MODEL_SHIFT_LUTS\n`undef MODEL_SHIFT_LUTS\n",
                   facts->address_bits - 1, controls.address);
    add_model(&body, bank, controls.enable);
    kl_text_add(&body, "`else\n");
    add_instances(&body, bank, controls.enable);
    kl_text_add(&body, "`endif\n");
    if (bank->count == 1) {
        drop_indices(body.bytes);
    }
    module->verbatim_body = kl_keep_text(module->rtl, &body);
}

kl_module *kl_shift_lut_module(kl_rtl *rtl, const kl_shift_lut_bank *bank)
{
    const lut_facts *facts = &facts_by_kind[bank->kind];
    const char *name = kl_rtl_format(rtl, "%s_%sx%u%s", bank->prefix, facts->stem, bank->count,
                                     bank->separate_enables ? "_separate" : "");
    kl_module *module = kl_module_find(rtl, name);
    if (module) {
        return module;
    }
    module = kl_module_new(rtl, name);
    kl_module_describe(module, "LUTs that shift their contents in while enabled, at address 0, "
                               "and show the bit at any address.");
    const kl_sig data = kl_input(module, "data", bank->count);
    kl_input(module, "enable", bank->separate_enables ? bank->count : 1);
    kl_input(module, "address", facts->address_bits);
    module->verbatim_delay = TABLE_DELAY;
    kl_output(module, "selected", data);
    if (facts->second_output) {
        kl_output(module, facts->second_output, data);
    }
    set_body(module, bank, (lut_controls){"address_i", "enable_i"});
    return module;
}

kl_sig kl_shift_lut_delay(const char *instance, const char *prefix, kl_sig signal, uint32_t cycles)
{
    kl_rtl *rtl = signal.module->rtl;
    const kl_shift_lut_bank bank = {prefix, KL_SRL16E, kl_width(signal), false};
    const char *name = kl_rtl_format(rtl, "%s_srl_delay%ux%u", prefix, bank.count, cycles);
    kl_module *module = kl_module_find(rtl, name);
    if (!module) {
        module = kl_module_new(rtl, name);
        kl_rtl_require(module, cycles >= 1 && cycles <= 16, "an SRL16E has no %u stages", cycles);
        kl_module_describe(module, "Delays a word by %u cycle%s, in one LUT a bit.", cycles,
                           cycles == 1 ? "" : "s");
        kl_output(module, "selected", kl_input(module, "data", bank.count));
        set_body(module, &bank, (lut_controls){kl_rtl_format(rtl, "4'd%u", cycles - 1), "1'b1"});
    }
    return kl_call(instance, module, &signal, 1);
}
