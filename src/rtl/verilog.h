/* Writes the IR as Verilog-2005. The same module always gives the same bytes. */
#ifndef KL_RTL_VERILOG_H
#define KL_RTL_VERILOG_H

#include "base/text.h"
#include "rtl/rtl.h"

void kl_verilog_module(const kl_module *module, kl_text *text);

/* `top` and every module below it, each after those it instantiates. To free(). */
const kl_module **kl_module_hierarchy(const kl_module *top, size_t *count);

#endif
