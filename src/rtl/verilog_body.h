/* The two forms of a module's body. */
#ifndef KL_RTL_VERILOG_BODY_H
#define KL_RTL_VERILOG_BODY_H

#include "rtl/verilog_writer.h"

/* An event-driven simulator follows every glitch through a network of single gates. As one block of
 * statements the network is evaluated once, which is several times faster. Its outputs are regs. */
bool kl_is_gate_network(const kl_module *module);
void kl_write_gate_network(kl_verilog_writer *w);

/* Wires, instances and registers. */
void kl_write_structure(kl_verilog_writer *w);

#endif
