/* SPEF files, matched with a netlist of two cells. */
#include <math.h>
#include <stdlib.h>

#include "netlist/spef.h"
#include "rig/rig.h"

static const kl_netlist *two_gates(void)
{
    static kl_netlist *netlist;
    if (netlist) {
        return netlist;
    }
    static const kl_pin pins[] = {{"A", .capacitance_pf = {0.01F, 0.01F}}, {.name = "Y"}};
    static const kl_cell inverter = {"INV", .pins = pins, .input_count = 1, .output_count = 1};
    netlist = kl_netlist_new(NULL, "top");
    const uint32_t scope = kl_netlist_add_scope(netlist, 0, "u_core", "core");
    kl_net nets[3];
    nets[0] = kl_netlist_add_net(netlist, 0, "in[0]");
    nets[1] = kl_netlist_add_net(netlist, scope, "state[3]");
    nets[2] = kl_netlist_add_net(netlist, scope, NULL);
    kl_netlist_add_port(netlist, &(kl_port){"in", .width = 1, .nets = nets, .offset = 1});
    kl_netlist_add_instance(netlist, scope, &inverter, &nets[0]);
    kl_netlist_add_instance(netlist, scope, &inverter, &nets[1]);
    return netlist;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    const kl_netlist *netlist = two_gates();
    kl_error error = {0};
    kl_routed_wires wires;
    if (fuzz_accepted(kl_read_spef(fuzz_file("wires.spef", data, size), netlist, &wires, &error),
                      &error)) {
        for (size_t net = 0; net < netlist->nets.count; net++) {
            const float wire_pf = wires.capacitance_pf[net];
            FUZZ_REQUIRE(isfinite(wire_pf) && (wire_pf >= 0 || wire_pf == -1));
        }
        fuzz_touch_string(wires.warning);
        free(wires.capacitance_pf);
        free(wires.warning);
    }
    return 0;
}
