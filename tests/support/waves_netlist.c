/* Runs a module's netlist in our simulator. Declared in waves.h. */
#include "support/waves.h"

#include "rtl/ports.h"
#include "sim/sim.h"
#include "support/unit.h"

static const kl_net *nets_of(const kl_module *top, const kl_netlist *netlist,
                             const kl_port_shape *shape, const char *suffix)
{
    const kl_port *port =
        kl_netlist_port(netlist, kl_rtl_format(kl_module_rtl(top), "%s%s", shape->name, suffix));
    REQUIRE(port && port->width == shape->width);
    return port->nets;
}

static void drive_inputs(kl_sim *sim, const kl_module *top, const kl_netlist *netlist,
                         uint64_t seed, uint32_t cycle)
{
    const kl_port *reset = kl_netlist_port(netlist, "rst_ni");
    if (reset) {
        kl_sim_input(sim, reset->nets[0])->words[0] = reset_stimulus(cycle);
    }
    for (const kl_port_shape *port = kl_module_inputs(top); port->name; port++) {
        const kl_net *nets = nets_of(top, netlist, port, "_i");
        for (uint32_t bit = 0; bit < port->width; bit++) {
            kl_sim_input(sim, nets[bit])->words[0] = stimulus(seed, port->name, cycle, bit);
        }
    }
}

waves run_netlist(const kl_module *top, const kl_netlist *netlist, uint64_t seed)
{
    const kl_port *clock = kl_netlist_port(netlist, "clk_i");
    const kl_sim_setup setup = {.netlist = netlist, .clock = clock ? clock->nets[0] : KL_NONE};
    kl_error error;
    kl_sim_program *program = kl_sim_compile(&setup, &error);
    REQUIRE_OK(program, error);
    kl_sim *sim = kl_sim_new(program, false);
    kl_random power_up = kl_random_start(seed, 0);
    kl_sim_scramble(sim, &power_up);
    const waves result = new_waves(top, UINT64_MAX);
    uint64_t *out = result.bits;
    for (uint32_t cycle = 0; cycle < WAVE_CYCLES; cycle++) {
        drive_inputs(sim, top, netlist, seed, cycle);
        kl_sim_cycle(sim, NULL, NULL);
        for (const kl_port_shape *port = kl_module_outputs(top); port->name; port++) {
            const kl_net *nets = nets_of(top, netlist, port, "_o");
            for (uint32_t bit = 0; bit < port->width; bit++) {
                *out++ = kl_sim_value(sim, nets[bit])->words[0];
            }
        }
    }
    kl_sim_free(sim);
    kl_sim_program_free(program);
    return result;
}
