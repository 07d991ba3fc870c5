/* An XOR network as hardware. Declared in network.h. */
#include "logic/xor/network.h"

kl_sig kl_xor_network_apply(const kl_xor_network *network, const char *stem, kl_sig input)
{
    kl_rtl *rtl = kl_module_rtl(input.module);
    kl_sig *signals = kl_rtl_signals(rtl, network->input_count + network->gates.count);
    for (uint32_t i = 0; i < network->input_count; i++) {
        signals[i] = kl_bit(input, i);
    }
    for (size_t i = 0; i < network->gates.count; i++) {
        const kl_xor_gate gate = network->gates.items[i];
        const kl_sig sum = kl_xor(signals[gate.left], signals[gate.right]);
        signals[network->input_count + i] = kl_name(kl_rtl_format(rtl, "%s%zu", stem, i), sum);
    }
    kl_sig *outputs = kl_rtl_signals(rtl, network->output_count);
    for (uint32_t i = 0; i < network->output_count; i++) {
        const uint32_t signal = network->outputs[i];
        outputs[i] = signal == KL_NONE ? kl_constant(input.module, 1, 0) : signals[signal];
    }
    return kl_concat(outputs, network->output_count);
}

kl_module *kl_xor_network_module(kl_rtl *rtl, const char *name, const kl_xor_network *network)
{
    kl_module *module = kl_module_new(rtl, name);
    kl_module_describe(module, "A linear map over GF(2) in %zu two-input XORs, %u deep.",
                       network->gates.count, kl_xor_network_depth(network));
    kl_module_attribute(module, "keylathe_keep_gates");
    const kl_sig input = kl_input(module, "x", network->input_count);
    kl_output(module, "y", kl_xor_network_apply(network, "t", input));
    return module;
}
