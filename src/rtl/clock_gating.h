/* A pass that stops the clock of a register, where the IR would feed its value back. */
#ifndef KL_RTL_CLOCK_GATING_H
#define KL_RTL_CLOCK_GATING_H

#include "rtl/rtl.h"

/* Gives each register of `min_width` bits or more, with an enable and no reset, a gated clock.
 * Registers with the same enable share a gate: an instance of a new module called `gate_name`,
 * which synthesis replaces with the library's clock-gate cell. */
void kl_gate_clocks(kl_rtl *rtl, const char *gate_name, uint32_t min_width);

#endif
