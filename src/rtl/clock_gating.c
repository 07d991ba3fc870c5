#include "rtl/clock_gating.h"

#include <stdlib.h>

#include "rtl/graph.h"

static kl_module *clock_gate(kl_rtl *rtl, const char *name)
{
    kl_module *gate = kl_module_new(rtl, name);
    kl_module_describe(gate, "A glitch-free clock gate: clk_o pulses in the cycles that end with "
                             "enable_i high.");
    kl_module_describe(gate,
                       "This is a model for simulation. keylathe synth replaces it with the "
                       "library's integrated clock-gate cell; do the same in any other flow.");
    kl_module_attribute(gate, "keylathe_clock_gate");
    kl_output(gate, "clk", kl_input(gate, "enable", 1));
    gate->verbatim_body = "  reg enable_latched;\n"
                          "\n"
                          "  /* verilator lint_off LATCH */\n"
                          "  always @* begin\n"
                          "    if (!clk_i) enable_latched = enable_i;\n"
                          "  end\n"
                          "  /* verilator lint_on LATCH */\n"
                          "\n"
                          "  assign clk_o = clk_i & enable_latched;\n";
    return gate;
}

static void gate_module(kl_module *module, kl_module *gate, uint32_t min_width)
{
    size_t count = 0;
    uint32_t *live = kl_live_nodes(module, &count);
    kl_sig *clock_for_enable = kl_rtl_signals(module->rtl, module->nodes.count);
    for (size_t i = 0; i < count; i++) {
        const kl_node reg = module->nodes.items[live[i]];
        if (reg.op != KL_OP_REGISTER || reg.has_reset || reg.width < min_width ||
            reg.operands[KL_REGISTER_ENABLE] == KL_NONE) {
            continue;
        }
        const kl_sig enable = {module, reg.operands[KL_REGISTER_ENABLE]};
        if (!clock_for_enable[enable.node].module) {
            const char *instance = kl_rtl_format(module->rtl, "%s_gate", reg.name);
            clock_for_enable[enable.node] = kl_call(instance, gate, &enable, 1);
        }
        reg.operands[KL_REGISTER_CLOCK] = clock_for_enable[enable.node].node;
        reg.operands[KL_REGISTER_ENABLE] = KL_NONE;
    }
    free(live);
}

void kl_gate_clocks(kl_rtl *rtl, const char *gate_name, uint32_t min_width)
{
    kl_module *gate = clock_gate(rtl, gate_name);
    for (size_t i = 0; i < rtl->modules.count; i++) {
        gate_module(rtl->modules.items[i], gate, min_width);
    }
}
