#include "flow/clock_gate.h"

#include <string.h>

static kl_port *find_port(kl_circuit *circuit, const char *name, bool is_output)
{
    for (size_t i = 0; i < circuit->ports.count; i++) {
        kl_port *port = &circuit->ports.items[i];
        if (strcmp(port->name, name) == 0 && port->width == 1 && port->is_output == is_output) {
            return port;
        }
    }
    return NULL;
}

static bool add_clock_gate(kl_circuit *circuit, const kl_library *library, kl_error *error)
{
    const kl_port *clock = find_port(circuit, "clk_i", false);
    const kl_port *enable = find_port(circuit, "enable_i", false);
    kl_port *gated = find_port(circuit, "clk_o", true);
    if (!clock || !enable || !gated || circuit->ports.count != 3) {
        return KL_FAIL(error, KL_BAD_INPUT,
                       "a module marked keylathe_clock_gate needs exactly the inputs clk_i and "
                       "enable_i and the output clk_o, each of one bit");
    }
    const kl_clock_gate *gate = &library->clock_gate;
    if (!gate->cell) {
        return KL_FAIL(error, KL_BAD_INPUT,
                       "the library %s has no integrated clock gate; sg13g2, sky130, gf180, "
                       "Nangate45 and ASAP7 have one. Do without clock gating, or use one of those "
                       "libraries; a layout is always on osu018",
                       library->name);
    }
    kl_net nets[KL_MAX_CELL_PINS];
    for (uint32_t pin = 0; pin < KL_MAX_CELL_PINS; pin++) {
        nets[pin] = pin < gate->cell->input_count ? KL_NET_ZERO : KL_NONE;
    }
    gated->nets[0] = kl_circuit_add_net(circuit, gated->name);
    nets[gate->clock_pin] = clock->nets[0];
    nets[gate->enable_pin] = enable->nets[0];
    nets[gate->output_pin] = gated->nets[0];
    kl_circuit_add_cell(circuit, gate->cell, nets);
    return true;
}

kl_circuit *kl_map_clock_gate(const kl_circuit *lowered, const kl_library *library, kl_error *error)
{
    kl_circuit *circuit = kl_circuit_shell(lowered);
    if (!add_clock_gate(circuit, library, error)) {
        kl_circuit_free(circuit);
        return NULL;
    }
    return circuit;
}
