#include "netlist/opensta.h"

#include <ctype.h>
#include <inttypes.h>

#include "netlist/library_writer.h"
#include "netlist/verilog.h"

/* The clock's port is found by comparing names, since OpenSTA's patterns give meaning to many
 * characters. In the Tcl string, all but letters and digits are written as octal codes. */
static void add_clock_name(const kl_port *port, uint32_t bit, kl_text *script)
{
    kl_text_add(script, "set clock_name \"");
    for (const char *at = port->name; *at; at++) {
        const unsigned char byte = (unsigned char)*at;
        if (isalnum(byte) || byte == '_') {
            kl_text_append(script, at, 1);
        } else if (byte != '\\') {
            kl_text_printf(script, "\\%03o", byte);
        }
    }
    if (kl_port_is_vector(port)) {
        kl_text_printf(script, "\\[%" PRId64 "\\]", kl_port_index(port, bit));
    }
    kl_text_add(script, "\"\n");
}

static void name_clock(const kl_netlist *netlist, kl_net clock, kl_text *script)
{
    for (size_t i = 0; i < netlist->ports.count; i++) {
        const kl_port *port = &netlist->ports.items[i];
        for (uint32_t bit = 0; !port->is_output && bit < port->width; bit++) {
            if (port->nets[bit] == clock) {
                add_clock_name(port, bit, script);
                return;
            }
        }
    }
    kl_text_add(script, "set clock_name \"\"\n");
}

void kl_opensta_add_constraints(const kl_netlist *netlist, kl_net clock, double period_ns,
                                kl_text *script)
{
    const kl_library *library = netlist->library;
    /* `set_delay_calculator lumped_cap` would say the same, but 2.0.17 then drops the wire
     * capacitance of some nets. */
    kl_text_add(script, "set_operating_conditions " KL_LUMPED_WIRES "\n");
    /* Where an ideal clock has two paths through a gate, 2.0.17 credits their difference to the
     * registers behind it, though it never charged either. */
    kl_text_add(script, "set sta_crpr_enabled 0\n");
    name_clock(netlist, clock, script);
    kl_text_add(script, "set clock_ports {}\n"
                        "set data_ports {}\n"
                        "foreach port [all_inputs] {\n"
                        "  if {[string map {\\\\ {}} [get_full_name $port]] eq $clock_name} {\n"
                        "    lappend clock_ports $port\n"
                        "  } else {\n"
                        "    lappend data_ports $port\n"
                        "  }\n"
                        "}\n");
    kl_text_printf(script, "create_clock -name clock -period %.9g%s\n",
                   period_ns / library->time_unit_ns, clock == KL_NONE ? "" : " $clock_ports");
    kl_text_add(script, "set_input_delay 0 -clock clock $data_ports\n");
    kl_text_printf(script, "set_driving_cell -lib_cell %s $data_ports\n",
                   library->driving_cell->name);
    kl_text_add(script, "set_output_delay 0 -clock clock [all_outputs]\n");
    kl_text_printf(script, "set_load -pin_load %.9g [all_outputs]\n",
                   library->output_load_pf / library->capacitance_unit_pf);
}
