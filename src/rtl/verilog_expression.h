/* Verilog expressions for the IR's nodes. */
#ifndef KL_RTL_VERILOG_EXPRESSION_H
#define KL_RTL_VERILOG_EXPRESSION_H

#include "base/text.h"
#include "rtl/verilog_names.h"

void kl_verilog_constant(kl_text *text, uint32_t width, uint64_t value);
void kl_verilog_bits(kl_text *text, const char *name, uint32_t low, uint32_t width);

/* The node's name if it has one, and otherwise its definition. */
void kl_verilog_use(const kl_verilog_names *names, uint32_t index, kl_text *text);
void kl_verilog_definition(const kl_verilog_names *names, uint32_t index, kl_text *text);

#endif
