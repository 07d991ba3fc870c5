/* From a design's sources to its final netlist: mapped, flattened, buffered and sized. */
#ifndef KL_FLOW_SYNTHESIS_H
#define KL_FLOW_SYNTHESIS_H

#include "flow/assembly.h"
#include "flow/period_search.h"
#include "flow/settings.h"

/* The netlist borrows `library`. It is the same with a cold or a warm cache and on any number of
 * threads. With a period it is the smallest one found that meets it, or else the fastest one.
 * Safe to call from many threads and processes at once. */
kl_netlist *kl_synthesise(const kl_design *design, const kl_library *library,
                          const kl_synthesis_settings *settings, kl_error *error);

/* Netlists from the smallest to the fastest found, each both faster and larger than the one before.
 * `sweep` needs kl_netlists_free() in any case. */
bool kl_synthesise_sweep(const kl_design *design, const kl_library *library,
                         const kl_synthesis_settings *settings, kl_netlists *sweep,
                         kl_error *error);

/* A netlist that is good only for simulation: quickly mapped and unbuffered. `vendor` is as for
 * kl_elaborate(). */
kl_netlist *kl_synthesise_quickly(const kl_design *design, const char *vendor,
                                  const kl_library *library, uint32_t threads, kl_error *error);

#endif
